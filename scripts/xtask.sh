#!/usr/bin/env bash
# xtask.sh TASK [ARGUMENT...] builds and starts the tool behind scripts/TASK.sh, from any folder.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
command -v cargo >/dev/null || { echo "cargo is missing: install Rust from https://rustup.rs" >&2; exit 2; }

task=${1-}
launcher=(--package runner --bin launch)
case $task in
  check | run) targets=("${launcher[@]}") ;;
  bench | gen | new | stress) targets=(--package xtask "${launcher[@]}") ;;
  profile) targets=(--package profiler "${launcher[@]}") ;;
  bundle) targets=(--package bundler) ;;
  explain) targets=(--package explain) ;;
  *)
    echo "Usage: scripts/TASK.sh [--help], where TASK is bench, bundle, check, explain, gen, new, profile, run or stress"
    [[ $task =~ ^(-h|--help|help)$ ]] && exit || exit 2
    ;;
esac
shift

# The first build takes a while, so let it show its progress.
[ ! -e "${CARGO_TARGET_DIR:-$root/target}/debug/$task" ] || targets+=(--quiet)
built=$(cargo build --manifest-path "$root/Cargo.toml" --message-format json-render-diagnostics \
  "${targets[@]}" --bin "$task" </dev/null) || exit 2
tool=$(sed -n 's|.*"executable":"\(.*/'"$task"'\)".*|\1|p' <<<"$built" | sed 's/\\\(.\)/\1/g')
CARGO_MANIFEST_DIR=$root exec "$tool" "$@"
