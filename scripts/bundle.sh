#!/usr/bin/env bash
# Writes single-file submissions to dist/. Try --help.
exec "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/start-tool.sh" bundle "$@"
