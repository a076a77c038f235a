//! The input format.

use crate::solver::Graph;
use fastio::{Result, Scanner};
use std::io::Read;

pub const FORMAT: &str = "\
Input:  cases until the end. A case is the number of graphs, then for each graph
        `nodes edges` and its edges as `u v`. Node 1 is the ground.
Limits: 1 <= nodes <= 100000; 0 <= edges <= 500000; any multigraph.
Output: Sally if the first player wins, else Harry, a line a case.
";

pub fn read_graph_count(input: &mut Scanner<impl Read>) -> Result<u64> {
    input.number("graph count", 0..=u64::MAX)
}

pub fn read_graph(input: &mut Scanner<impl Read>, graph: &mut Graph) -> Result<()> {
    graph.nodes = input.number("node count", 1..=100_000)?;
    let edges = input.number("edge count", 0..=500_000)?;
    graph.edges.resize(edges, [0; 2]);
    input.pairs("node", graph.nodes, &mut graph.edges)
}
