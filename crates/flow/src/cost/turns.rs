//! Which engine goes next in a cheapest flow.
//!
//! `paths` needs a search for each cost that a unit can have. The simplex needs a few pivots for
//! each node, however small the flow. Each works on a flow of its own, and the first to finish wins.
//!
//! The paths' recent progress gives a forecast of the steps that they still need. That decides how
//! the steps are shared, but neither engine ever stops.
//!
//! ```text
//! fill:
//!     if no edge has a cost, a maximum flow does it all
//!     else if not paths_finish(0): run_simplex
//!
//! run_simplex:
//!     find any flow of the right size, on a copy
//!     simplex::make_cheapest on the copy, which calls paths_finish(its steps) as it goes
//!     if the paths finished first, drop the copy; else adopt its flow and potentials
//!
//! paths_finish(simplex's steps):
//!     rival = the simplex's steps, or the guess at its total if that is more
//!     until the order is filled:
//!         share = rival if paths_end_within(rival), else rival / SHARE_BEHIND
//!         if the paths have used their share, return false
//!         Prices::advances, which is one search
//! ```

use super::paths::Order;
use super::prices::Prices;
use crate::network::{Engines, Pair, Residual};
use crate::number::{beyond_any_path, dearest, square_root};
use crate::simplex::{self, Priced};

/// A step of the paths takes about as long as this many of the simplex. A search jumps about in
/// memory, while most of the simplex's steps read the edges in order.
const PIVOT_STEPS_PER_STEP: u64 = 3;
/// Before its first pivot, the simplex takes about this many steps for each node and arc: it needs
/// a copy, a maximum flow, the components and a first tree, at a few passes each.
const SIMPLEX_SETUP: u64 = 8;
/// The paths get equal time while they look the quicker, and otherwise one part in this many. So a
/// right forecast wastes 4% on them, and a wrong one takes at most about 25 times what they need.
const SHARE_BEHIND: u64 = 24;

struct Race<'a> {
    network: &'a mut Residual,
    costs: &'a [i64],
    prices: &'a mut Prices,
    order: &'a mut Order,
    /// The ledger's steps at the start.
    start: u64,
    /// The least that the simplex is likely to need.
    simplex_guess: u64,
    /// The paths' progress at two earlier times. The later had about twice the steps.
    milestones: [Progress; 2],
}

#[derive(Clone, Copy)]
struct Progress {
    steps: u64,
    sent: u64,
    unsettled: usize,
}

/// Fills the order as far as the network allows, and makes the whole flow the cheapest.
pub fn fill(network: &mut Residual, costs: &[i64], prices: &mut Prices, order: &mut Order) {
    order.left = order.left.min(room_at_ends(network, order.ends));
    let start = prices.ledger.steps;
    if order.left > 1 && costs.iter().all(|&cost| cost == 0) {
        // Any flow is the cheapest, and potentials of 0 prove it.
        let mut engines = Engines::default();
        order.sent = engines.flow_up_to(network, order.ends, order.left, start == 0);
        *prices = Prices::default();
        (prices.ledger.steps, prices.ledger.checked_edges) = (start + engines.steps, costs.len());
        return;
    }
    let pivot_steps = network.lists.len() as u64 * square_root(costs.len()) as u64;
    let simplex_guess = SIMPLEX_SETUP * network.size() + pivot_steps / PIVOT_STEPS_PER_STEP;
    let milestones = [Progress { steps: 0, sent: 0, unsettled: 0 }; 2];
    let mut race = Race { network, costs, prices, order, start, simplex_guess, milestones };
    if !race.paths_finish(0) {
        race.run_simplex();
    }
}

/// No flow is larger.
fn room_at_ends(network: &Residual, [source, sink]: [usize; 2]) -> u64 {
    let leaving = network.arcs_of(source).iter().map(|arc| arc.residual);
    let arriving = network.arcs_of(sink).iter().map(|arc| network.room_against(arc));
    leaving.fold(0, u64::saturating_add).min(arriving.fold(0, u64::saturating_add))
}

impl Race<'_> {
    /// Gives the paths their share, now that the simplex has taken this many steps.
    fn paths_finish(&mut self, simplex_steps: u64) -> bool {
        let rival = self.simplex_guess.max(simplex_steps);
        loop {
            let ledger = &self.prices.ledger;
            let (steps, unsettled) = (ledger.steps - self.start, ledger.unsettled.len());
            if self.order.left == 0 && unsettled == 0 && ledger.checked_edges == self.costs.len() {
                return true;
            }
            let now = Progress { steps, sent: self.order.sent, unsettled };
            if (unsettled > 0) != (self.milestones[1].unsettled > 0) {
                // A repair has begun or ended, so the pace until now says nothing of what is left.
                self.milestones = [now; 2];
            } else if steps >= 2 * self.milestones[1].steps {
                self.milestones = [self.milestones[1], now];
            }
            // Among ties, a maximum flow may be about to do all the rest.
            let is_ahead = self.order.tied_steps > 0 || self.paths_end_within(rival, now);
            let share = if is_ahead { rival } else { rival / SHARE_BEHIND };
            if steps + 2 * (self.costs.len() - ledger.known_edges) as u64 > share {
                return false;
            } else if !self.prices.advances(self.network, self.costs, self.order) {
                return true;
            }
        }
    }

    /// Whether they need no more steps than these, at their recent pace.
    fn paths_end_within(&self, steps: u64, now: Progress) -> bool {
        let then = self.milestones[0];
        let (left, done, spent) = if now.steps == 0 {
            // At worst, each unit takes a whole search.
            (self.order.left, 1, self.network.size())
        } else if now.unsettled > 0 {
            let settled = (then.unsettled - now.unsettled) as u64;
            (now.unsettled as u64, settled + 1, now.steps - then.steps)
        } else {
            (self.order.left, now.sent - then.sent, now.steps - then.steps)
        };
        u128::from(left) * u128::from(spent) <= u128::from(steps) * u128::from(done)
    }

    /// A maximum flow finds any flow of the right size, and the simplex makes that the cheapest.
    fn run_simplex(&mut self) {
        let (mut any, mut engines) = (self.network.clone(), Engines::default());
        self.order.left = engines.flow_up_to(&mut any, self.order.ends, self.order.left, true);
        let mut steps = 0;
        if !self.paths_finish(steps) {
            // Another flow of this size differs by cycles, so only an edge on one can change.
            let parts = any.components();
            let may_change = |edge: &Priced| parts[edge.from as usize] == parts[edge.to as usize];
            let mut edges = priced(any, self.costs);
            let mut is_overtaken = |pivot_steps| {
                steps = pivot_steps / PIVOT_STEPS_PER_STEP;
                self.paths_finish(steps)
            };
            if let Some(potentials) =
                simplex::make_cheapest(parts.len(), &mut edges, &may_change, &mut is_overtaken)
            {
                self.adopt(&edges, potentials, &parts);
            }
        }
        self.prices.ledger.steps += engines.steps + steps;
    }

    /// Takes the simplex's flow, and its potentials, which hold only within each part.
    fn adopt(&mut self, edges: &[Priced], potentials: Vec<i128>, parts: &[u32]) {
        for (id, &Priced { capacity, flow, cost, .. }) in edges.iter().enumerate() {
            let place = self.network.places[id];
            let old = capacity - self.network.arcs[place as usize].residual;
            if flow != old {
                self.network.set_rooms(place, [capacity - flow, flow]);
                let sign = if flow > old { 1 } else { -1 };
                self.order.cost.add(flow.abs_diff(old), sign * i128::from(cost));
            }
        }
        self.order.sent += std::mem::take(&mut self.order.left);
        // Between parts, every arc with room leads to a later one. This gap outweighs its cost.
        let gap = 4 * beyond_any_path(parts.len(), dearest(self.costs.iter().copied()));
        let apart = |(potential, &part)| potential - gap * i128::from(part);
        self.prices.set_wide(potentials.into_iter().zip(parts).map(apart).collect());
        self.prices.ledger.checked_edges = edges.len();
        self.prices.ledger.unsettled.clear();
    }
}

fn priced(network: Residual, costs: &[i64]) -> Vec<Priced> {
    let edge = |(&place, &cost): (&u32, &i64)| {
        let Pair { from, to, rooms: [room, flow] } = network.pair_at(place);
        Priced { from: from as u32, to: to as u32, capacity: room + flow, flow, cost }
    };
    network.places.iter().zip(costs).map(edge).collect()
}
