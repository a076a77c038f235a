#!/usr/bin/env bash
# start-tool.sh TOOL [ARGUMENT...] builds and starts the tool behind scripts/TOOL.sh, from any folder.
set -euo pipefail
# Exit code 1 would blame the solution.
trap 'exit 2' ERR
root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
command -v cargo >/dev/null || { echo "cargo is missing: install Rust from https://rustup.rs" >&2; exit 2; }

tool=${1-}
case $tool in
  bench) targets=(--bin bench --bin floor --bin launch) ;;
  check | gen | new | profile | run | stress) targets=(--bin "$tool" --bin launch) ;;
  bundle | explain) targets=(--bin "$tool") ;;
  *)
    echo "Usage: scripts/TOOL.sh [--help], where TOOL is bench, bundle, check, explain, gen, new, profile, run or stress"
    [[ $tool =~ ^(-h|--help|help)$ ]] && exit || exit 2
    ;;
esac
shift

# Cargo and rustup take their settings from the current folder, so this builds from our own.
# With the whole workspace named, every tool gets the same features of what they share.
build() (
  cd "$root"
  # The first build takes a while, so let it show its progress.
  [ ! -e "${CARGO_TARGET_DIR:-target}/debug/$tool" ] || targets+=(--quiet)
  cargo build --workspace --message-format json-render-diagnostics "${targets[@]}" </dev/null
)
path=$(build | sed -n 's|.*"executable":"\(.*/'"$tool"'\)".*|\1|p' | sed 's/\\\(.\)/\1/g')
CARGO_MANIFEST_DIR=$root exec "$path" "$@"
