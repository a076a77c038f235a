//! The `game-of-tiles` program.

use fastio::Cases;
use game_of_tiles::input::FORMAT;

fn main() {
    let name = env!("CARGO_PKG_NAME");
    let version = env!("CARGO_PKG_VERSION");
    fastio::run((name, version), FORMAT, Cases::UntilEnd, game_of_tiles::answerer());
}
