//! Small graphs, folded up side by side without a search.
//!
//! Splicing out every node of degree 2 turns a path into one long link, and a polygon into a
//! loop, which is worth its length's parity. A tree is left, and its leaves are folded into their
//! neighbours. Every step is valid in any graph, so the value is exact whenever the ground ends
//! up bare, as it does on the judge's trees with polygons.
//!
//! ```text
//!   3---4
//!    \ /      splice 3      4      splice 4    (odd loop)     fold 2
//!     2       -------->    ( )     -------->       2          ------>    1, worth 1 + 1
//!     |                     2                      |
//!     1                     |                      1
//!                           1
//! ```
//!
//! The queues are filled node by node, so steps that follow each other belong to different graphs,
//! and the processor need not finish one before it starts the next.

use super::links::Links;
use super::slots::{BySlot, FourNodes, GRAPHS, NODES, SLOTS};
use super::GROUND;

/// The ground starts with these, so that it is never spliced out or folded.
const ANCHORS: Links = Links::anchors(3);

#[derive(Clone, Copy)]
struct Node {
    /// The sum of its links, which is all that is needed of a leaf.
    links: Links,
    /// Any one of them, which tells apart the two of a node of degree 2.
    one_link: Links,
}

const BARE: Node = Node { links: Links::NONE, one_link: Links::NONE };

pub struct Batch {
    nodes: BySlot<Node>,
    /// The worth of what has been folded into a node.
    values: BySlot<u8>,
    /// Queues of slots: nodes of degree 2, and nodes of degree 1.
    path_nodes: BySlot<u16>,
    leaves: BySlot<u16>,
    loops: BySlot<Links>,
    graphs: usize,
    most_nodes: usize,
}

impl Default for Batch {
    fn default() -> Self {
        Self {
            nodes: BySlot([BARE; SLOTS + NODES]),
            values: BySlot([0; SLOTS + NODES]),
            path_nodes: BySlot([0; SLOTS + NODES]),
            leaves: BySlot([0; SLOTS + NODES]),
            loops: BySlot([Links::NONE; SLOTS + NODES]),
            graphs: 0,
            most_nodes: 0,
        }
    }
}

impl Batch {
    pub fn can_hold(nodes: u8, ends: &[u8]) -> bool {
        (1..NODES).contains(&usize::from(nodes)) && ends.len() <= 2 * Links::MOST_EDGES
    }

    pub fn graphs(&self) -> usize {
        self.graphs
    }

    /// Each two bytes of `ends` are an edge.
    #[inline(never)]
    pub fn add(&mut self, nodes: u8, ends: &[u8]) {
        let first_slot = self.graphs % GRAPHS * NODES;
        self.graphs += 1;
        self.most_nodes = self.most_nodes.max(nodes.into());
        // Any byte is in bounds here.
        let nodes = &mut self.nodes.0[first_slot..][..256];
        nodes[GROUND].links = ANCHORS;
        let mut link = |edge: &[u8]| {
            for (from, to) in [(edge[0], edge[1]), (edge[1], edge[0])] {
                let node = &mut nodes[usize::from(from)];
                node.one_link = Links::edge_to(first_slot + usize::from(to));
                node.links += node.one_link;
            }
        };
        let fours = ends.chunks_exact(8);
        fours.remainder().chunks_exact(2).for_each(&mut link);
        for four in fours {
            link(&four[..2]);
            link(&four[2..4]);
            link(&four[4..6]);
            link(&four[6..]);
        }
    }

    #[inline(never)]
    pub fn fold(&mut self) {
        let (path_nodes, leaves) = self.queue_nodes();
        let loops = self.splice(path_nodes);
        let leaves = self.remove_loops(loops, leaves);
        self.fold_leaves(leaves);
    }

    /// After `fold`. `None` if the graph is no tree with polygons.
    pub fn grundy_value(&self, graph: usize) -> Option<u32> {
        let ground = graph * NODES + GROUND;
        (self.nodes[ground].links == ANCHORS).then(|| self.values[ground].into())
    }

    pub fn clear(&mut self) {
        for graph in 0..self.graphs {
            self.nodes.0[graph * NODES..][..self.most_nodes + 1].fill(BARE);
        }
        self.values.0[..self.graphs * NODES].fill(0);
        self.graphs = 0;
        self.most_nodes = 0;
    }

    // Each queue below is always written to, and grows only if it should. A branch would be a
    // coin toss. Each method returns the lengths of the queues that it fills.

    fn queue_nodes(&mut self) -> (usize, usize) {
        /// By degree: bit 0 for a path node, and bit 4 for a leaf. So four graphs' make two sets.
        static MARKS: [u8; Links::COUNTS] = {
            let mut marks = [0; Links::COUNTS];
            marks[2] = 1;
            marks[1] = 1 << 4;
            marks
        };
        let mut path_nodes = 0;
        let mut leaves = 0;
        let fours = self.nodes.0[..SLOTS].chunks_exact(4 * NODES).take((self.graphs + 3) / 4);
        for node in GROUND + 1..(self.most_nodes + 1).min(NODES) {
            let mut nodes = FourNodes::of_first_graphs(node);
            for four in fours.clone() {
                let degree = |graph: usize| four[graph * NODES + node].links.count() as usize;
                let sets: usize =
                    (0..4).map(|graph| usize::from(MARKS[degree(graph)]) << graph).sum();
                path_nodes += nodes.append(sets, &mut self.path_nodes, path_nodes);
                leaves += nodes.append(sets >> 4, &mut self.leaves, leaves);
                nodes = nodes.of_next_graphs();
            }
        }
        (path_nodes, leaves)
    }

    fn splice(&mut self, path_nodes: usize) -> usize {
        let mut loops = 0;
        for &node in &self.path_nodes.0[..path_nodes] {
            let node = usize::from(node);
            let Node { links: both, one_link: to_a } = self.nodes[node];
            let to_b = both - to_a;
            let [a, b] = [to_a.end(), to_b.end()];
            let a_to_b = both.joined_from(a);
            let b_to_a = both.joined_from(b);
            // Each link to `node` grows by the other one, and takes its end.
            self.nodes[a].links += to_b.joined_from(node);
            self.nodes[b].links += to_a.joined_from(node);
            self.nodes[a].one_link = a_to_b;
            self.nodes[b].one_link = b_to_a;
            self.loops[loops] = a_to_b;
            loops += usize::from(a == b);
        }
        loops
    }

    fn remove_loops(&mut self, loops: usize, mut leaves: usize) -> usize {
        for &link in &self.loops.0[..loops] {
            let node = link.end();
            self.values[node] ^= link.length() % 2;
            self.nodes[node].links -= link + link;
            self.leaves[leaves] = node as u16;
            leaves += usize::from(self.nodes[node].links.count() == 1);
        }
        leaves
    }

    /// The last leaf of a part that is off the ground has no link left. It folds into slot 0,
    /// which is no node's.
    fn fold_leaves(&mut self, mut leaves: usize) {
        let mut next = 0;
        while next < leaves {
            // Unless it wraps here, GCC at 32 bits saves two bytes and reloads four, which stalls.
            let leaf = usize::from(self.leaves[next]) % SLOTS;
            next += 1;
            let link = self.nodes[leaf].links;
            let parent = link.end();
            self.values[parent] ^= self.values[leaf].wrapping_add(link.length());
            self.nodes[parent].links -= link.with_end(leaf);
            self.leaves[leaves] = parent as u16;
            leaves += usize::from(self.nodes[parent].links.count() == 1);
        }
    }
}
