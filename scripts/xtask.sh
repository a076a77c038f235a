#!/usr/bin/env bash
# Builds and starts the tool behind the other scripts, from any working directory.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
command -v cargo >/dev/null || { echo "cargo is missing: install Rust from https://rustup.rs" >&2; exit 2; }
# The first build takes a minute, so let it show its progress.
quiet=--quiet
[ -e "${CARGO_TARGET_DIR:-$root/target}/debug/xtask" ] || quiet=
package=(--manifest-path "$root/Cargo.toml" --package xtask)
cargo build $quiet "${package[@]}" || exit 2
exec cargo run --quiet "${package[@]}" --bin xtask -- "$@"
