//! Hochbaum's pseudoflow algorithm ("The pseudoflow algorithm", 2008), highest label first.
//!
//! The nodes form a forest, in which only roots have any excess. A node's label is at most its
//! distance from the drain, and at least its parent's label. To drain, take the highest such root:
//!
//! ```text
//! if a node of its tree with the same label has an arc with room to a lower node:
//!     hang the tree by that arc, and push the excess up to the new root
//!     where an arc is too narrow, the tree splits, and what did not fit stays at a new root
//! else: raise the labels of all those nodes
//! ```
//!
//! It is push-relabel that remembers its ways, so excess never sloshes a step at a time.

use super::forest::Forest;
use super::residual::{Arc, Residual};

const NONE: u32 = u32::MAX;
/// The label of a node that cannot reach the drain.
const CUT_OFF: u32 = u32::MAX;
/// Labels rise by 1 at a time and trees grow deep, which is slow where distances have grown a lot.
/// So after this many moves for each node, it starts afresh from exact labels.
const MOVES_PER_NODE: u64 = 16;
/// A fresh start looks at every arc, so it also waits for one move in this many arcs.
const ARCS_PER_MOVE: u64 = 4;
/// A node with many arcs looks at them all for each rise. A fresh start ends that too.
const LOOKS_PER_ARC: u64 = 24;

/// The nodes that have one label.
#[derive(Clone, Copy)]
struct Level {
    count: u32,
    /// A queue of its roots that have an excess.
    first: u32,
    last: u32,
}

const EMPTY: Level = Level { count: 0, first: NONE, last: NONE };

pub struct Pseudoflow<'a> {
    network: &'a mut Residual,
    excess: &'a mut [u64],
    forest: Forest,
    labels: Vec<u32>,
    /// How many of each node's arcs are known not to lead lower.
    tried: Vec<u32>,
    levels: Vec<Level>,
    next_in_queue: Vec<u32>,
    /// No root that waits has a higher label.
    highest: usize,
    /// Rises, and pushes along one arc.
    moves: u64,
    /// Looks at an arc or a child.
    looks: u64,
}

impl<'a> Pseudoflow<'a> {
    /// Nothing will pass through `closed`.
    pub fn new(
        network: &'a mut Residual,
        excess: &'a mut [u64],
        drain: usize,
        closed: Option<usize>,
    ) -> Self {
        let nodes = excess.len();
        let labels = exact_labels(network, excess, drain, closed);
        let furthest = labels.iter().copied().filter(|&label| label != CUT_OFF).max();
        let mut pseudoflow = Self {
            network,
            excess,
            forest: Forest::new(nodes),
            labels,
            tried: vec![0; nodes],
            levels: vec![EMPTY; furthest.unwrap_or(0) as usize + 1],
            next_in_queue: vec![0; nodes],
            highest: 0,
            moves: 0,
            looks: 0,
        };
        for node in 0..nodes {
            if pseudoflow.labels[node] != CUT_OFF {
                pseudoflow.levels[pseudoflow.labels[node] as usize].count += 1;
                if pseudoflow.excess[node] > 0 {
                    pseudoflow.enqueue(node);
                }
            }
        }
        pseudoflow
    }

    /// `false` if it stops to have the labels made exact again, or since `steps` has reached `end`.
    pub fn drains(mut self, steps: &mut u64, end: u64) -> bool {
        let most_moves = (self.labels.len() as u64 * MOVES_PER_NODE)
            .max(self.network.arcs.len() as u64 / ARCS_PER_MOVE);
        let most_looks = (end - *steps).min(LOOKS_PER_ARC * self.network.size());
        // Only the drain has the label 0, so what reaches it stays.
        while self.highest > 0 && self.moves <= most_moves && self.looks <= most_looks {
            let root = self.levels[self.highest].first;
            if root == NONE {
                self.highest -= 1;
                continue;
            }
            self.levels[self.highest].first = self.next_in_queue[root as usize];
            // There must be a level for a node to rise to.
            if self.levels.len() == self.highest + 1 {
                self.levels.push(EMPTY);
            }
            if self.levels[self.highest - 1].count == 0 {
                self.cut_off(root as usize);
            } else if let Some((node, place)) = self.find_way_down(root as usize) {
                self.forest.hang(node, place, &self.network.arcs);
                self.push_up(root as usize);
            } else {
                self.enqueue(root as usize);
            }
        }
        *steps += self.network.size() + self.moves + self.looks;
        self.highest == 0
    }

    #[inline(always)]
    fn enqueue(&mut self, root: usize) {
        let label = self.labels[root] as usize;
        let level = &mut self.levels[label];
        self.next_in_queue[root] = NONE;
        match level.first {
            NONE => level.first = root as u32,
            _ => self.next_in_queue[level.last as usize] = root as u32,
        }
        level.last = root as u32;
        self.highest = self.highest.max(label);
    }

    /// No node has the label just under this tree's, so no way leads down from it.
    fn cut_off(&mut self, root: usize) {
        let mut pending = vec![root];
        while let Some(node) = pending.pop() {
            self.levels[self.labels[node] as usize].count -= 1;
            self.labels[node] = CUT_OFF;
            pending.extend(self.forest.children(node));
        }
    }

    /// Searches the top of the tree, where the label is the root's, for an arc to a lower node.
    /// A node rises once neither it nor any child of its label has one.
    #[inline(always)]
    fn find_way_down(&mut self, root: usize) -> Option<(usize, u32)> {
        let label = self.labels[root];
        let mut node = root;
        loop {
            let list = self.network.lists[node].clone();
            let untried = self.network.arcs_in(list.start + self.tried[node]..list.end);
            let leads_down =
                |arc: &Arc| (self.labels[arc.to as usize] == label - 1) & (arc.residual > 0);
            if let Some(skipped) = untried.iter().position(leads_down) {
                self.tried[node] += skipped as u32;
                self.looks += skipped as u64 + 1;
                return Some((node, list.start + self.tried[node]));
            }
            self.looks += untried.len() as u64 + 1;
            self.tried[node] = list.len() as u32;
            let mut children = self.forest.children(node);
            node = loop {
                let mut seen = children.inspect(|_| self.looks += 1);
                if let Some(child) = seen.find(|&child| self.labels[child] == label) {
                    break child;
                }
                self.levels[label as usize].count -= 1;
                self.levels[label as usize + 1].count += 1;
                (self.labels[node], self.tried[node]) = (label + 1, 0);
                self.moves += 1;
                children = self.forest.later_siblings(node);
                node = self.forest.parent(node)?.0;
            };
        }
    }

    #[inline(always)]
    fn push_up(&mut self, mut node: usize) {
        let mut amount = std::mem::take(&mut self.excess[node]);
        while let Some((parent, place)) = self.forest.parent(node) {
            let room = self.network.arcs[place].residual;
            if room < amount {
                (self.excess[node], amount) = (amount - room, room);
                self.forest.detach(node);
                self.enqueue(node);
                if amount == 0 {
                    return;
                }
            }
            self.network.send(place, amount);
            self.moves += 1;
            node = parent;
        }
        if self.excess[node] == 0 {
            self.enqueue(node);
        }
        self.excess[node] += amount;
    }
}

/// Each node's distance from the drain, by breadth-first search.
///
/// A node that has enough excess to fill the arc by which it is found does so, and waits to be found
/// again. So the source, or any other node with many arcs, fills the nearest of them in one pass.
fn exact_labels(
    network: &mut Residual,
    excess: &mut [u64],
    drain: usize,
    closed: Option<usize>,
) -> Vec<u32> {
    let mut labels = vec![CUT_OFF; network.lists.len()];
    labels[drain] = 0;
    let mut reached = vec![drain as u32];
    let mut next = 0;
    while let Some(node) = reached.get(next).map(|&node| node as usize) {
        next += 1;
        for place in network.lists[node].clone() {
            let Arc { to, reverse, .. } = network.arcs[place as usize];
            let other = to as usize;
            if labels[other] != CUT_OFF {
                continue;
            }
            let room = network.arcs[reverse as usize].residual;
            if room > excess[other] && Some(other) != closed {
                labels[other] = labels[node] + 1;
                reached.push(to);
            } else if room > 0 && Some(other) != closed {
                network.send(reverse as usize, room);
                excess[other] -= room;
                excess[node] += room;
            }
        }
    }
    labels
}
