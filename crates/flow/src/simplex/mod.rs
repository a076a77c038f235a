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

use std::ops::{Add, Neg, Sub};
use tree::Tree;

/// `i64`, or `i128` where the costs or the flows are huge.
pub trait Number:
    Copy
    + Default
    + Ord
    + From<i64>
    + Into<i128>
    + TryFrom<i128>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Neg<Output = Self>
{
}

impl Number for i64 {}
impl Number for i128 {}

/// A few numbers below this can be added in an `i64`.
pub const SMALL: i128 = 1 << 59;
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
    potentials: Vec<N>,
}

/// An edge with a cost for each unit.
#[derive(Clone, Copy, Debug)]
pub struct Priced {
    pub from: u32,
    pub to: u32,
    pub capacity: u64,
    pub flow: u64,
    pub cost: i64,
}

/// More than any path can cost or save.
pub fn beyond_any_path(nodes: usize, edges: &[Priced]) -> i128 {
    let dearest = edges.iter().map(|edge| edge.cost.unsigned_abs()).max().unwrap_or(0);
    (i128::from(dearest) + 1) * (nodes as i128 + 1)
}

/// Rounded up, and at least 1. A C file has no floats.
pub fn square_root(number: usize) -> usize {
    (1..).find(|root| root * root >= number).unwrap_or(1)
}

/// Gives the edges that `may_change` the cheapest flows that meet the supplies, if any do.
///
/// Under the potentials that it returns, no such arc with room has a negative reduced cost.
pub fn solve(
    supplies: &[i128],
    edges: &mut [Priced],
    may_change: &dyn Fn(&Priced) -> bool,
) -> Option<Vec<i128>> {
    // Some best flow is made of paths from the supplies, and cycles that each have a negative edge.
    let negative = edges.iter().filter(|edge| edge.cost < 0);
    let in_cycles: i128 = negative.map(|edge| i128::from(edge.capacity)).sum();
    let endless = supplies.iter().map(|supply| supply.abs()).sum::<i128>() + in_cycles + 1;
    let too_dear = beyond_any_path(supplies.len(), edges);
    let is_free = |&id: &u32| edges[id as usize].capacity > 0 && may_change(&edges[id as usize]);
    let ids: Vec<u32> = (0..edges.len() as u32).filter(is_free).collect();
    if endless.max(too_dear) < SMALL {
        Simplex::new(supplies, edges, ids, [endless as i64, too_dear as i64]).solve(edges)
    } else {
        Simplex::new(supplies, edges, ids, [endless, too_dear]).solve(edges)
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
                .collect(),
            tree: Tree::star(supplies, endless),
        };
        for &id in (0..PILES).flat_map(|pile| ids.iter().skip(pile).step_by(PILES)) {
            let Priced { from, to, capacity, cost, .. } = edges[id as usize];
            simplex.arcs.push(Arc { tail: from, head: to, cost: cost.into() });
            simplex.labels.push(2 * id);
            simplex.capacities.push(narrow(capacity.into()));
        }
        simplex
    }

    fn solve(mut self, edges: &mut [Priced]) -> Option<Vec<i128>> {
        let block = square_root(self.arcs.len()) * 3 / 2;
        let mut next = 0;
        while let Some(arc) = self.best_of_next_block(&mut next, block) {
            self.pivot(arc);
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
        for node in 0..self.potentials.len() {
            let link = self.tree.link(node);
            match self.arcs.get(link.arc as usize) {
                Some(arc) if arc.tail as usize == node => {
                    set_flow(link.arc as usize, link.room_down)
                }
                Some(_) => set_flow(link.arc as usize, link.room_up),
                // It hangs from the root, and must neither send nor receive anything by that arc.
                None if link.room_down == N::default() => {}
                None => return None,
            }
        }
        Some(self.potentials.into_iter().map(N::into).collect())
    }

    /// Goes round the arcs a block at a time, and takes the best of the first block with any.
    fn best_of_next_block(&self, next: &mut usize, length: usize) -> Option<usize> {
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

/// `None` if it does not fit. A flow must be within 2⁶⁴ of 0, so that each product does.
pub fn total_cost(flows: impl Iterator<Item = i128>, edges: &[Priced]) -> Option<i128> {
    let mut total = 0_i128;
    let mut wraps = 0_i64;
    for term in flows.zip(edges).map(|(flow, edge)| flow * i128::from(edge.cost)) {
        let has_wrapped;
        (total, has_wrapped) = total.overflowing_add(term);
        wraps += i64::from(has_wrapped) * term.signum() as i64;
    }
    (wraps == 0).then_some(total)
}
