//! The `hanafuda` program.

use fastio::Cases;
use hanafuda::input::FORMAT;

fn main() {
    let (name, version) = (env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION"));
    fastio::run_versioned(name, version, FORMAT, Cases::One, hanafuda::answer);
}
