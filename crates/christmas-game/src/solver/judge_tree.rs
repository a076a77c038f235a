//! The judge's graphs, small trees with polygons, folded up without a search.
//!
//! Splicing out every node of degree 2 turns a path into one long link and a polygon into a
//! loop, worth its length's parity. A tree is left, and its leaves are folded into their
//! neighbours. Both steps are valid in any graph, so the value is exact whenever they leave
//! the ground bare. A node stores only the sum of its links, which is all that is needed of a
//! leaf, and one link on its own, which tells apart the two of a node of degree 2.

use super::{Graph, GROUND};

const MAX_NODES: u32 = 127;
const MAX_EDGES: usize = 255;
/// Any byte is a valid index, so no bounds are checked.
const SLOTS: usize = 256;

// A link is `far end + length * LENGTH + DEGREE`. Two links add up without a carry. More may
// carry into the degree, which then only has to read as more than 2.
const LENGTH: u32 = 1 << 8;
const DEGREE: u32 = 1 << 16;
/// Added to a node's sum for a loop of odd length.
const ODD_LOOP: u32 = 1 << 31;
/// The ground's sum starts here, so that it is never spliced or folded.
const BARE_GROUND: u32 = 3 * DEGREE;

fn far_end(link: u32) -> usize {
    link as usize % SLOTS
}

fn degree(sum: u32) -> u32 {
    sum % ODD_LOOP / DEGREE
}

pub struct Folder {
    sum: [u32; SLOTS],
    one_link: [u32; SLOTS],
    value: [u8; SLOTS],
}

impl Folder {
    pub fn new() -> Self {
        Self { sum: [0; SLOTS], one_link: [0; SLOTS], value: [0; SLOTS] }
    }

    /// `None` if the graph is too large, or has a cycle that does not fold.
    #[inline(never)]
    pub fn grundy_value(&mut self, graph: &Graph) -> Option<u32> {
        if graph.nodes > MAX_NODES || graph.edges.len() > MAX_EDGES {
            return None;
        }
        let slots = (graph.nodes as usize / 8 + 1) * 8;
        self.sum[..slots].fill(0);
        self.value[..slots].fill(0);
        self.sum[GROUND] = BARE_GROUND;
        for &[u, v] in &graph.edges {
            let (u, v) = (far_end(u), far_end(v));
            for (node, other) in [(u, v), (v, u)] {
                self.one_link[node] = other as u32 + LENGTH + DEGREE;
                self.sum[node] += self.one_link[node];
            }
        }
        for_each_bit(self.nodes_of_degree(2, slots), |node| self.splice(node));
        self.fold_leaves(slots);
        (self.sum[GROUND] % ODD_LOOP == BARE_GROUND).then(|| self.value_at(GROUND))
    }

    fn value_at(&self, node: usize) -> u32 {
        u32::from(self.value[node]) ^ (self.sum[node] / ODD_LOOP)
    }

    #[inline(always)]
    fn nodes_of_degree(&self, wanted: u32, slots: usize) -> [u64; 2] {
        let mut flags = [0; 128];
        for (flag, &sum) in flags.iter_mut().zip(&self.sum[..slots]) {
            *flag = u8::from(degree(sum) == wanted);
        }
        [gather_flags(&flags[..slots.min(64)]), gather_flags(&flags[64..slots.max(64)])]
    }

    #[inline(always)]
    fn splice(&mut self, node: usize) {
        let both = self.sum[node];
        // The last node of a cycle that stands apart has lost its links.
        if both % ODD_LOOP == 0 {
            return;
        }
        let (left, right) = (self.one_link[node], both - self.one_link[node]);
        let (a, b) = (far_end(left), far_end(right));
        let (to_a, to_b) = (both - DEGREE - b as u32, both - DEGREE - a as u32);
        let as_loop = (both / LENGTH).wrapping_mul(ODD_LOOP).wrapping_sub(2 * to_a);
        let if_loop = as_loop & u32::from(a != b).wrapping_sub(1);
        let here = node as u32 + DEGREE;
        self.sum[a] = self.sum[a].wrapping_add(right).wrapping_sub(here);
        self.sum[b] = self.sum[b].wrapping_add(left).wrapping_sub(here).wrapping_add(if_loop);
        self.one_link[a] = to_b;
        self.one_link[b] = to_a;
    }

    fn fold_leaves(&mut self, slots: usize) {
        let mut queue = [0; SLOTS];
        let (mut next, mut end) = (0_u8, 0_u8);
        for_each_bit(self.nodes_of_degree(1, slots), |leaf| {
            queue[usize::from(end)] = leaf as u8;
            end += 1;
        });
        while next != end {
            let leaf = usize::from(queue[usize::from(next)]);
            next += 1;
            let stem = self.sum[leaf] % ODD_LOOP;
            // The last node of a tree that stands apart has lost its stem.
            if stem == 0 {
                continue;
            }
            let parent = far_end(stem);
            self.value[parent] ^= (self.value_at(leaf) + stem / LENGTH) as u8;
            self.sum[parent] -= stem - parent as u32 + leaf as u32;
            queue[usize::from(end)] = parent as u8;
            end += u8::from(degree(self.sum[parent]) == 1);
        }
    }
}

/// Turns up to eight groups of eight bytes, each 0 or 1, into bits.
#[inline(always)]
fn gather_flags(flags: &[u8]) -> u64 {
    flags.chunks_exact(8).rev().fold(0, |bits, chunk| {
        let word = u64::from_le_bytes(chunk.try_into().unwrap_or_default());
        (bits << 8) | (word.wrapping_mul(0x0102_0408_1020_4080) >> 56)
    })
}

#[inline(always)]
fn for_each_bit(words: [u64; 2], mut visit: impl FnMut(usize)) {
    for (index, mut word) in words.into_iter().enumerate() {
        while word != 0 {
            visit(64 * index + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_become_bits_and_bits_become_places() {
        let mut flags = [0; 64];
        for place in [0, 7, 8, 30, 63] {
            flags[place] = 1;
        }
        let mut places = Vec::new();
        for_each_bit([gather_flags(&flags), 0b100], |place| places.push(place));
        assert_eq!(places, [0, 7, 8, 30, 63, 66]);
    }

    #[test]
    fn every_graph_in_the_statement_takes_this_path() {
        let kit = testkit::kit("christmas-game").unwrap();
        let (mut graph, mut folder) = (Graph::default(), Folder::new());
        for (family, _) in kit.families() {
            let text = kit.generate(family, 1, 100).unwrap();
            let input = &mut fastio::Scanner::new(text.as_bytes());
            for _ in 0..crate::input::read_graph_count(input).unwrap() {
                crate::input::read_graph(input, &mut graph).unwrap();
                assert!(folder.grundy_value(&graph).is_some(), "{family}");
            }
        }
    }

    #[test]
    fn the_judges_largest_degree_takes_this_path() {
        let edges = (2..=99).flat_map(|node| [[1, node]; 2]).collect();
        assert_eq!(Folder::new().grundy_value(&Graph { nodes: 99, edges }), Some(0));
    }
}
