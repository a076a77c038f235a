//! The `wooden-chess` program.

use fastio::Cases;
use wooden_chess::input::FORMAT;

fn main() {
    let name = env!("CARGO_PKG_NAME");
    let version = env!("CARGO_PKG_VERSION");
    fastio::run((name, version), FORMAT, Cases::One, wooden_chess::answer);
}
