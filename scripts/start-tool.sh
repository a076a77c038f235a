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
# They look in the folders above it too, where a user may have pinned a compiler that is too old for us.
name_toolchain_file() {
  local folder=$root file
  while [ -z "${RUSTUP_TOOLCHAIN-}" ] && [ -n "$folder" ]; do
    folder=${folder%/*}
    for file in "$folder"/rust-toolchain{,.toml}; do
      if [ -f "$file" ]; then
        echo "note: $file chooses the compiler for our tools too, and they need Rust 1.88." \
          "Set RUSTUP_TOOLCHAIN, or move $root out of that folder" >&2
        return
      fi
    done
  done
}
built=$(build) || { name_toolchain_file; exit 2; }
path=$(sed -n 's|.*"executable":"\(.*/'"$tool"'\)".*|\1|p' <<<"$built" | sed 's/\\\(.\)/\1/g')
CARGO_MANIFEST_DIR=$root exec "$path" "$@"
