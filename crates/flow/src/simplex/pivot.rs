//! Sending flow round one cycle, and mending the tree.
//!
//! Often nothing fits. The method still ends, because every node can always send some flow up to
//! the root (Cunningham, 1976). That stays true if the arc that leaves is the last full one on the
//! way round from the cycle's highest node.

use super::tree::Link;
use super::{Arc, Number, Simplex};

/// An arc of the cycle is passed three times: to find it, to send, and to mend the sizes.
const STEPS_PER_CYCLE_ARC: u64 = 3;

impl<N: Number> Simplex<N> {
    /// The cycle runs down the tree to the tail of `entering`, along it, and up from its head.
    pub(super) fn pivot(&mut self, entering: usize) {
        let arc = self.arcs[entering];
        let (tail, head) = (arc.tail as usize, arc.head as usize);
        let capacity = self.capacities[entering];
        // On each side, the least room and the node under the last arc that has it.
        let mut tightest_down = (capacity, None);
        let mut tightest_up = (capacity, None);
        let (mut down, mut up) = (tail, head);
        let mut length = 0;
        while down != up {
            length += 1;
            // The smaller branch cannot hold the other.
            if self.tree.size(down) < self.tree.size(up) {
                let room = self.tree.link(down).room_down;
                if room < tightest_down.0 {
                    tightest_down = (room, Some(down));
                }
                down = self.tree.parent(down);
            } else {
                let room = self.tree.link(up).room_up;
                if room <= tightest_up.0 {
                    tightest_up = (room, Some(up));
                }
                up = self.tree.parent(up);
            }
        }
        let highest = up;
        self.steps += STEPS_PER_CYCLE_ARC * length;
        let amount = tightest_down.0.min(tightest_up.0);
        if amount > N::default() {
            self.tree.send_up(head, highest, amount);
            self.tree.send_up(tail, highest, -amount);
        }

        let link = |room_up, room_down| Link { arc: entering as u32, room_up, room_down };
        let gain = self.reduced_cost(&arc);
        let (top, is_full_upwards, [node, parent], link, shift) = match (tightest_up, tightest_down)
        {
            ((room, Some(top)), _) if room == amount => {
                (top, true, [head, tail], link(amount, capacity - amount), gain)
            }
            (_, (_, Some(top))) => {
                (top, false, [tail, head], link(capacity - amount, amount), -gain)
            }
            _ => return self.turn(entering),
        };
        let leaving = self.tree.link(top).arc as usize;
        // An arc to the root has no number, and never comes back.
        if self.arcs.get(leaving).map_or(false, |arc| (arc.tail as usize == top) == is_full_upwards)
        {
            self.turn(leaving);
        }
        self.tree.rehang(top, [node, parent], link, highest);
        self.shift_potentials(node, shift);
    }

    /// Raises the branch at `top` against the rest, by moving whichever has fewer nodes. The rest
    /// stays if the root would stray so far from 0 that a potential could overflow.
    fn shift_potentials(&mut self, top: usize, shift: N) {
        let branch = self.tree.below(top);
        let rest = self.tree.outside(branch);
        let root = self.potentials[self.potentials.len() - 1] - shift;
        let moves_rest = rest.length < branch.length && root.max(-root) <= self.furthest_root;
        let (stretch, shift) = if moves_rest { (rest, -shift) } else { (branch, shift) };
        self.steps += u64::from(stretch.length);
        let potentials = &mut self.potentials[..];
        self.tree.for_each_in(stretch, |node| potentials[node] = potentials[node] + shift);
    }

    /// For an arc that is now full.
    fn turn(&mut self, index: usize) {
        let Arc { tail, head, cost } = self.arcs[index];
        self.arcs[index] = Arc { tail: head, head: tail, cost: -cost };
        self.labels[index] ^= 1;
    }
}
