//! The judge's graphs, small trees with polygons, folded up without a search.
//!
//! Splicing out every node of degree 2 turns a path into one long link and a polygon into a
//! loop, worth its length's parity. A tree is left, and its leaves are folded into their
//! neighbours. Both steps are valid in any graph, so the value is exact whenever they leave
//! the ground bare. A node stores only the sum of its links, which is all that is needed of a
//! leaf, and one link on its own, which tells apart the two of a node of degree 2.
//!
//! ```text
//!   3---4
//!    \ /      splice 3      4      splice 4    (odd loop)     fold 2
//!     2       -------->    ( )     -------->       2          ------>    1, worth 1 + 1
//!     |                     2                      |
//!     1                     |                      1
//!                           1
//! ```

use super::degrees::{leaves_and_path_nodes, pop_node, NodeSet, GROUP};
use super::links::{Link, Links};
use super::GROUND;

/// The most that a `Link` has room for.
const MAX_NODES: u8 = 127;
const MAX_EDGES: usize = 255;

/// An entry for every byte, so that no bounds are checked.
struct ByNode<T>([T; 256]);

impl<T> std::ops::Index<u8> for ByNode<T> {
    type Output = T;

    fn index(&self, node: u8) -> &T {
        &self.0[usize::from(node)]
    }
}

impl<T> std::ops::IndexMut<u8> for ByNode<T> {
    fn index_mut(&mut self, node: u8) -> &mut T {
        &mut self.0[usize::from(node)]
    }
}

/// One graph on its way to being folded.
pub struct Folder {
    nodes: u8,
    links: ByNode<Links>,
    one_link: ByNode<Link>,
    /// The value of the loops and leaves that have been folded in.
    value: ByNode<u8>,
    loops: ByNode<Link>,
    leaves: ByNode<u8>,
}

impl Default for Folder {
    fn default() -> Self {
        Self {
            nodes: 1,
            links: ByNode([Links::NONE; 256]),
            one_link: ByNode([Link::default(); 256]),
            value: ByNode([0; 256]),
            loops: ByNode([Link::default(); 256]),
            leaves: ByNode([0; 256]),
        }
    }
}

pub fn fits(nodes: u8, ends: &[u8]) -> bool {
    nodes <= MAX_NODES && ends.len() <= 2 * MAX_EDGES
}

/// Folds two loaded graphs side by side, so that one has work while the other waits for memory.
#[inline(never)]
pub fn fold_both([first, second]: &mut [Folder; 2]) {
    let ([first_leaves, first_paths], [second_leaves, second_paths]) =
        (first.sort_nodes(), second.sort_nodes());
    let mut loops = [0; 2];
    for word in 0..2 {
        let mut rest = [first_paths[word], second_paths[word]];
        while rest[0] != 0 && rest[1] != 0 {
            first.splice(pop_node(&mut rest[0], word), &mut loops[0]);
            second.splice(pop_node(&mut rest[1], word), &mut loops[1]);
        }
        let (longer, side) = if rest[0] != 0 { (&mut *first, 0) } else { (&mut *second, 1) };
        let (mut rest, mut count) = (rest[side], if side == 0 { loops[0] } else { loops[1] });
        while rest != 0 {
            longer.splice(pop_node(&mut rest, word), &mut count);
        }
        loops = if side == 0 { [count, loops[1]] } else { [loops[0], count] };
    }

    // Each graph's `leaves[next..end]` holds the nodes that have one link left.
    let mut ends =
        [first.find_leaves(loops[0], first_leaves), second.find_leaves(loops[1], second_leaves)];
    let mut next = 0;
    while next != ends[0] && next != ends[1] {
        first.fold_leaf(next, &mut ends[0]);
        second.fold_leaf(next, &mut ends[1]);
        next += 1;
    }
    let (longer, mut end) = if next != ends[0] { (first, ends[0]) } else { (second, ends[1]) };
    while next != end {
        longer.fold_leaf(next, &mut end);
        next += 1;
    }
}

impl Folder {
    /// Starts on a graph that `fits`.
    #[inline(never)]
    pub fn load(&mut self, nodes: u8, ends: &[u8]) {
        self.nodes = nodes;
        let slots = self.slots();
        self.links.0[..slots].fill(Links::NONE);
        self.value.0[..slots].fill(0);
        self.links[GROUND as u8] = Links::BARE_GROUND;
        // Four edges a turn spend less on counting.
        let fours = ends.chunks_exact(8);
        fours.remainder().chunks_exact(2).for_each(|edge| self.add_edge(edge));
        fours.for_each(|four| four.chunks_exact(2).for_each(|edge| self.add_edge(edge)));
    }

    /// The value after `fold_both`, or `None` if the graph has a cycle that does not fold.
    pub fn grundy_value(&self) -> Option<u32> {
        let ground = GROUND as u8;
        (self.links[ground] == Links::BARE_GROUND).then(|| self.value[ground].into())
    }

    /// Nodes are cleared and tested in whole groups.
    fn slots(&self) -> usize {
        (usize::from(self.nodes & MAX_NODES) / GROUP + 1) * GROUP
    }

    #[inline(always)]
    fn add_edge(&mut self, edge: &[u8]) {
        for (node, other) in [(edge[0], edge[1]), (edge[1], edge[0])] {
            self.one_link[node] = Link::edge_to(other);
            self.links[node] = self.links[node].with(Link::edge_to(other));
        }
    }

    #[inline(never)]
    fn sort_nodes(&self) -> [NodeSet; 2] {
        leaves_and_path_nodes(&self.links.0[..self.slots()])
    }

    /// Turns `a -- node -- b` into one link, which is added to the `loops` if `a` is `b`.
    ///
    /// The last node of a cycle that stands apart is its own `a` and `b`. That spoils only its
    /// own links, whose degree then goes from 0 to below it, and is never 1.
    #[inline(always)]
    fn splice(&mut self, node: u8, loop_count: &mut u8) {
        let to_a = self.one_link[node];
        let to_b = self.links[node].other_link(to_a);
        let (a, b) = (to_a.far_end(), to_b.far_end());
        self.links[a] = self.links[a].extending(node, to_b);
        self.links[b] = self.links[b].extending(node, to_a);
        self.one_link[a] = to_b.after(to_a);
        self.one_link[b] = to_a.after(to_b);
        // Storing every link and counting only the loops avoids a branch that is a coin toss.
        self.loops[*loop_count] = to_a.after(to_b);
        *loop_count += u8::from(a == b);
    }

    /// Turns the loops into values. Lists the `leaves`, with those that this makes, and counts them.
    #[inline(never)]
    fn find_leaves(&mut self, loop_count: u8, leaves: NodeSet) -> u8 {
        let mut count = 0;
        for (word, mut rest) in leaves.into_iter().enumerate() {
            while rest != 0 {
                self.leaves[count] = pop_node(&mut rest, word);
                count += 1;
            }
        }
        for index in 0..loop_count {
            let (link, node) = (self.loops[index], self.loops[index].far_end());
            self.links[node] = self.links[node].without(link).without(link);
            self.value[node] ^= link.length() % 2;
            self.leaves[count] = node;
            count += u8::from(self.links[node].degree() == 1);
        }
        count
    }

    /// Folds `leaves[index]` into its neighbour, and lists that if it becomes a leaf.
    #[inline(always)]
    fn fold_leaf(&mut self, index: u8, leaf_count: &mut u8) {
        let leaf = self.leaves[index];
        // The last node of a tree that stands apart has lost its stem.
        if self.links[leaf] == Links::NONE {
            return;
        }
        let stem = self.links[leaf].only_link();
        let parent = stem.far_end();
        self.value[parent] ^= self.value[leaf].wrapping_add(stem.length());
        self.links[parent] = self.links[parent].without(stem.ending_at(leaf));
        self.leaves[*leaf_count] = parent;
        *leaf_count += u8::from(self.links[parent].degree() == 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::Graph;

    fn folded(nodes: u8, ends: &[u8]) -> Option<u32> {
        assert!(fits(nodes, ends));
        let mut folders: [Folder; 2] = Default::default();
        folders.iter_mut().for_each(|folder| folder.load(nodes, ends));
        fold_both(&mut folders);
        assert_eq!(folders[0].grundy_value(), folders[1].grundy_value());
        folders[0].grundy_value()
    }

    #[test]
    fn the_pictured_graph_folds_but_crossing_cycles_do_not() {
        assert_eq!(folded(4, &[1, 2, 2, 3, 3, 4, 4, 2]), Some(2));
        assert_eq!(folded(2, &[1, 2, 1, 2, 1, 2]), None);
    }

    #[test]
    fn a_cycle_that_stands_apart_changes_nothing() {
        for last in 3..=MAX_NODES {
            let cycle = (3..last).flat_map(|node| [node, node + 1]).chain([last, 3]);
            assert_eq!(folded(last, &Vec::from_iter(cycle.chain([1, 2]))), Some(1));
        }
    }

    #[test]
    fn every_graph_in_the_statement_takes_this_path() {
        let kit = testkit::kit("christmas-game").unwrap();
        for (family, _) in kit.families() {
            let text = kit.generate(family, 1, 100).unwrap();
            let input = &mut fastio::Scanner::new(text.as_bytes());
            for _ in 0..crate::input::read_graph_count(input).unwrap() {
                let value = match crate::input::read_graph(input, &mut Vec::new()).unwrap() {
                    Graph::Small { nodes, ends } => folded(nodes, ends),
                    Graph::Large { .. } => None,
                };
                assert!(value.is_some(), "{family}");
            }
        }
    }

    #[test]
    fn the_judges_largest_degree_takes_this_path() {
        let ends: Vec<u8> = (2..=99).flat_map(|node| [1, node, 1, node]).collect();
        assert_eq!(folded(99, &ends), Some(0));
    }
}
