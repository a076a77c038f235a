//! LibreOJ #536: which opening cards win a game of matching ranks and colours.

mod input;
mod solver;
#[cfg(test)]
mod tests;

use fastio::{Cases, Result, Scanner, Writer};
use std::io::{Read, Write};

fn main() {
    fastio::run("hanafuda", input::FORMAT, Cases::One, answer);
}

fn answer(input: &mut Scanner<impl Read>, output: &mut Writer<impl Write>) -> Result<()> {
    let mut deal = input::read_deal(input)?;
    for wins in solver::winning_openings(&mut deal) {
        output.bytes(&[b'0' + u8::from(wins), b'\n']);
    }
    Ok(())
}
