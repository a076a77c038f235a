//! Cheapest paths, by the primal-dual method.
//!
//! ```text
//! repair the new edges, as `repair.rs` describes
//! while the sink can be reached:
//!     fill the cheapest path to it
//! ```
//!
//! Where many paths tie, one maximum flow fills them all.

use super::search::Search;
use super::Total;
use crate::network::{Arc, Engines, Residual};
use crate::number::Number;

/// Tied paths are filled one by one for this many steps for each node and arc. That is about what
/// it takes to begin a maximum flow.
const TIED_STEPS: u64 = 2;

/// A flow that is asked for, and how far it has come.
#[derive(Default)]
pub struct Order {
    pub ends: [usize; 2],
    pub left: u64,
    pub sent: u64,
    pub cost: Total,
    /// The steps since a search last found a dearer path.
    pub tied_steps: u64,
}

/// What holds from one flow to the next.
#[derive(Clone, Default)]
pub struct Ledger {
    /// The search has the costs of this many first edges.
    pub known_edges: usize,
    /// This many first edges have been checked against the potentials.
    pub checked_edges: usize,
    /// Among those edges, each arc with room and a negative reduced cost has an end in this list.
    pub unsettled: Vec<usize>,
    /// Space in which a repair numbers the nodes that it meets.
    pub numbers: Vec<usize>,
    /// No potential is further from 0.
    pub furthest: i128,
    /// The work so far. A step is a look at an arc, or a visit to a node.
    pub steps: u64,
}

pub struct Paths<'a, N: Number> {
    pub network: &'a mut Residual,
    pub search: &'a mut Search<N>,
    pub ledger: &'a mut Ledger,
    pub order: &'a mut Order,
}

impl<N: Number> Paths<'_, N> {
    /// Takes one search further. `false` if the order is as full and as cheap as it can be.
    pub fn advances(mut self, costs: &[i64]) -> bool {
        self.learn(costs);
        while let Some(&node) = self.ledger.unsettled.last() {
            if !self.settles(node) {
                return true;
            }
            self.ledger.unsettled.pop();
        }
        let Order { ends, left, sent, .. } = *self.order;
        let has_way = left > 0 && self.find_way(ends, N::GREATEST);
        let amount = if has_way { self.fill_way(ends, left) } else { 0 };
        (self.order.sent, self.order.left) = (sent + amount, left - amount);
        amount > 0
    }

    /// Catches up with the nodes and edges that are new, and the lists that have moved.
    fn learn(&mut self, costs: &[i64]) {
        let Self { network, search, ledger, .. } = self;
        search.grow(network.lists.len());
        if ledger.known_edges == costs.len() {
            return;
        }
        let moved = network.edges_moved_past(search.costs.len());
        search.costs.resize(network.arcs.len(), N::default());
        let arc_costs = &mut search.costs[..];
        for edge in moved.chain(ledger.known_edges..costs.len()) {
            let (place, cost) = (network.places[edge] as usize, N::from(costs[edge]));
            arc_costs[place] = cost;
            arc_costs[network.arcs[place].reverse as usize] = -cost;
            ledger.steps += 2;
        }
        ledger.known_edges = costs.len();
        let first = std::mem::replace(&mut ledger.checked_edges, costs.len());
        // Potentials that are all 0 hold for any edge that is not negative.
        if ledger.furthest > 0 || costs[first..].iter().any(|&cost| cost < 0) {
            self.list_unsettled(first);
        }
    }

    /// Whether there is a way whose reduced cost is under `radius`. The cheapest then has one of 0.
    pub fn find_way(&mut self, [from, to]: [usize; 2], radius: N) -> bool {
        let (before, zero) = (self.ledger.steps, N::default());
        self.search.dives = self.order.sent > 0;
        self.search.start(from, zero);
        let distance = self.search.run(self.network, Some(to), radius, &mut self.ledger.steps);
        let lowering = if distance == N::GREATEST { zero } else { distance };
        self.search.finish(lowering);
        self.ledger.furthest += lowering.into();
        let tied_steps = self.order.tied_steps + self.ledger.steps - before;
        self.order.tied_steps = if distance > zero { 0 } else { tied_steps };
        distance < radius
    }

    /// Sends up to `limit` by a way that the last search found, and perhaps by others as cheap.
    pub fn fill_way(&mut self, [from, to]: [usize; 2], limit: u64) -> u64 {
        let mut amount = self.fill_path([from, to], limit);
        if amount < limit && self.order.tied_steps > TIED_STEPS * self.network.size() {
            self.order.tied_steps = 0;
            amount += self.fill_ties([from, to], limit - amount);
        }
        self.order.cost.add(amount, self.search.rise([from, to]).into());
        amount
    }

    fn fill_path(&mut self, [from, to]: [usize; 2], limit: u64) -> u64 {
        let (mut node, arrivals) = (to, &self.search.arrivals);
        let places = std::iter::from_fn(move || {
            let [before, place] = arrivals[node];
            (std::mem::replace(&mut node, before as usize) != from).then_some(place as usize)
        });
        let rooms = places.clone().map(|place| self.network.arcs[place].residual);
        let amount = rooms.fold(limit, u64::min);
        places.for_each(|place| self.network.send(place, amount));
        amount
    }

    /// A maximum flow along the edges whose reduced cost is 0.
    fn fill_ties(&mut self, ends: [usize; 2], limit: u64) -> u64 {
        let mut tied = Vec::new();
        for (node, list) in self.network.lists.iter().enumerate() {
            let is_tied = |&place: &u32| {
                let Arc { to, reverse, .. } = self.network.arcs[place as usize];
                let rise = self.search.rise([node, to as usize]);
                place < reverse && rise == self.search.costs[place as usize]
            };
            tied.extend(list.clone().filter(is_tied));
        }
        let pairs = tied.iter().map(|&place| self.network.pair_at(place));
        let mut part = Residual::new(self.network.lists.len(), pairs);
        let mut engines = Engines::default();
        let sent = engines.flow_up_to(&mut part, ends, limit, true);
        self.ledger.steps += self.network.size() + part.size() + engines.steps;
        for (&place, &copy) in tied.iter().zip(&part.places) {
            self.network.set_rooms(place, part.pair_at(copy).rooms);
        }
        sent
    }
}
