//! The input format.

use crate::solver::Deal;
use fastio::{Result, Scanner};
use std::io::Read;

pub const FORMAT: &str = "\
Input:  m c; n1; Alice's n1 cards as `rank colour`; n2; Shinobu's n2 cards.
Limits: 1 <= rank <= m <= 100000; 1 <= colour <= c <= 100000; 0 <= n1, n2 <= 400000.
Output: for each of Alice's cards, 1 if opening with it wins and 0 if it loses.
";

pub fn read_deal(input: &mut Scanner<impl Read>) -> Result<Deal> {
    let ranks = input.number("rank count", 1..=100_000)?;
    let colours = input.number("colour count", 1..=100_000)?;
    // Room for the judge's two hands. Pages that stay unused cost nothing.
    let mut cards = Vec::with_capacity(80_000);
    let mut start = 0;
    for name in ["Alice's card count", "Shinobu's card count"] {
        start = cards.len();
        let count = input.number(name, 0..=400_000)?;
        cards.reserve_exact(count);
        for _ in 0..count {
            cards.push([input.number("rank", 1..=ranks)?, input.number("colour", 1..=colours)?]);
        }
    }
    Ok(Deal { ranks, colours, alices_count: start, cards })
}
