//! Network simplex, as in Ahuja, Magnanti and Orlin, "Network Flows", chapter 11.
//!
//! ```text
//! keep a spanning tree, and potentials that give each of its arcs a reduced cost of 0
//! while some residual arc has a negative reduced cost:
//!     with the tree it closes a cycle of that cost: send as much round as fits
//!     an arc of the cycle is now full, and the new arc takes its place in the tree
//! ```
//!
//! Often nothing fits. The loop still ends, because every node can always send some flow up to the
//! root (Cunningham, 1976). That stays true if the arc that leaves is the last full one on the way
//! round from the cycle's highest node.

use super::arcs::{Arcs, Cost, Entry};
use super::tree::Tree;

/// Returns potentials under which no residual arc has a negative reduced cost.
pub fn fill_negative_cycles<C: Cost>(arcs: &mut Arcs<C>, nodes: usize) -> Vec<C> {
    let real = arcs.entries.len();
    // Every node starts on an extra root by this one arc. Nothing can leave the root, so it stays empty.
    arcs.entries.push(Entry { tails: [0, 0], residuals: [1, 0], cost: 0.into() });
    let mut tree = Tree::star(nodes, 2 * real);
    let mut potentials = vec![C::from(0); nodes];
    let square_root = (1..).find(|root| root * root >= real).unwrap_or(1);
    let mut search = BlockSearch { next: 0, block: square_root };
    while let Some(arc) = search.next_arc(&arcs.entries[..real], &potentials) {
        pivot(arc, arcs, &mut tree, &mut potentials);
    }
    arcs.entries.pop();
    potentials
}

/// Goes round the entries a block at a time, and takes the best arc of the first block with any.
struct BlockSearch {
    next: usize,
    block: usize,
}

impl BlockSearch {
    fn next_arc<C: Cost>(&mut self, entries: &[Entry<C>], potentials: &[C]) -> Option<usize> {
        let zero = C::from(0);
        let mut seen = 0;
        while seen < entries.len() {
            let start = self.next;
            let block = &entries[start..entries.len().min(start + self.block)];
            self.next = (start + block.len()) % entries.len();
            seen += block.len();
            let mut best = None;
            let mut best_cost = zero;
            for (index, &Entry { tails: [from, to], residuals, cost }) in (start..).zip(block) {
                let forwards = cost + potentials[from as usize] - potentials[to as usize];
                let is_backwards = forwards > zero;
                let cost = forwards.min(-forwards);
                // One rare branch is quicker than two that are coin tosses.
                if (cost < best_cost) & (residuals[usize::from(is_backwards)] > 0) {
                    best = Some(2 * index + usize::from(is_backwards));
                    best_cost = cost;
                }
            }
            if best.is_some() {
                return best;
            }
        }
        None
    }
}

/// The cycle runs down the tree to the tail of `entering`, along it, and up from its head.
fn pivot<C: Cost>(entering: usize, arcs: &mut Arcs<C>, tree: &mut Tree, potentials: &mut [C]) {
    let [tail, head] = [arcs.tail(entering), arcs.head(entering)];
    // On each side, the least residual capacity and the node under the last arc that has it.
    let mut tightest_down = (u64::MAX, None);
    let mut tightest_up = (u64::MAX, None);
    let [mut down, mut up] = [tail, head];
    while down != up {
        if tree.depth(down) > tree.depth(up) {
            let residual = arcs.residual(tree.arc_up(down) ^ 1);
            if residual < tightest_down.0 {
                tightest_down = (residual, Some(down));
            }
            down = tree.parent(down);
        } else {
            let residual = arcs.residual(tree.arc_up(up));
            if residual <= tightest_up.0 {
                tightest_up = (residual, Some(up));
            }
            up = tree.parent(up);
        }
    }

    let highest = up;
    let own_residual = arcs.residual(entering);
    let amount = own_residual.min(tightest_down.0).min(tightest_up.0);
    if amount > 0 {
        arcs.send(entering, amount);
        for (mut node, direction) in [(tail, 1), (head, 0)] {
            while node != highest {
                arcs.send(tree.arc_up(node) ^ direction, amount);
                node = tree.parent(node);
            }
        }
    }

    let (top, arc_up) = match (tightest_up, tightest_down) {
        ((residual, Some(top)), _) if residual == amount => (top, entering ^ 1),
        (_, (_, Some(top))) if amount < own_residual => (top, entering),
        _ => return,
    };
    let shift = arcs.reduced_cost(arc_up, potentials);
    let shift_potential = |node: usize| potentials[node] = potentials[node] - shift;
    tree.rehang(top, arcs.tail(arc_up), arcs.head(arc_up), arc_up, shift_potential);
}
