//! Minimum-cost flow with supplies and lower bounds.

use crate::simplex::{self, Priced};
use crate::EdgeId;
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
    supplies: Vec<i128>,
    /// Each starts at its lower bound. Its capacity, and the supplies, are what is then left.
    edges: Vec<Priced>,
    lower_bounds: Vec<i64>,
    has_empty_bounds: bool,
}

/// A cheapest flow, and potentials that prove it so.
#[derive(Clone, Debug)]
pub struct CheapestFlow {
    cost: Option<i128>,
    flows: Vec<i64>,
    potentials: Vec<i128>,
}

impl SupplyNetwork {
    /// A network with no edges and no supplies. It panics as [`Network::new`](crate::Network::new) does.
    pub fn new(nodes: usize) -> Self {
        assert!(nodes < 1 << 31, "too many nodes");
        Self {
            supplies: vec![0; nodes],
            edges: Vec::new(),
            lower_bounds: Vec::new(),
            has_empty_bounds: false,
        }
    }

    /// Adds to how much more must leave `node` than enters it. A negative amount is a demand.
    pub fn add_supply(&mut self, node: usize, amount: i64) {
        assert!(node < self.supplies.len(), "no such node");
        self.supplies[node] += i128::from(amount);
    }

    /// Adds an edge whose flow must lie in `bounds`. Loops and parallel edges are allowed.
    ///
    /// It panics as [`Network::add_edge`](crate::Network::add_edge) does.
    pub fn add_edge(
        &mut self,
        from: usize,
        to: usize,
        bounds: RangeInclusive<i64>,
        cost: i64,
    ) -> EdgeId {
        assert!(from.max(to) < self.supplies.len(), "no such node");
        assert!(self.edges.len() + 1 < 1 << 31, "too many edges");
        let (lower, upper) = bounds.into_inner();
        self.has_empty_bounds |= lower > upper;
        self.supplies[from] -= i128::from(lower);
        self.supplies[to] += i128::from(lower);
        let capacity = upper.abs_diff(lower);
        self.edges.push(Priced { from: from as u32, to: to as u32, capacity, flow: 0, cost });
        self.lower_bounds.push(lower);
        EdgeId(self.edges.len() - 1)
    }

    /// `None` if no flow meets every supply and bound.
    pub fn solve(&self) -> Option<CheapestFlow> {
        if self.has_empty_bounds {
            return None;
        }
        let mut edges = self.edges.clone();
        let potentials = simplex::solve(&self.supplies, &mut edges, &|_| true)?;
        // The sum fits, though its second term may not.
        let flow = |(lower, edge): (&i64, &Priced)| lower.wrapping_add(edge.flow as i64);
        let flows: Vec<_> = self.lower_bounds.iter().zip(&edges).map(flow).collect();
        let cost = simplex::total_cost(flows.iter().map(|&flow| flow.into()), &edges);
        Some(CheapestFlow { cost, flows, potentials })
    }
}

impl CheapestFlow {
    /// The sum of each edge's flow times its cost.
    ///
    /// # Panics
    ///
    /// If that does not fit an `i128`, which takes flows and costs that are both near 2⁶³.
    pub fn cost(&self) -> i128 {
        self.cost.expect("the cost overflows an i128")
    }

    /// The flow that `edge` carries.
    pub fn flow_on(&self, edge: EdgeId) -> i64 {
        self.flows[edge.0]
    }

    /// `cost + potential(from) - potential(to)` is at least 0 for an edge that is under its upper
    /// bound, and at most 0 for one that is over its lower bound.
    ///
    /// A potential's size is at most that of the dearest cost, times the number of nodes.
    pub fn potential(&self, node: usize) -> i128 {
        self.potentials[node]
    }
}
