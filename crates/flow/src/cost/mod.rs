//! Minimum-cost flow.

mod paths;
mod prices;
mod repair;
mod search;
mod total;
mod turns;

use crate::limits::check_ends;
use crate::network::{Growing, Pair};
use crate::EdgeId;
use paths::Order;
use prices::Prices;
use std::fmt;
pub(crate) use total::Total;

/// A [`Network`](crate::Network) whose edges have a cost for each unit. Costs may be negative.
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
#[derive(Clone)]
pub struct CostNetwork {
    graph: Growing,
    /// By the edge's number.
    costs: Vec<i64>,
    pub(crate) prices: Prices,
}

impl fmt::Debug for CostNetwork {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let edges: Vec<_> = self.edges().collect();
        formatter
            .debug_struct("CostNetwork")
            .field("nodes", &self.graph.nodes())
            .field("edges", &edges)
            .finish()
    }
}

/// An [`Edge`](crate::Edge) with its cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CostEdge {
    /// The node that it leaves.
    pub from: usize,
    /// The node that it enters.
    pub to: usize,
    /// The most that it can carry.
    pub capacity: u64,
    /// What it carries.
    pub flow: u64,
    /// For each unit.
    pub cost: i64,
}

impl CostNetwork {
    /// A network with no edges. O(V). It panics as [`Network::new`](crate::Network::new) does.
    #[track_caller]
    pub fn new(nodes: usize) -> Self {
        Self { graph: Growing::new(nodes), costs: Vec::new(), prices: Prices::default() }
    }

    /// Adds a node, as [`Network::add_node`](crate::Network::add_node) does. Amortised O(1).
    #[track_caller]
    pub fn add_node(&mut self) -> usize {
        self.graph.add_node()
    }

    /// Adds an edge with no flow on it, even after a flow. Amortised O(1). It panics as
    /// [`Network::add_edge`](crate::Network::add_edge) does.
    #[inline]
    #[track_caller]
    pub fn add_edge(&mut self, from: usize, to: usize, capacity: u64, cost: i64) -> EdgeId {
        let id = self.graph.add_edge(from, to, capacity, false);
        self.costs.push(cost);
        id
    }

    /// The flow that `edge` carries now. O(1).
    pub fn flow_on(&self, edge: EdgeId) -> u64 {
        self.graph.pair(edge.0).rooms[1]
    }

    /// Every edge, in the order in which they were added. O(E).
    ///
    /// ```
    /// let mut network = flow::CostNetwork::new(2);
    /// network.add_edge(0, 1, 4, -7);
    /// network.flow_up_to(0, 1, 3);
    /// assert!(network.edges().eq([flow::CostEdge { from: 0, to: 1, capacity: 4, flow: 3, cost: -7 }]));
    /// ```
    pub fn edges(&self) -> impl ExactSizeIterator<Item = CostEdge> + Clone + '_ {
        self.costs.iter().enumerate().map(move |(edge, &cost)| {
            let Pair { from, to, rooms: [room, flow] } = self.graph.pair(edge);
            CostEdge { from, to, capacity: room + flow, flow, cost }
        })
    }

    /// [`flow_up_to`](Self::flow_up_to) with a limit of `u64::MAX`.
    #[track_caller]
    pub fn max_flow(&mut self, source: usize, sink: usize) -> (u64, i64) {
        self.flow_up_to(source, sink, u64::MAX)
    }

    /// Adds as much flow as fits, up to `limit`, and makes the whole as cheap as it can be.
    /// Returns the flow and the cost that were added.
    ///
    /// Two engines take turns, so it takes a constant times what the quicker would. One needs a
    /// search of O(E log V) for each path, or one maximum flow for all the paths of the same cost.
    /// The other is network simplex, which has no good bound, but usually takes a few pivots for
    /// each node.
    ///
    /// A repeated call carries on from the last. One more unit costs one search, and changes only
    /// the edges of its path. Edges that were added since cost at most one more search for each of
    /// their ends, in whatever order they came, and one in all if they share an end. Each cycle of
    /// negative cost that they close takes another. New nodes need none for the edges among them,
    /// unless those form a cycle.
    ///
    /// # Panics
    ///
    /// Unless `source` and `sink` are two different nodes, or on overflow.
    #[track_caller]
    pub fn flow_up_to(&mut self, source: usize, sink: usize, limit: u64) -> (u64, i64) {
        let order = self.add_cheapest([source, sink], limit);
        (order.sent, order.cost.as_i64())
    }

    /// Does what [`max_flow`](Self::max_flow) does, and returns the least cost as a function of
    /// the flow, by its corners. They run from a flow of 0 to the greatest, and no three are in line.
    ///
    /// This is AtCoder Library's `slope`. It cannot use the simplex, so it may be much slower than
    /// `max_flow`. Each corner takes a few searches of O(E log V), and at most one maximum flow.
    #[track_caller]
    pub fn slope(&mut self, source: usize, sink: usize) -> Vec<(u64, i64)> {
        let mut order = self.add_cheapest([source, sink], 0);
        let mut corners = vec![(0, order.cost.as_i64())];
        let mut last_unit_cost = None;
        order.left = u64::MAX;
        while self.prices.advances(&mut self.graph.residual, &self.costs, &mut order) {
            let unit_cost = self.prices.potential(sink) - self.prices.potential(source);
            if last_unit_cost.replace(unit_cost) == Some(unit_cost) {
                corners.pop();
            }
            corners.push((order.sent, order.cost.as_i64()));
        }
        corners
    }

    #[track_caller]
    pub(crate) fn add_cheapest(&mut self, ends: [usize; 2], limit: u64) -> Order {
        check_ends(ends, self.graph.nodes());
        if self.graph.absorb_added() {
            self.prices.forget_places();
        }
        let mut order = Order { ends, left: limit, ..Order::default() };
        turns::fill(&mut self.graph.residual, &self.costs, &mut self.prices, &mut order);
        order
    }

    /// After a flow, potentials that prove it the cheapest. None is further from 0 than `most`,
    /// which must be at least what any path costs or saves.
    pub(crate) fn potentials_within(mut self, most: i128) -> Vec<i128> {
        self.prices.potentials_within(&mut self.graph.residual, &self.costs, most)
    }
}
