//! POJ 3710: who wins Green Hackenbush on rooted graphs.

mod input;
mod solver;
#[cfg(test)]
mod tests;

use fastio::{Cases, Result, Scanner, Writer};
use solver::{Graph, Solver};
use std::io::{Read, Write};

fn main() {
    fastio::run("christmas-game", input::FORMAT, Cases::UntilEnd, answerer());
}

/// Answers one case a call, and keeps its memory for the next.
fn answerer<R: Read, W: Write>() -> impl FnMut(&mut Scanner<R>, &mut Writer<W>) -> Result<()> {
    let (mut graph, mut solver) = (Graph::default(), Solver::new());
    move |input, output| {
        let mut value = 0;
        for _ in 0..input::read_graph_count(input)? {
            input::read_graph(input, &mut graph)?;
            value ^= solver.grundy_value(&graph);
        }
        output.text(if value != 0 { "Sally\n" } else { "Harry\n" });
        Ok(())
    }
}
