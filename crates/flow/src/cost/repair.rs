//! Makes the potentials hold for new edges, and fills the saving cycles that those close.
//!
//! An arc is *unsound* if it has room and a negative reduced cost. A search makes no arc so, but a
//! new edge may be. All those at one node are repaired together, so their order does not matter.
//!
//! ```text
//! for each node that has only new edges, upstream ones first:
//!     lower its potential until no arc into it is unsound
//! for each unsound edge, list the end that has more new edges
//! if that lists very many, lower every end in the same way, and begin again with all edges as new
//! for each listed node, upstream ones first:
//!     until some potential makes all its arcs sound:
//!         raise its potential until no arc out of it is unsound
//!         search from it, as far as the worst arc into it can save
//!         if an arc into it is still unsound, fill the cycle that the worst one closes
//! ```
//!
//! That cycle is the cheapest through the node, so a new worker in an assignment needs only one.

use super::paths::Paths;
use crate::network::{Pair, Residual};
use crate::number::Number;
use std::cmp::Reverse;

/// The potentials that suit a node.
struct Window<N> {
    /// Below it, an arc out of the node is unsound.
    floor: N,
    /// Above it, the arc into the node at `entry` is.
    ceiling: N,
    entry: u32,
}

impl<N: Number> Paths<'_, N> {
    /// Lists an end of each unsound edge, among those from `first` on.
    pub fn list_unsettled(&mut self, first: usize) {
        if !self.network.places[first..].iter().any(|&place| self.has_unsound_arc(place)) {
            return;
        }
        let (nodes, copy) = self.new_edges_alone(first);
        let new = copy.as_ref().unwrap_or(self.network);
        let order = new.finishing_order();
        let weight = |end: usize| (new.lists[end].len(), Reverse(self.degree(nodes[end])));
        let weights: Vec<_> = (0..nodes.len()).map(weight).collect();
        self.ledger.steps += 2 * new.size();
        let upstream_first = order.iter().rev().map(|&end| end as usize);
        let has_only_new_edges = |&end: &usize| Reverse(weights[end].0) == weights[end].1;
        upstream_first.clone().filter(has_only_new_edges).for_each(|end| self.lower(nodes[end]));

        let new = copy.as_ref().unwrap_or(self.network);
        let mut is_listed = vec![false; nodes.len()];
        for (&place, &new_place) in self.network.places[first..].iter().zip(&new.places) {
            if self.has_unsound_arc(place) {
                let Pair { from, to, .. } = new.pair_at(new_place);
                is_listed[if weights[from] > weights[to] { from } else { to }] = true;
            }
        }
        let listed = order.iter().filter(|&&end| is_listed[end as usize]);
        self.ledger.unsettled.extend(listed.map(|&end| nodes[end as usize]));
        // The search of each may pass all the others, which would cost more than a look at the whole.
        if first > 0 && (self.ledger.unsettled.len() as u64).pow(2) > self.network.size() {
            self.ledger.unsettled.clear();
            upstream_first.for_each(|end| self.lower(nodes[end]));
            self.list_unsettled(0);
        }
    }

    /// Until no arc into it is unsound.
    fn lower(&mut self, node: usize) {
        self.set_potential(node, self.search.marks[node].potential.min(self.window(node).ceiling));
    }

    /// Their ends, and a network of them whose nodes are places in that list. If every edge is
    /// new, the whole network serves.
    fn new_edges_alone(&mut self, first: usize) -> (Vec<usize>, Option<Residual>) {
        let Self { network, ledger, .. } = self;
        if first == 0 {
            return ((0..network.lists.len()).collect(), None);
        }
        ledger.numbers.resize(network.lists.len(), 0);
        let mut nodes = Vec::new();
        let mut number_of = |node: usize| {
            if nodes.get(ledger.numbers[node]) != Some(&node) {
                ledger.numbers[node] = nodes.len();
                nodes.push(node);
            }
            ledger.numbers[node]
        };
        let renumbered = |&place: &u32| {
            let Pair { from, to, rooms } = network.pair_at(place);
            Pair { from: number_of(from), to: number_of(to), rooms }
        };
        let pairs: Vec<_> = network.places[first..].iter().map(renumbered).collect();
        let copy = Residual::new(nodes.len(), pairs.iter().copied());
        (nodes, Some(copy))
    }

    /// Whether the node needed no search, and now has no unsound arc.
    pub fn settles(&mut self, node: usize) -> bool {
        self.fill_saving_loops(node);
        self.ledger.steps += self.degree(node) as u64 + 1;
        let Window { floor, ceiling, entry } = self.window(node);
        let potential = self.search.marks[node].potential.max(floor);
        if floor <= ceiling {
            self.set_potential(node, potential.min(ceiling));
            return true;
        }
        self.set_potential(node, potential);
        // The tail of an arc that closes a cheaper cycle is nearer, so the search passes it.
        self.find_way([node, self.network.pair_at(entry).from], potential - ceiling);
        let entry = self.window(node).entry;
        if self.is_unsound(entry) {
            let Pair { from, rooms: [room, _], .. } = self.network.pair_at(entry);
            let amount = self.fill_way([node, from], room);
            self.send_along(entry, amount);
        }
        false
    }

    fn fill_saving_loops(&mut self, node: usize) {
        for place in self.network.lists[node].clone() {
            let arc = self.network.arcs[place as usize];
            if arc.to as usize == node && self.is_unsound(place) {
                self.send_along(place, arc.residual);
            }
        }
    }

    /// Of equally bad arcs into the node, `entry` is the first.
    fn window(&self, node: usize) -> Window<N> {
        let mut window = Window { floor: -N::GREATEST, ceiling: N::GREATEST, entry: 0 };
        for place in self.network.lists[node].clone() {
            let arc = &self.network.arcs[place as usize];
            if arc.to as usize == node {
                continue;
            }
            let tied =
                self.search.marks[arc.to as usize].potential - self.search.costs[place as usize];
            if arc.residual > 0 {
                window.floor = window.floor.max(tied);
            }
            if tied < window.ceiling && self.network.room_against(arc) > 0 {
                (window.ceiling, window.entry) = (tied, arc.reverse);
            }
        }
        window
    }

    fn is_unsound(&self, place: u32) -> bool {
        let Pair { from, to, rooms: [room, _] } = self.network.pair_at(place);
        room > 0 && self.search.rise([from, to]) > self.search.costs[place as usize]
    }

    fn has_unsound_arc(&self, place: u32) -> bool {
        self.is_unsound(place) || self.is_unsound(self.network.arcs[place as usize].reverse)
    }

    fn degree(&self, node: usize) -> usize {
        self.network.lists[node].len()
    }

    fn set_potential(&mut self, node: usize, potential: N) {
        self.search.marks[node].potential = potential;
        self.ledger.furthest = self.ledger.furthest.max(potential.into().abs());
    }

    fn send_along(&mut self, place: u32, amount: u64) {
        self.network.send(place as usize, amount);
        self.order.cost.add(amount, self.search.costs[place as usize].into());
    }
}
