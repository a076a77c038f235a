//! The state that push-relabel and the blocking flows both work on.

use super::adjacency::{Adjacency, Side};
use super::Node;

/// The nodes that a search starts from, as the sign of their excess.
#[derive(Clone, Copy)]
pub enum Start {
    Demand = -1,
    Surplus = 1,
}

pub struct Residual<'a, N> {
    pub adjacency: Adjacency<N>,
    pub excess: &'a mut [i32],
    /// At most the distance to the nearest demand, or `NONE` if none can be reached.
    pub height: Vec<N>,
    queue: Vec<N>,
}

impl<'a, N: Node> Residual<'a, N> {
    pub fn new(excess: &'a mut [i32], arcs: &[[N; 2]]) -> Self {
        let nodes = excess.len();
        Self {
            adjacency: Adjacency::new(nodes, arcs),
            excess,
            height: vec![N::new(0); nodes],
            queue: vec![N::new(0); nodes + 1],
        }
    }

    /// The nodes whose excess has this sign.
    #[inline(never)]
    pub fn nodes_with(&mut self, start: Start) -> Vec<N> {
        let mut count = 0;
        for (node, &units) in self.excess.iter().enumerate() {
            self.queue[count] = N::new(node);
            count += usize::from(units * start as i32 > 0);
        }
        self.queue[..count].to_vec()
    }

    /// Makes the heights exact, and drops the `demands` that are met.
    ///
    /// Returns how many nodes can reach a demand.
    pub fn relabel(&mut self, demands: &mut Vec<N>) -> usize {
        demands.retain(|node| self.excess[node.index()] < 0);
        self.adjacency.repair();
        self.measure(demands, Side::Incoming)
    }

    /// Which nodes the excess that is left can reach.
    pub fn reach_of_surplus(&mut self) -> Vec<bool> {
        let surplus = self.nodes_with(Start::Surplus);
        self.measure(&surplus, Side::Outgoing);
        self.height.iter().map(|&distance| distance != N::NONE).collect()
    }

    fn measure(&mut self, seeds: &[N], side: Side) -> usize {
        self.height.fill(N::NONE);
        seeds.iter().for_each(|node| self.height[node.index()] = N::new(0));
        self.queue[..seeds.len()].copy_from_slice(seeds);
        self.adjacency.search(side, &mut self.queue, seeds.len(), &mut self.height)
    }
}
