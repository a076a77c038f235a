//! First-in, first-out push-relabel, with frequent global relabels.
//!
//! It is the fastest way on most networks, but it can move a large surplus back and forth for
//! each unit that arrives. So it stops when its budget is spent, or when no unit arrives between
//! two global relabels. Blocking flows finish what it leaves.

use super::residual::Residual;
use super::Node;

/// Work is counted in list entries looked at. A push takes about as long as this many.
const PUSH: usize = 8;
/// So does starting on a node.
const VISIT: usize = 8;
/// The budget, for each node and arc. A global relabel costs 1, and most networks need under 15.
const MOST_WORK: usize = 24;
/// Heights are made exact again after one rise for every so many nodes that the last search
/// reached, and for every so many nodes and arcs in all. The dearer a search, the staler they get.
const REACHED_PER_RISE: usize = 16;
const SIZE_PER_RISE: usize = 128;
/// A rise counts once more for every so many entries of the node's list.
const ENTRIES_PER_RISE: usize = 8;

#[derive(Default)]
struct Tally {
    work: usize,
    rises: usize,
    arrivals: usize,
}

/// Moves the excess of the `active` nodes, and leaves there those that may still reach a demand.
///
/// `size` is the number of nodes and arcs, and the time taken is O(`size`).
#[inline(never)]
pub fn push<N: Node>(
    network: &mut Residual<N>,
    active: &mut Vec<N>,
    demands: &mut Vec<N>,
    size: usize,
) {
    let (mut tally, mut waiting) = (Tally::default(), Vec::new());
    let budget = MOST_WORK * size;
    while !active.is_empty() && tally.work < budget {
        let reached = network.relabel(demands);
        active.retain(|node| network.height[node.index()] != N::NONE);
        tally = Tally { work: tally.work + size, rises: 0, arrivals: 0 };
        let most_rises = reached / REACHED_PER_RISE + size / SIZE_PER_RISE;
        while !active.is_empty() && tally.rises <= most_rises && tally.work < budget {
            for node in active.iter() {
                discharge(network, node.index(), &mut waiting, &mut tally);
            }
            std::mem::swap(active, &mut waiting);
            waiting.clear();
        }
        if tally.arrivals == 0 {
            break;
        }
    }
}

/// Lifts `node` just above its lowest neighbours and pushes to them.
///
/// Every node that is left with excess goes into `waiting`, once.
#[inline(always)]
fn discharge<N: Node>(
    network: &mut Residual<N>,
    node: usize,
    waiting: &mut Vec<N>,
    tally: &mut Tally,
) {
    let Residual { adjacency, excess, height, .. } = network;
    let outgoing = adjacency.outgoing(node);
    let (lowest, mut index) = lowest_neighbour(outgoing, height);
    tally.work += VISIT + outgoing.len();
    let rises = lowest >= height[node].index();
    tally.rises += usize::from(rises) * (1 + outgoing.len() / ENTRIES_PER_RISE);
    if lowest >= height.len() {
        height[node] = N::NONE;
        return;
    }
    height[node] = N::new(lowest + 1);
    loop {
        let to = adjacency.turn(node, index);
        tally.work += PUSH;
        tally.arrivals += usize::from(excess[to] < 0);
        excess[to] += 1;
        if excess[to] == 1 {
            waiting.push(N::new(to));
        }
        excess[node] -= 1;
        if excess[node] == 0 {
            return;
        }
        let untried = &adjacency.outgoing(node)[index..];
        match untried.iter().position(|to| height[to.index()].index() == lowest) {
            Some(skipped) => index += skipped,
            None => return waiting.push(N::new(node)),
        }
    }
}

/// The least height in `list`, and the first place that has it.
#[inline(always)]
fn lowest_neighbour<N: Node>(list: &[N], height: &[N]) -> (usize, usize) {
    // With the height above the place in one word, a minimum finds both without a branch.
    let key = |(place, to): (u64, &N)| ((height[to.index()].index() as u64) << 32) | place;
    let best = (0..).zip(list).map(key).fold(u64::MAX, u64::min);
    ((best >> 32) as usize, best as u32 as usize)
}

#[cfg(test)]
mod tests {
    use super::super::residual::{Residual, Start};

    /// Blocking flows would cover for it, so here they get no turn.
    #[test]
    fn push_relabel_alone_routes_along_a_path() {
        let arcs = [[0, 1], [0, 1], [1, 2], [1, 2], [2, 3], [2, 4]];
        let mut excess = [2, 0, 0, -1, -1];
        let mut network = Residual::<u16>::new(&mut excess, &arcs);
        let mut active = network.nodes_with(Start::Surplus);
        let mut demands = network.nodes_with(Start::Demand);
        super::push(&mut network, &mut active, &mut demands, 5 + arcs.len());
        assert_eq!((active.len(), excess), (0, [0; 5]));
    }

    #[test]
    fn the_first_lowest_neighbour_is_found() {
        assert_eq!(super::lowest_neighbour::<u16>(&[0, 2, 1], &[7, 3, 3]), (3, 1));
        assert!(super::lowest_neighbour::<u16>(&[], &[7]).0 > usize::from(u16::MAX));
    }
}
