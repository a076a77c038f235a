//! Successive shortest paths, by Dijkstra's algorithm with potentials (Edmonds and Karp, 1972).

use super::arcs::{Arcs, Cost};
use crate::lists::Lists;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Fills the cheapest path until there is none, or `u64::MAX` units are sent. Returns how much
/// went at each cost, cheapest first. No residual arc may have a negative reduced cost.
pub fn fill_paths<C: Cost>(
    arcs: &mut Arcs<C>,
    potentials: Vec<C>,
    source: usize,
    sink: usize,
) -> Vec<(u64, C)> {
    let nodes = potentials.len();
    let by_tail = (0..2 * arcs.entries.len()).map(|arc| [arcs.tail(arc) as u32, arc as u32]);
    let leaving = Lists::new(nodes, by_tail);
    let mut search = Dijkstra { leaving, potentials, arrivals: vec![None; nodes] };
    let mut pieces: Vec<(u64, C)> = Vec::new();
    let mut room = u64::MAX;
    while room > 0 && search.reaches(arcs, source, sink) {
        let arc_into = |node: usize| {
            search.arrivals[node].filter(|_| node != source).map(|(_, arc)| arc as usize)
        };
        let path: Vec<_> =
            std::iter::successors(arc_into(sink), |&arc| arc_into(arcs.tail(arc))).collect();
        let amount = path.iter().map(|&arc| arcs.residual(arc)).fold(room, u64::min);
        path.iter().for_each(|&arc| arcs.send(arc, amount));
        room -= amount;
        let unit_cost = search.potentials[sink] - search.potentials[source];
        match pieces.last_mut() {
            Some((earlier, cost)) if *cost == unit_cost => *earlier += amount,
            _ => pieces.push((amount, unit_cost)),
        }
    }
    pieces
}

struct Dijkstra<C> {
    leaving: Lists,
    potentials: Vec<C>,
    /// Each node's distance in reduced costs, and the arc that it is reached by.
    arrivals: Vec<Option<(C, u32)>>,
}

impl<C: Cost> Dijkstra<C> {
    /// If it does, the potentials change so that the path's arcs have a reduced cost of 0.
    fn reaches(&mut self, arcs: &Arcs<C>, source: usize, sink: usize) -> bool {
        let zero = C::from(0);
        self.arrivals.fill(None);
        self.arrivals[source] = Some((zero, 0));
        let mut heap = BinaryHeap::from([Reverse((zero, source))]);
        // Most nodes are as near as the last, and need not wait in the heap.
        let mut nearest = Vec::new();
        let mut settled = Vec::new();
        while let Some((distance, node)) = nearest.pop().or_else(|| Some(heap.pop()?.0)) {
            if node == sink {
                for (own, node) in settled {
                    self.potentials[node] = self.potentials[node] + own - distance;
                }
                return true;
            } else if self.arrivals[node].map_or(false, |(best, _)| best < distance) {
                continue;
            }
            settled.push((distance, node));
            for &arc in
                self.leaving.of(node as u32).iter().filter(|&&arc| arcs.residual(arc as usize) > 0)
            {
                let head = arcs.head(arc as usize);
                let through = distance + arcs.reduced_cost(arc as usize, &self.potentials);
                if self.arrivals[head].map_or(true, |(best, _)| through < best) {
                    self.arrivals[head] = Some((through, arc));
                    if through == distance {
                        nearest.push((through, head));
                    } else {
                        heap.push(Reverse((through, head)));
                    }
                }
            }
        }
        false
    }
}
