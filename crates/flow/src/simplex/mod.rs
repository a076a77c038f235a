//! Network simplex, as in Ahuja, Magnanti and Orlin, "Network Flows", chapter 11.
//!
//! ```text
//! send every supply to an extra root, and every demand from it, by arcs that are too dear to keep
//! keep a spanning tree, and potentials that give each of its arcs a reduced cost of 0
//! while some arc with room has a negative reduced cost:
//!     with the tree it closes a cycle of that cost: send as much round as fits
//!     an arc of the cycle is now full, and the new arc takes its place in the tree
//! ```
//!
//! An arc's reduced cost is its cost, plus its tail's potential, less its head's.

mod pivot;
mod tree;

use crate::number::{beyond_any_path, dearest, square_root, Number, SMALL};
use tree::Tree;

/// The edges are dealt into this many piles, so that a stretch of arcs is a fair sample.
const PILES: usize = 61;

/// An edge, in the direction in which it has room. Outside the tree it is empty or full, so that is
/// just one.
#[derive(Clone, Copy)]
struct Arc<N> {
    tail: u32,
    head: u32,
    cost: N,
}

struct Simplex<N> {
    arcs: Vec<Arc<N>>,
    /// For each arc, twice its edge's number, plus 1 if it runs against the edge.
    labels: Vec<u32>,
    capacities: Vec<N>,
    tree: Tree<N>,
    /// The root's is the last.
    potentials: Vec<N>,
    furthest_root: N,
    /// The work so far. A step is a look at an arc, or at a node of the tree.
    steps: u64,
}

/// An edge with a cost for each unit.
#[derive(Clone, Copy)]
pub struct Priced {
    pub from: u32,
    pub to: u32,
    pub capacity: u64,
    pub flow: u64,
    pub cost: i64,
}

/// Gives the edges that `may_change` the cheapest flows that keep every node's balance.
///
/// Under the potentials that it returns, no such arc with room has a negative reduced cost. They
/// differ by less than three times `beyond_any_path`. After each pivot `is_overtaken` is told the
/// steps so far, and may end it with `None`.
pub fn make_cheapest(
    nodes: usize,
    edges: &mut [Priced],
    may_change: &dyn Fn(&Priced) -> bool,
    is_overtaken: &mut dyn FnMut(u64) -> bool,
) -> Option<Vec<i128>> {
    let is_free = |&id: &u32| edges[id as usize].capacity > 0 && may_change(&edges[id as usize]);
    let ids: Vec<u32> = (0..edges.len() as u32).filter(is_free).collect();
    let mut supplies = vec![0; nodes];
    for edge in ids.iter().map(|&id| &edges[id as usize]).filter(|edge| edge.flow > 0) {
        supplies[edge.from as usize] += i128::from(edge.flow);
        supplies[edge.to as usize] -= i128::from(edge.flow);
    }
    // Some best flow is made of paths from the supplies, and cycles that each have a negative edge.
    let negative = edges.iter().filter(|edge| edge.cost < 0);
    let in_cycles: i128 = negative.map(|edge| i128::from(edge.capacity)).sum();
    let endless = supplies.iter().map(|supply| supply.abs()).sum::<i128>() + in_cycles + 1;
    let too_dear = beyond_any_path(nodes, dearest(edges.iter().map(|edge| edge.cost)));
    if endless.max(too_dear) < SMALL {
        let bounds = [endless as i64, too_dear as i64];
        Simplex::new(&supplies, edges, ids, bounds).solve(edges, is_overtaken)
    } else {
        Simplex::new(&supplies, edges, ids, [endless, too_dear]).solve(edges, is_overtaken)
    }
}

impl<N: Number> Simplex<N> {
    fn new(
        supplies: &[i128],
        edges: &[Priced],
        ids: Vec<u32>,
        [endless, too_dear]: [N; 2],
    ) -> Self {
        let zero = N::default();
        let narrow = |wide: i128| N::try_from(wide).unwrap_or(endless).min(endless);
        let supplies = supplies.iter().map(|&supply| narrow(supply));
        let mut simplex = Self {
            arcs: Vec::with_capacity(ids.len()),
            labels: Vec::with_capacity(ids.len()),
            capacities: Vec::with_capacity(ids.len()),
            potentials: supplies
                .clone()
                .map(|it| if it < zero { too_dear } else { zero })
                .chain([zero])
                .collect(),
            furthest_root: too_dear + too_dear + too_dear + too_dear,
            tree: Tree::star(supplies, endless),
            steps: 0,
        };
        for &id in (0..PILES).flat_map(|pile| ids.iter().skip(pile).step_by(PILES)) {
            let Priced { from, to, capacity, cost, .. } = edges[id as usize];
            simplex.arcs.push(Arc { tail: from, head: to, cost: cost.into() });
            simplex.labels.push(2 * id);
            simplex.capacities.push(narrow(capacity.into()));
        }
        simplex
    }

    fn solve(
        mut self,
        edges: &mut [Priced],
        is_overtaken: &mut dyn FnMut(u64) -> bool,
    ) -> Option<Vec<i128>> {
        let block = square_root(self.arcs.len()) * 3 / 2;
        let mut next = 0;
        while let Some(arc) = self.best_of_next_block(&mut next, block) {
            self.pivot(arc);
            if is_overtaken(self.steps) {
                return None;
            }
        }
        let mut set_flow = |arc: usize, backwards: N| {
            let flow = if self.labels[arc] % 2 == 0 {
                backwards
            } else {
                self.capacities[arc] - backwards
            };
            edges[self.labels[arc] as usize / 2].flow = flow.into() as u64;
        };
        (0..self.arcs.len()).for_each(|arc| set_flow(arc, N::default()));
        self.potentials.pop();
        for node in 0..self.potentials.len() {
            let link = self.tree.link(node);
            match self.arcs.get(link.arc as usize) {
                Some(arc) if arc.tail as usize == node => {
                    set_flow(link.arc as usize, link.room_down)
                }
                Some(_) => set_flow(link.arc as usize, link.room_up),
                // It hangs from the root. The supplies are those of a flow, so that arc is empty.
                None => {}
            }
        }
        Some(self.potentials.into_iter().map(N::into).collect())
    }

    /// Goes round the arcs a block at a time, and takes the best of the first block with any.
    fn best_of_next_block(&mut self, next: &mut usize, length: usize) -> Option<usize> {
        let mut seen = 0;
        while seen < self.arcs.len() {
            let block = &self.arcs[*next..self.arcs.len().min(*next + length)];
            let mut best = (N::default(), None);
            for (index, arc) in (*next..).zip(block) {
                let cost = self.reduced_cost(arc);
                if cost < best.0 {
                    best = (cost, Some(index));
                }
            }
            *next = (*next + block.len()) % self.arcs.len();
            seen += block.len();
            self.steps += block.len() as u64;
            if best.1.is_some() {
                return best.1;
            }
        }
        None
    }

    #[inline(always)]
    fn reduced_cost(&self, arc: &Arc<N>) -> N {
        arc.cost + self.potentials[arc.tail as usize] - self.potentials[arc.head as usize]
    }
}
