#!/usr/bin/env bash
# Times our solvers beside another program. Try --help.
exec "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/start-tool.sh" bench "$@"
