//! Minimum-cost flow.
//!
//! A flow is the cheapest of its size exactly when no cycle of residual arcs has a negative cost.
//! So [`Network`] finds any flow of the right size, and `simplex` then fills such cycles. The cost
//! of every smaller flow takes another method, which is in `slope`.

mod arcs;
mod simplex;
mod slope;
mod tree;

use crate::{EdgeId, Network};
use arcs::{Arcs, Cost};

/// A [`Network`] whose edges have a cost for each unit. Costs may be negative.
///
/// ```
/// let mut network = flow::CostNetwork::new(3);
/// let cheap = network.add_edge(0, 1, 2, -1);
/// network.add_edge(0, 1, 9, 4);
/// network.add_edge(1, 2, 5, 0);
///
/// assert_eq!(network.clone().slope(0, 2), [(0, 0), (2, -2), (5, 10)]);
/// assert_eq!(network.flow_up_to(0, 2, 3), (3, 2));
/// assert_eq!(network.max_flow(0, 2), (2, 8));
/// assert_eq!(network.flow_on(cheap), 2);
/// ```
///
/// # Negative cycles
///
/// Every flow also fills each cycle of negative cost, even one that the source cannot reach, and
/// counts what that saves. So the total is always the true minimum.
///
/// # Overflow
///
/// Any capacities and costs are allowed. A flow panics if a cost that it returns does not fit an
/// `i64`, in release builds too.
#[derive(Clone, Debug)]
pub struct CostNetwork {
    nodes: usize,
    network: Network,
    costs: Vec<i64>,
}

impl CostNetwork {
    /// A network with no edges. It panics as [`Network::new`] does.
    pub fn new(nodes: usize) -> Self {
        Self { nodes, network: Network::new(nodes), costs: Vec::new() }
    }

    /// Adds an edge with no flow on it, even after a flow. It panics as [`Network::add_edge`] does.
    pub fn add_edge(&mut self, from: usize, to: usize, capacity: u64, cost: i64) -> EdgeId {
        let id = self.network.add_edge(from, to, capacity);
        self.costs.push(cost);
        id
    }

    /// The flow that `edge` carries now. O(1).
    pub fn flow_on(&self, edge: EdgeId) -> u64 {
        self.network.flow_on(edge)
    }

    /// [`flow_up_to`](Self::flow_up_to) with a limit of `u64::MAX`.
    pub fn max_flow(&mut self, source: usize, sink: usize) -> (u64, i64) {
        self.flow_up_to(source, sink, u64::MAX)
    }

    /// Adds as much flow as fits, up to `limit`, and makes the whole as cheap as it can be.
    /// Returns the flow and the cost that were added.
    ///
    /// Network simplex has no good bound, but usually takes a few pivots for each node.
    ///
    /// # Panics
    ///
    /// Unless `source` and `sink` are two different nodes, or on overflow.
    pub fn flow_up_to(&mut self, source: usize, sink: usize, limit: u64) -> (u64, i64) {
        let before = self.flows();
        let sent = self.network.flow_up_to(source, sink, limit);
        if self.fits_i64() {
            self.make_cheapest::<i64>();
        } else {
            self.make_cheapest::<i128>();
        }
        (sent, self.cost_since(&before))
    }

    /// Does what [`max_flow`](Self::max_flow) does, and returns the least cost as a function of
    /// the flow, by its corners. They run from a flow of 0 to the greatest, and no three are in line.
    ///
    /// This is AtCoder Library's `slope`. It is slower than `max_flow`: O(F E log V) for a flow of F.
    pub fn slope(&mut self, source: usize, sink: usize) -> Vec<(u64, i64)> {
        assert!(source.max(sink) < self.nodes, "no such node");
        assert!(source != sink, "the source is the sink");
        if self.fits_i64() {
            self.slope_in::<i64>(source, sink)
        } else {
            self.slope_in::<i128>(source, sink)
        }
    }

    fn slope_in<C: Cost>(&mut self, source: usize, sink: usize) -> Vec<(u64, i64)> {
        let before = self.flows();
        let potentials = self.make_cheapest::<C>();
        let mut arcs = Arcs::new(&self.network, &self.costs, 1);
        let mut corners = vec![(0, self.cost_since(&before))];
        for (amount, unit_cost) in slope::fill_paths(&mut arcs, potentials, source, sink) {
            let (flow, cost) = corners[corners.len() - 1];
            let added = unit_cost.into().checked_mul(amount.into());
            corners.push((flow + amount, narrow(added.and_then(|it| it.checked_add(cost.into())))));
        }
        arcs.copy_flows_to(&mut self.network);
        corners
    }

    /// Whether every sum of a few paths' costs does.
    fn fits_i64(&self) -> bool {
        let dearest = self.costs.iter().map(|cost| cost.unsigned_abs()).max().unwrap_or(0);
        dearest.saturating_mul(self.nodes as u64 + 1) < 1 << 59
    }

    /// Returns potentials under which no residual arc has a negative cost.
    fn make_cheapest<C: Cost>(&mut self) -> Vec<C> {
        const PILES: usize = 61;
        let mut arcs = Arcs::new(&self.network, &self.costs, PILES);
        let potentials = simplex::fill_negative_cycles(&mut arcs, self.nodes);
        arcs.copy_flows_to(&mut self.network);
        potentials
    }

    fn flows(&self) -> Vec<u64> {
        self.network.edges().map(|edge| edge.flow).collect()
    }

    fn cost_since(&self, before: &[u64]) -> i64 {
        let mut edges = self.network.edges().zip(before).zip(&self.costs);
        narrow(edges.try_fold(0_i128, |total, ((edge, &before), &cost)| {
            total.checked_add((i128::from(edge.flow) - i128::from(before)) * i128::from(cost))
        }))
    }
}

fn narrow(cost: Option<i128>) -> i64 {
    cost.and_then(|cost| cost.try_into().ok()).expect("the cost overflows an i64")
}
