//! The `christmas-game` program.

use christmas_game::input::FORMAT;
use fastio::Cases;

fn main() {
    let name = env!("CARGO_PKG_NAME");
    let version = env!("CARGO_PKG_VERSION");
    fastio::run((name, version), FORMAT, Cases::UntilEnd, christmas_game::answerer());
}
