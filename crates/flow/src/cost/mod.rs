//! Minimum-cost flow.
//!
//! A maximum flow finds any flow of the right size. If that needs only a few `paths`, the cheapest are
//! taken one by one. Otherwise the simplex finds the cheapest flow of that size.

mod paths;

use crate::network::{large_flow, Residual};
use crate::simplex::{self, beyond_any_path, Number, Priced, SMALL};
use crate::{Edge, EdgeId};

use paths::Paths;

/// If the simplex would take no longer than this many paths, they are not tried.
const FEWEST_PATHS_WORTH_TRYING: u64 = 8;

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
#[derive(Clone, Debug)]
pub struct CostNetwork {
    nodes: usize,
    edges: Vec<Priced>,
}

/// An [`Edge`] with its cost.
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
    /// A network with no edges. It panics as [`Network::new`](crate::Network::new) does.
    pub fn new(nodes: usize) -> Self {
        assert!(nodes < 1 << 31, "too many nodes");
        Self { nodes, edges: Vec::new() }
    }

    /// Adds an edge with no flow on it, even after a flow. It panics as
    /// [`Network::add_edge`](crate::Network::add_edge) does.
    pub fn add_edge(&mut self, from: usize, to: usize, capacity: u64, cost: i64) -> EdgeId {
        assert!(from.max(to) < self.nodes, "no such node");
        assert!(self.edges.len() + 1 < 1 << 31, "too many edges");
        self.edges.push(Priced { from: from as u32, to: to as u32, capacity, flow: 0, cost });
        EdgeId(self.edges.len() - 1)
    }

    /// The flow that `edge` carries now. O(1).
    pub fn flow_on(&self, edge: EdgeId) -> u64 {
        self.edges[edge.0].flow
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
        self.edges.iter().map(|&Priced { from, to, capacity, flow, cost }| CostEdge {
            from: from as usize,
            to: to as usize,
            capacity,
            flow,
            cost,
        })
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
        let mut residual = self.residual_between(source, sink);
        let before = self.flows();
        let sent = large_flow(&mut residual, [source, sink], limit);
        if !self.takes_few_paths([source, sink], sent) {
            self.take_flows(&residual);
            // Another flow of this size differs by cycles, so only an edge on one can change.
            let labels = residual.components();
            drop(residual);
            self.make_cheapest(&|edge| labels[edge.from as usize] == labels[edge.to as usize]);
        }
        (sent, self.cost_since(&before))
    }

    /// Does what [`max_flow`](Self::max_flow) does, and returns the least cost as a function of
    /// the flow, by its corners. They run from a flow of 0 to the greatest, and no three are in line.
    ///
    /// This is AtCoder Library's `slope`. It is slower than `max_flow`: O(F E log V) for a flow of F.
    pub fn slope(&mut self, source: usize, sink: usize) -> Vec<(u64, i64)> {
        match beyond_any_path(self.nodes, &self.edges) {
            too_dear if too_dear < SMALL => self.slope_in([source, sink], too_dear as i64),
            too_dear => self.slope_in([source, sink], too_dear),
        }
    }

    fn slope_in<N: Number>(&mut self, [source, sink]: [usize; 2], too_dear: N) -> Vec<(u64, i64)> {
        let mut corners = vec![(0, 0)];
        let mut paths = Paths::new(self.residual_between(source, sink), &self.edges, too_dear);
        if !paths.finds_potentials() {
            drop(paths);
            let before = self.flows();
            let potentials = self.make_cheapest(&|_| true);
            corners[0].1 = self.cost_since(&before);
            paths = Paths::new(self.residual_between(source, sink), &self.edges, too_dear);
            paths.set_potentials(&potentials);
        }
        let (mut flow, mut cost) = corners[0];
        let mut last_unit_cost = None;
        while let Some((amount, unit_cost)) = paths.fill_cheapest(source, sink, u64::MAX - flow) {
            let added = unit_cost.into().checked_mul(amount.into());
            (flow, cost) =
                (flow + amount, as_i64(added.and_then(|it| it.checked_add(cost.into()))));
            if last_unit_cost.replace(unit_cost) == Some(unit_cost) {
                corners.pop();
            }
            corners.push((flow, cost));
        }
        self.take_flows(&paths.network);
        corners
    }

    /// Tries to add `amount` by cheapest paths, but not for longer than the simplex would take.
    /// That has a pivot or more for each node, and each looks at √E edges.
    fn takes_few_paths(&mut self, [source, sink]: [usize; 2], amount: u64) -> bool {
        let too_dear = beyond_any_path(self.nodes, &self.edges);
        let most_paths = (self.nodes / simplex::square_root(self.edges.len()) / 2) as u64;
        if too_dear >= SMALL || most_paths < FEWEST_PATHS_WORTH_TRYING {
            return false;
        }
        let mut paths =
            Paths::new(self.residual_between(source, sink), &self.edges, too_dear as i64);
        if !paths.finds_potentials() {
            return false;
        }
        let (mut left, mut last) = (amount, 0);
        for count in 1..=most_paths {
            let sent = paths.fill_cheapest(source, sink, left).map_or(0, |(sent, _)| sent);
            left -= sent;
            if left == 0 {
                self.take_flows(&paths.network);
                return true;
            }
            // After a fair try, the last two paths tell whether there would be too many.
            if count >= most_paths / 8 && left / most_paths > sent.max(last) {
                break;
            }
            last = sent;
        }
        false
    }

    /// Keeps every node's balance. Returns the potentials.
    fn make_cheapest(&mut self, may_change: &dyn Fn(&Priced) -> bool) -> Vec<i128> {
        let mut supplies = vec![0; self.nodes];
        for edge in self.edges.iter().filter(|edge| edge.flow > 0 && may_change(edge)) {
            supplies[edge.from as usize] += i128::from(edge.flow);
            supplies[edge.to as usize] -= i128::from(edge.flow);
        }
        simplex::solve(&supplies, &mut self.edges, may_change).expect("the present flow meets them")
    }

    fn residual_between(&self, source: usize, sink: usize) -> Residual {
        assert!(source.max(sink) < self.nodes, "no such node");
        assert!(source != sink, "the source is the sink");
        let plain = |CostEdge { from, to, capacity, flow, .. }| Edge { from, to, capacity, flow };
        Residual::new(self.nodes, self.edges().map(plain))
    }

    fn take_flows(&mut self, residual: &Residual) {
        self.edges.iter_mut().zip(residual.flows()).for_each(|(edge, flow)| edge.flow = flow);
    }

    fn flows(&self) -> Vec<u64> {
        self.edges.iter().map(|edge| edge.flow).collect()
    }

    fn cost_since(&self, before: &[u64]) -> i64 {
        let change = |(edge, &before): (&Priced, &u64)| i128::from(edge.flow) - i128::from(before);
        as_i64(simplex::total_cost(self.edges.iter().zip(before).map(change), &self.edges))
    }
}

fn as_i64(cost: Option<i128>) -> i64 {
    cost.and_then(|cost| cost.try_into().ok()).expect("the cost overflows an i64")
}
