#!/bin/sh
# profile.sh has Cargo call rustc through this, so that perf can walk the stack.
exec "$@" -Cforce-frame-pointers=yes
