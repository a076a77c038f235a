//! A greedy start, which settles most units before any list is built.

use super::unchecked::Unchecked;
use super::Node;

/// For node v, entry 2v counts the arcs that leave it, and 2v + 1 those that enter. A 0 follows.
pub struct EndCounts(pub(super) Vec<u32>);

/// Panics unless both ends of every arc are nodes.
#[inline(never)]
pub fn count_ends<N: Node>(nodes: usize, arcs: &[[N; 2]]) -> EndCounts {
    let mut counts = vec![0; 2 * nodes + 1];
    let by_node = &mut counts[..2 * nodes];
    for &[from, to] in arcs {
        by_node[2 * from.index()] += 1;
        by_node[2 * to.index() + 1] += 1;
    }
    EndCounts(counts)
}

/// Lets half a unit through every arc, rounds each towards its needier end, and then lets each
/// change its mind once. The counts are kept up to date.
#[inline(never)]
pub fn settle_neighbours<N: Node>(excess: &mut [i32], arcs: &mut [[N; 2]], counts: &mut EndCounts) {
    // Each unit that a node gains turns one of its arcs outwards. So with its excess taken out of
    // its counts here, and put back below, the arcs need not be counted again.
    let shift = |ends: &mut [u32], units: i32| {
        ends[0] = ends[0].wrapping_add(units as u32);
        ends[1] = ends[1].wrapping_sub(units as u32);
    };
    // An overflow would spoil the counts, which later code trusts.
    let sizes = excess.iter().fold(0, |bits, units| bits | units.unsigned_abs());
    assert!(sizes < 1 << 29 && arcs.len() < 1 << 29, "the network is too large");
    for (units, ends) in excess.iter_mut().zip(counts.0.chunks_exact_mut(2)) {
        let halves = 2 * *units - ends[0] as i32 + ends[1] as i32;
        shift(ends, -*units);
        *units = halves;
    }
    send_downhill(excess, arcs, 1);
    send_downhill(excess, arcs, 0);
    for (halves, ends) in excess.iter_mut().zip(counts.0.chunks_exact_mut(2)) {
        *halves >>= 1;
        shift(ends, *halves);
    }
}

/// Fills the arcs that lead to less excess and empties the others, counting in half units.
#[inline(always)]
fn send_downhill<N: Node>(halves: &mut [i32], arcs: &mut [[N; 2]], carried: i32) {
    // SAFETY: it has an entry for each node, and the arcs' ends have been counted.
    let mut halves = unsafe { Unchecked::new(halves) };
    for arc in arcs {
        let [from, to] = [arc[0].index(), arc[1].index()];
        let downhill = halves[from] > halves[to];
        let change = 2 * i32::from(downhill) - carried;
        halves[from] -= change;
        halves[to] += change;
        // A full arc is turned round. A branch here would be a coin toss.
        arc[usize::from(downhill)] = N::new(from);
        arc[usize::from(!downhill)] = N::new(to);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn neighbours_are_settled_and_the_rest_is_left() {
        let mut excess = [2, -2, 0, 0];
        let mut arcs = [[0, 1], [0, 1], [2, 3]];
        let mut counts = super::count_ends::<u16>(4, &arcs);
        super::settle_neighbours(&mut excess, &mut arcs, &mut counts);
        assert_eq!(counts.0, super::count_ends(4, &arcs).0);
        assert_eq!((excess, arcs), ([0; 4], [[1, 0], [1, 0], [2, 3]]));
    }
}
