#!/usr/bin/env bash
# Shows where a solver's time goes. Try --help.
exec "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/start-tool.sh" profile "$@"
