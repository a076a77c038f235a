//! The Grundy value of a graph in Green Hackenbush.
//!
//! By the fusion principle, the nodes of a cycle can be merged into one without changing the
//! value, which turns the cycle's edges into loops worth 1 each. By the colon principle, parts
//! that meet at a node combine by XOR, and a bridge that carries a part worth g is worth g + 1.
//! Graphs combine by XOR too, and the first player wins when the total is not 0.

mod any_graph;
mod judge_tree;

use any_graph::BridgeSearch;
use judge_tree::Folder;

const GROUND: usize = 1;

/// An undirected multigraph on the nodes `1..=nodes`.
#[derive(Default)]
pub struct Graph {
    pub nodes: u32,
    pub edges: Vec<[u32; 2]>,
}

pub struct Solver {
    folder: Folder,
    search: BridgeSearch,
}

impl Solver {
    pub fn new() -> Self {
        Self { folder: Folder::new(), search: BridgeSearch::default() }
    }

    pub fn grundy_value(&mut self, graph: &Graph) -> u32 {
        let folded = self.folder.grundy_value(graph);
        folded.unwrap_or_else(|| self.search.grundy_value(graph))
    }
}
