//! From a good matching to a maximum one.
//!
//! Each phase starts with a breadth-first search along alternating paths. Usually it then flips
//! paths of every length, after Hopcroft and Karp (1973). Where a few such phases are not enough,
//! the paths are long and in each other's way, and push-relabel takes over for a while.

use super::{Graph, NONE};
use std::collections::VecDeque;
use std::ops::Range;

/// Two in three of these phases push. All later ones flip paths, which bounds their number.
const PUSHING_PHASES: Range<usize> = 3..100;
/// Such a phase ends once its depths are stale: after one push that does not go straight down for
/// every so many nodes that its search reached.
const NODES_PER_DETOUR: usize = 12;
/// Or after this many pushes for each of those nodes.
const PUSHES_PER_NODE: usize = 4;

/// Makes the matching a maximum one. Returns which nodes some maximum matching leaves out.
pub(super) fn augment(graph: &mut Graph) -> Vec<bool> {
    let nodes = graph.mates.len() as u32;
    let mut unmatched =
        [0..graph.left, graph.left..nodes].map(|side| graph.unmatched_with_edges(side));
    let mut search = Search {
        depth: vec![NONE; graph.mates.len()],
        reached: Vec::new(),
        ends: Vec::new(),
        found: Vec::new(),
        path: Vec::new(),
    };
    // The sides take turns. An unmatched node that a search from the other side misses is never on a
    // path again, so the later searches start from few nodes.
    let mut side = 0;
    for phase in 0.. {
        unmatched[side].retain(|&node| graph.mates[node as usize] == NONE);
        search.spread(graph, &unmatched[side]);
        side = 1 - side;
        unmatched[side].clone_from(&search.ends);
        if search.ends.is_empty() {
            break;
        } else if PUSHING_PHASES.contains(&phase) && phase % 3 != 2 {
            unmatched[side] = search.push(graph);
        } else {
            unmatched[side].iter().for_each(|&end| search.flip_path_from(graph, end));
        }
    }
    // Flipping an even path from an unmatched node frees its other end instead.
    search.spread(graph, &graph.unmatched_with_edges(0..nodes));
    let can_be_unmatched = |(&depth, &mate): (&u32, &u32)| (depth != NONE) | (mate == NONE);
    search.depth.iter().zip(&graph.mates).map(can_be_unmatched).collect()
}

impl Graph {
    /// A branch on each node would be a coin toss.
    fn unmatched_with_edges(&self, nodes: Range<u32>) -> Vec<u32> {
        let mut found = vec![0; nodes.len()];
        let mut count = 0;
        for node in nodes {
            found[count] = node;
            let has_edges = !self.neighbours.of(node).is_empty();
            count += usize::from((self.mates[node as usize] == NONE) & has_edges);
        }
        found.truncate(count);
        found
    }
}

struct Search {
    /// How many matched edges lie between a node and the nearest start on its side.
    depth: Vec<u32>,
    reached: Vec<u32>,
    /// The unmatched nodes found on the other side.
    ends: Vec<u32>,
    /// Where the edges of one level lead.
    found: Vec<u32>,
    /// The nodes of a path on the side of its end, each with its next neighbour to try.
    path: Vec<(u32, u32)>,
}

impl Search {
    /// Breadth-first search along alternating paths.
    fn spread(&mut self, graph: &Graph, starts: &[u32]) {
        for node in self.reached.drain(..).chain(self.ends.drain(..)) {
            self.depth[node as usize] = NONE;
        }
        self.reached.extend(starts);
        starts.iter().for_each(|&node| self.depth[node as usize] = 0);
        let mut level_start = 0;
        let mut depth = 0;
        while level_start < self.reached.len() {
            let level_end = self.reached.len();
            depth += 1;
            self.reach_next_level(graph, level_start, depth);
            level_start = level_end;
        }
    }

    /// Follows the edges of `reached[level_start..]`, and then the matched ones. Each step is a loop
    /// of its own, so that its cache misses overlap.
    #[inline(always)]
    fn reach_next_level(&mut self, graph: &Graph, level_start: usize, depth: u32) {
        self.found.clear();
        for &node in &self.reached[level_start..] {
            graph.neighbours.append_to(&mut self.found, node);
        }
        for node in &mut self.found {
            let mate = graph.mates[*node as usize];
            if mate != NONE {
                *node = mate;
            } else if self.depth[*node as usize] == NONE {
                self.depth[*node as usize] = depth;
                self.ends.push(*node);
            }
        }
        // A branch on whether a node is new would be a coin toss, so the others are blanked.
        for node in &mut self.found {
            let known_depth = &mut self.depth[*node as usize];
            *node = if *known_depth == NONE { *node } else { NONE };
            *known_depth = depth.min(*known_depth);
        }
        let mut count = 0;
        for index in 0..self.found.len() {
            let node = self.found[index];
            self.found[count] = node;
            count += usize::from(node != NONE);
        }
        self.reached.extend_from_slice(&self.found[..count]);
    }

    /// Each unmatched end takes its neighbour of least depth, whose old mate is then unmatched in
    /// its turn (Goldberg and Kennedy's double push). Returns those that are still waiting.
    ///
    /// A depth stays a lower bound on the way to a start. The node that is taken can now go on
    /// only by its new mate's next best neighbour.
    fn push(&mut self, graph: &mut Graph) -> Vec<u32> {
        // Each with the depth of the node that it has lost.
        let mut waiting: VecDeque<_> = self.ends.iter().map(|&end| (end, NONE)).collect();
        let mut detours = 0;
        for _ in 0..PUSHES_PER_NODE * self.reached.len() {
            if NODES_PER_DETOUR * detours > self.reached.len() {
                break;
            }
            let (node, lost_depth) = match waiting.pop_front() {
                Some(next) => next,
                None => break,
            };
            // With the depth above the node in one word, a minimum finds both without a branch.
            let [mut best, mut next_best] = [u64::MAX; 2];
            for &other in graph.neighbours.of(node) {
                let key = u64::from(self.depth[other as usize]) << 32 | u64::from(other);
                next_best = next_best.min(key.max(best));
                best = best.min(key);
            }
            let depth = (best >> 32) as u32;
            detours += usize::from(depth >= lost_depth);
            if depth == NONE {
                continue;
            }
            let taken = best as u32;
            self.depth[taken as usize] = ((next_best >> 32) as u32).saturating_add(1);
            graph.mates[node as usize] = taken;
            let old_mate = std::mem::replace(&mut graph.mates[taken as usize], node);
            if old_mate != NONE {
                graph.mates[old_mate as usize] = NONE;
                waiting.push_back((old_mate, depth));
            }
        }
        waiting.iter().map(|&(node, _)| node).collect()
    }

    /// Searches back from `end` to a start, using up the nodes that it tries.
    fn flip_path_from(&mut self, graph: &mut Graph, end: u32) {
        self.path.push((end, 0));
        let end_depth = self.depth[end as usize];
        while let Some(&(node, tried)) = self.path.last() {
            let wanted = end_depth - self.path.len() as u32;
            let untried = &graph.neighbours.of(node)[tried as usize..];
            self.path.pop();
            let skipped =
                match untried.iter().position(|&other| self.depth[other as usize] == wanted) {
                    Some(skipped) => skipped,
                    None => continue,
                };
            let other = untried[skipped];
            self.depth[other as usize] = NONE;
            self.path.push((node, tried + skipped as u32 + 1));
            if wanted > 0 {
                self.path.push((graph.mates[other as usize], 0));
                continue;
            }
            for (node, tried) in self.path.drain(..) {
                let mate = graph.neighbours.of(node)[tried as usize - 1];
                (graph.mates[node as usize], graph.mates[mate as usize]) = (mate, node);
            }
        }
    }
}
