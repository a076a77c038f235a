#!/usr/bin/env bash
# Makes a small, working crate for a new problem. Try --help.
exec "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/start-tool.sh" new "$@"
