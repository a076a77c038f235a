#!/usr/bin/env bash
# Shows why an answer is right, or plays the game. Try --help.
exec "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/start-tool.sh" explain "$@"
