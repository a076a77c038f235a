//! Luogu P4363: the score of a staircase-filling game under best play.

mod input;
mod solver;
#[cfg(test)]
mod tests;

use fastio::{Cases, Result, Scanner, Writer};
use std::io::{Read, Write};

fn main() {
    fastio::run("wooden-chess", input::FORMAT, Cases::One, answer);
}

fn answer(input: &mut Scanner<impl Read>, output: &mut Writer<impl Write>) -> Result<()> {
    let board = input::read_board(input)?;
    output.number(solver::first_players_lead(&board).into());
    output.text("\n");
    Ok(())
}
