//! Successive shortest paths, by Dijkstra's algorithm with potentials (Edmonds and Karp, 1972).

use crate::network::{Arc, Residual};
use crate::simplex::{Number, Priced};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Bellman-Ford gives up after this many passes, since there may be a negative cycle.
const MOST_PASSES: usize = 4;

pub struct Paths<N> {
    pub network: Residual,
    /// By the arc's place.
    costs: Vec<N>,
    potentials: Vec<N>,
    /// Each node's distance in reduced costs, and the place of the arc that it is reached by.
    distances: Vec<N>,
    arrivals: Vec<u32>,
    unreached: N,
}

impl<N: Number> Paths<N> {
    /// `too_dear` is more than any path can cost or save.
    pub fn new(network: Residual, edges: &[Priced], too_dear: N) -> Self {
        let (zero, nodes) = (N::default(), network.lists.len());
        let mut costs = vec![zero; network.arcs.len()];
        for (&place, &Priced { cost, .. }) in network.places.iter().zip(edges) {
            costs[place as usize] = cost.into();
            costs[network.arcs[place as usize].reverse as usize] = -N::from(cost);
        }
        let unreached = (0..3).fold(too_dear, |sum, _| sum + sum);
        let (potentials, distances) = (vec![zero; nodes], vec![unreached; nodes]);
        Self { network, costs, potentials, distances, arrivals: vec![0; nodes], unreached }
    }

    pub fn set_potentials(&mut self, potentials: &[i128]) {
        self.potentials =
            potentials.iter().map(|&it| N::try_from(it).unwrap_or_default()).collect();
    }

    /// Looks for potentials under which no arc with room has a negative reduced cost. It finds them
    /// if no cost is negative, or if the arcs have no cycle.
    pub fn finds_potentials(&mut self) -> bool {
        let mut arcs = self.network.arcs.iter().zip(&self.costs);
        if arcs.all(|(arc, &cost)| arc.residual == 0 || cost >= N::default()) {
            return true;
        }
        let order = self.network.finishing_order();
        (0..MOST_PASSES).any(|_| {
            let mut is_settled = true;
            for &node in order.iter().rev() {
                for place in self.network.lists[node as usize].clone() {
                    let Arc { to, residual, .. } = self.network.arcs[place as usize];
                    let through = self.potentials[node as usize] + self.costs[place as usize];
                    if residual > 0 && through < self.potentials[to as usize] {
                        // Round a negative cycle it could fall without end.
                        self.potentials[to as usize] = through.max(-self.unreached);
                        is_settled = false;
                    }
                }
            }
            is_settled
        })
    }

    /// Sends up to `limit` along the cheapest path, and returns how much, and what a unit costs.
    pub fn fill_cheapest(&mut self, source: usize, sink: usize, limit: u64) -> Option<(u64, N)> {
        if limit == 0 || !self.reaches(source, sink) {
            return None;
        }
        let mut path = Vec::new();
        let mut node = sink;
        while node != source {
            let place = self.arrivals[node] as usize;
            path.push(place);
            node = self.network.arcs[self.network.arcs[place].reverse as usize].to as usize;
        }
        let amount =
            path.iter().map(|&place| self.network.arcs[place].residual).fold(limit, u64::min);
        path.iter().for_each(|&place| self.network.send(place, amount));
        Some((amount, self.potentials[sink] - self.potentials[source]))
    }

    /// If it does, the potentials change so that the path's arcs have a reduced cost of 0.
    fn reaches(&mut self, source: usize, sink: usize) -> bool {
        let Self { network, costs, potentials, distances, arrivals, unreached } = self;
        distances.fill(*unreached);
        distances[source] = N::default();
        let mut heap = BinaryHeap::from([Reverse((N::default(), source as u32))]);
        // Most nodes are as near as the last, and need not wait in the heap.
        let mut nearest = Vec::new();
        while let Some((distance, node)) = nearest.pop().or_else(|| Some(heap.pop()?.0)) {
            let node = node as usize;
            if node == sink {
                for (potential, &own) in potentials.iter_mut().zip(&*distances) {
                    *potential = *potential + own.min(distance);
                }
                return true;
            } else if distances[node] < distance {
                continue;
            }
            let list = network.lists[node].clone();
            let arcs = network.arcs_in(list.clone()).iter().zip(&costs[list.start as usize..]);
            for (place, (arc, &cost)) in list.zip(arcs).filter(|(_, (arc, _))| arc.residual > 0) {
                let head = arc.to as usize;
                let through = distance + cost + potentials[node] - potentials[head];
                if through < distances[head] {
                    (distances[head], arrivals[head]) = (through, place);
                    if through == distance {
                        nearest.push((through, arc.to));
                    } else {
                        heap.push(Reverse((through, arc.to)));
                    }
                }
            }
        }
        false
    }
}
