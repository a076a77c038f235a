#!/usr/bin/env bash
# Runs a solution once, with its time and memory. Try --help.
exec "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/start-tool.sh" run "$@"
