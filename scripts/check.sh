#!/usr/bin/env bash
# Runs test cases under the judge's limits. Try --help.
exec "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/start-tool.sh" check "$@"
