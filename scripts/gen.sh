#!/usr/bin/env bash
# Prints a generated input. Try --help.
exec "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/start-tool.sh" gen "$@"
