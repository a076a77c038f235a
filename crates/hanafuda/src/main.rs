//! The `hanafuda` program.

use fastio::Cases;
use hanafuda::input::FORMAT;

fn main() {
    let name = env!("CARGO_PKG_NAME");
    let version = env!("CARGO_PKG_VERSION");
    fastio::run((name, version), FORMAT, Cases::One, hanafuda::answer);
}
