#!/bin/sh
# Cargo calls rustc through this to add $ADDED_RUSTC_FLAGS, one to a line. RUSTFLAGS would replace the user's own.
IFS='
'
set -f
# shellcheck disable=SC2086 # It is several words.
exec "$@" $ADDED_RUSTC_FLAGS
