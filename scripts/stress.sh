#!/usr/bin/env bash
# Hunts for a small input that breaks a solution. Try --help.
exec "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/start-tool.sh" stress "$@"
