//! Luogu P4363: the score of a staircase-filling game under best play.

pub mod input;
pub mod solver;
#[cfg(test)]
mod tests;

use fastio::{Result, Scanner, Writer};
use std::io::{Read, Write};

/// Reads the one case of an input, and writes its answer.
pub fn answer(input: &mut Scanner<impl Read>, output: &mut Writer<impl Write>) -> Result<()> {
    let board = input::read_board(input)?;
    output.number(solver::first_players_lead(&board));
    output.text("\n");
    Ok(())
}
