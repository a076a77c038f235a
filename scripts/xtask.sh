#!/usr/bin/env bash
# Builds and starts the tool behind the other scripts, from any working directory.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
command -v cargo >/dev/null || { echo "cargo is missing: install Rust from https://rustup.rs" >&2; exit 2; }

# Checking needs only the runner, which builds far sooner, unless it is of a submission.
package=xtask binary=xtask
if [ "${1-}" = check ] && [[ " $* " != *" --bundle "* && " $* " != *" --c "* ]]; then
  package=runner binary=check
  shift
fi

# The first build takes a while, so let it show its progress.
quiet=--quiet
[ -e "${CARGO_TARGET_DIR:-$root/target}/debug/$binary" ] || quiet=
options=(--manifest-path "$root/Cargo.toml" --package "$package")
cargo build $quiet "${options[@]}" || exit 2
exec cargo run --quiet "${options[@]}" --bin "$binary" -- "$@"
