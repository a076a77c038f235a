//! Minimum-cost flow with supplies and lower bounds.
//!
//! Each edge starts at its lower bound, which changes the supplies at its ends. Those then become
//! edges from an extra source and to an extra sink, and a cheapest flow must fill them all.

use crate::cost::Total;
use crate::limits::{check_count, check_node};
use crate::number::dearest;
use crate::{CostNetwork, EdgeId};
use std::ops::RangeInclusive;

/// Nodes that supply or demand flow, and edges with a cost and two bounds. Any may be negative.
///
/// ```
/// let mut network = flow::SupplyNetwork::new(2);
/// network.add_supply(0, 5);
/// network.add_supply(1, -5);
/// let dear = network.add_edge(0, 1, 2..=9, 7);
/// network.add_edge(0, 1, 0..=9, 1);
///
/// let best = network.solve().unwrap();
/// assert_eq!((best.cost(), best.flow_on(dear)), (17, 2));
/// assert_eq!(best.potential(1) - best.potential(0), 1);
/// ```
#[derive(Clone, Debug)]
pub struct SupplyNetwork {
    /// What is left to send once every edge carries its lower bound.
    supplies: Vec<i128>,
    edges: Vec<Bounded>,
}

#[derive(Clone, Copy, Debug)]
struct Bounded {
    from: u32,
    to: u32,
    lower: i64,
    upper: i64,
    cost: i64,
}

/// A cheapest flow, and potentials that prove it so.
#[derive(Clone, Debug)]
pub struct CheapestFlow {
    cost: Option<i128>,
    flows: Vec<i64>,
    potentials: Vec<i128>,
}

impl SupplyNetwork {
    /// A network with no edges and no supplies. O(V). It panics as
    /// [`Network::new`](crate::Network::new) does.
    #[track_caller]
    pub fn new(nodes: usize) -> Self {
        check_count(nodes, "nodes");
        Self { supplies: vec![0; nodes], edges: Vec::new() }
    }

    /// Adds a node with no supply, as [`Network::add_node`](crate::Network::add_node) does.
    /// Amortised O(1).
    #[track_caller]
    pub fn add_node(&mut self) -> usize {
        check_count(self.supplies.len() + 1, "nodes");
        self.supplies.push(0);
        self.supplies.len() - 1
    }

    /// Adds to how much more must leave `node` than enters it. A negative amount is a demand. O(1).
    ///
    /// # Panics
    ///
    /// If there is no such node.
    #[track_caller]
    pub fn add_supply(&mut self, node: usize, amount: i64) {
        check_node(node, self.supplies.len());
        self.supplies[node] += i128::from(amount);
    }

    /// Adds an edge whose flow must lie in `bounds`. Loops and parallel edges are allowed.
    /// Amortised O(1).
    ///
    /// It panics as [`Network::add_edge`](crate::Network::add_edge) does.
    #[track_caller]
    pub fn add_edge(
        &mut self,
        from: usize,
        to: usize,
        bounds: RangeInclusive<i64>,
        cost: i64,
    ) -> EdgeId {
        check_node(from, self.supplies.len());
        check_node(to, self.supplies.len());
        check_count(self.edges.len() + 1, "edges");
        let (lower, upper) = bounds.into_inner();
        self.supplies[from] -= i128::from(lower);
        self.supplies[to] += i128::from(lower);
        self.edges.push(Bounded { from: from as u32, to: to as u32, lower, upper, cost });
        EdgeId(self.edges.len() - 1)
    }

    /// `None` if no flow meets every supply and bound.
    ///
    /// Each call starts afresh. It takes the time of one [`CostNetwork::max_flow`], with one more
    /// edge for each supply. With no costs, that is a few searches and one maximum flow.
    pub fn solve(&self) -> Option<CheapestFlow> {
        let network = self.routed()?;
        let mut cost = Total::default();
        let flow_on = |(id, edge): (usize, &Bounded)| {
            // The sum fits, though its second term may not.
            let flow = edge.lower.wrapping_add(network.flow_on(EdgeId(id)) as i64);
            cost.add(flow.unsigned_abs(), i128::from(flow.signum()) * i128::from(edge.cost));
            flow
        };
        let flows = self.edges.iter().enumerate().map(flow_on).collect();
        let dearest = dearest(self.edges.iter().map(|edge| edge.cost));
        let nodes = self.supplies.len();
        let mut potentials = network.potentials_within(dearest * nodes as i128);
        potentials.truncate(nodes);
        Some(CheapestFlow { cost: cost.exact(), flows, potentials })
    }

    /// The network of what the edges carry above their lower bounds, with its cheapest flow.
    pub(crate) fn routed(&self) -> Option<CostNetwork> {
        let is_balanced = self.supplies.iter().sum::<i128>() == 0;
        if !is_balanced || self.edges.iter().any(|edge| edge.lower > edge.upper) {
            return None;
        }
        let [source, sink] = [self.supplies.len(), self.supplies.len() + 1];
        let mut network = CostNetwork::new(sink + 1);
        for &Bounded { from, to, lower, upper, cost } in &self.edges {
            network.add_edge(from as usize, to as usize, upper.abs_diff(lower), cost);
        }
        let mut unsent = 0;
        for (node, &supply) in self.supplies.iter().enumerate() {
            let (from, to) = if supply > 0 { (source, node) } else { (node, sink) };
            for part in in_parts(supply.abs()) {
                network.add_edge(from, to, part, 0);
            }
            unsent += supply.max(0);
        }
        // Even with nothing to send, the negative cycles must be filled.
        let mut parts = in_parts(unsent).chain([0]);
        parts.all(|part| network.add_cheapest([source, sink], part).sent == part).then_some(network)
    }
}

/// An amount that may be too large for a `u64`, as some that are not. There are none for 0.
fn in_parts(mut amount: i128) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let part = u64::try_from(amount).unwrap_or(u64::MAX);
        amount -= i128::from(part);
        (part > 0).then_some(part)
    })
}

impl CheapestFlow {
    /// The sum of each edge's flow times its cost. O(1).
    ///
    /// # Panics
    ///
    /// If that does not fit an `i128`, which takes flows and costs that are both near 2⁶³.
    pub fn cost(&self) -> i128 {
        self.cost.expect("the cost overflows an i128")
    }

    /// The flow that `edge` carries. O(1).
    pub fn flow_on(&self, edge: EdgeId) -> i64 {
        self.flows[edge.0]
    }

    /// `cost + potential(from) - potential(to)` is at least 0 for an edge that is under its upper
    /// bound, and at most 0 for one that is over its lower bound.
    ///
    /// A potential's size is at most that of the dearest cost, times the number of nodes. O(1).
    ///
    /// # Panics
    ///
    /// If there is no such node.
    #[track_caller]
    pub fn potential(&self, node: usize) -> i128 {
        check_node(node, self.potentials.len());
        self.potentials[node]
    }
}
