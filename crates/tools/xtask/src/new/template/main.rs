//! The largest sum of a run of numbers, which may be empty.

use fastio::{Cases, Result, Scanner, Writer};
use std::io::{Read, Write};

const FORMAT: &str = "A count, and then that many integers.\n";

fn main() {
    fastio::run(env!("CARGO_PKG_NAME"), FORMAT, Cases::One, answer);
}

fn answer(input: &mut Scanner<impl Read>, output: &mut Writer<impl Write>) -> Result<()> {
    let count: usize = input.number("count", 1..=200_000)?;
    let mut best = 0;
    let mut best_ending_here = 0;
    for _ in 0..count {
        let value: i64 = input.number("value", -1_000_000_000..=1_000_000_000)?;
        best_ending_here = (best_ending_here + value).max(0);
        best = best.max(best_ending_here);
    }
    output.number(best);
    output.text("\n");
    Ok(())
}
