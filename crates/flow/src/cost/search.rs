//! Dijkstra's algorithm with potentials (Edmonds and Karp, 1972), in time for what it reaches.
//!
//! An arc's reduced cost is its cost, plus its tail's potential, less its head's. The search leaves
//! out any arc for which that is negative, and makes it so for no other.

use crate::network::Residual;
use crate::number::Number;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// A node's way through the heap takes about as long as this many looks at an arc.
const STEPS_PER_HEAP_ENTRY: u64 = 32;

#[derive(Clone, Copy)]
pub struct Mark<N> {
    pub potential: N,
    /// Its distance in reduced costs, plus its potential, so that one comparison tests an arc.
    /// It is `GREATEST` until the node is reached.
    pub label: N,
}

#[derive(Clone, Default)]
pub struct Search<N: Ord> {
    /// By the arc's place.
    pub costs: Vec<N>,
    pub marks: Vec<Mark<N>>,
    /// The node and the place of the arc that each node was reached by.
    pub arrivals: Vec<[u32; 2]>,
    /// Whether ties are followed depth-first, which finds a path sooner, but a longer one.
    pub dives: bool,
    reached: Vec<u32>,
    heap: BinaryHeap<Reverse<(N, u32)>>,
    /// Nodes as near as the last, which need not wait in the heap.
    nearest: VecDeque<u32>,
    shortcuts: Vec<u32>,
}

impl<N: Number> Search<N> {
    /// New nodes get the potential 0.
    pub fn grow(&mut self, nodes: usize) {
        self.marks.resize(nodes, Mark { potential: N::default(), label: N::GREATEST });
        self.arrivals.resize(nodes, [0; 2]);
    }

    /// What a unit costs along arcs whose reduced cost is 0, such as those of the last path.
    #[inline]
    pub fn rise(&self, [from, to]: [usize; 2]) -> N {
        self.marks[to].potential - self.marks[from].potential
    }

    /// The next `run` also starts from `node`, at this distance.
    pub fn start(&mut self, node: usize, distance: N) {
        self.marks[node].label = self.marks[node].potential + distance;
        self.reached.push(node as u32);
        self.heap.push(Reverse((distance, node as u32)));
    }

    /// Returns the distance of `target`, or `radius` if it is no nearer.
    pub fn run(
        &mut self,
        network: &Residual,
        target: Option<usize>,
        mut radius: N,
        steps: &mut u64,
    ) -> N {
        let mut distance = -N::GREATEST;
        // Invariant: `radius` is at most the distance of the best way to the target so far.
        while let Some(node) = self.next_node(&mut distance, steps).filter(|_| distance < radius) {
            let Mark { potential, label } = self.marks[node];
            if label - potential < distance {
                continue;
            }
            *steps += network.lists[node].len() as u64 + 1;
            for index in 0..self.list_shortcuts(network, node) {
                let place = self.shortcuts[index];
                let to = network.arcs[place as usize].to;
                let head = &mut self.marks[to as usize];
                let offer = label + self.costs[place as usize];
                let through = offer - head.potential;
                if through < distance || through >= radius || offer >= head.label {
                    continue;
                }
                if head.label == N::GREATEST {
                    self.reached.push(to);
                }
                (head.label, self.arrivals[to as usize]) = (offer, [node as u32, place]);
                if Some(to as usize) == target {
                    radius = through;
                } else if through == distance {
                    self.nearest.push_back(to);
                } else {
                    self.heap.push(Reverse((through, to)));
                }
            }
        }
        self.heap.clear();
        self.nearest.clear();
        radius
    }

    /// Ends a run. Each node that is nearer than `distance` loses the difference from its potential,
    /// so the arcs of the ways to them have a reduced cost of 0.
    pub fn finish(&mut self, distance: N) {
        for node in self.reached.drain(..) {
            let Mark { potential, label } = &mut self.marks[node as usize];
            *potential = (*potential).min(std::mem::replace(label, N::GREATEST) - distance);
        }
    }

    #[inline(always)]
    fn next_node(&mut self, distance: &mut N, steps: &mut u64) -> Option<usize> {
        let tied = if self.dives { self.nearest.pop_back() } else { self.nearest.pop_front() };
        let node = tied.or_else(|| {
            let Reverse((next, node)) = self.heap.pop()?;
            (*distance, *steps) = (next, *steps + STEPS_PER_HEAP_ENTRY);
            Some(node)
        });
        node.map(|node| node as usize)
    }

    /// Lists the places of the arcs of `node` that have room and would lower a label, and returns
    /// their number. A branch on that would be a coin toss.
    #[inline(never)]
    fn list_shortcuts(&mut self, network: &Residual, node: usize) -> usize {
        let (list, marks) = (network.lists[node].clone(), &self.marks[..]);
        if self.shortcuts.len() < list.len() {
            self.shortcuts.resize(list.len(), 0);
        }
        let (shortcuts, label, mut count) = (&mut self.shortcuts[..], marks[node].label, 0);
        let arcs = network.arcs_of(node).iter().zip(&self.costs[list.start as usize..]);
        for (index, (arc, &cost)) in arcs.enumerate() {
            shortcuts[count] = list.start + index as u32;
            count +=
                usize::from((arc.residual > 0) & (label + cost < marks[arc.to as usize].label));
        }
        count
    }
}
