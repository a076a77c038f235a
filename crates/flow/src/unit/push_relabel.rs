//! First-in, first-out push-relabel (Goldberg and Tarjan, 1988).
//!
//! It is the fastest way on most networks, but it can move a large surplus back and forth for
//! each unit that arrives.

use super::adjacency::SHORT;
use super::residual::{Residual, Turn};
use super::unchecked::Table;
use super::Node;

/// A turn ends after one step for every so many nodes and arcs.
const SIZE_PER_STEP: usize = 4;
/// Or once the heights are stale: after one rise for every so many nodes that the last search
/// reached, and for every so many nodes and arcs in all. The dearer a search, the staler they get.
const REACHED_PER_RISE: usize = 16;
const SIZE_PER_RISE: usize = 128;

#[derive(Default)]
struct Progress<N> {
    turn: Turn,
    rises: usize,
    /// The next round's active nodes are the first `waiting` of these.
    next_round: Table<N>,
    waiting: usize,
}

impl<N: Node> Progress<N> {
    #[inline(always)]
    fn queue_if(&mut self, condition: bool, node: usize) {
        self.next_round[self.waiting] = N::new(node);
        self.waiting += usize::from(condition);
    }
}

/// Moves the active nodes' excess downhill. `reached` is what the last global relabel returned.
#[inline(never)]
pub fn take_turn<N: Node>(network: &mut Residual<N>, reached: usize) -> Turn {
    let most_rises = reached / REACHED_PER_RISE + network.size / SIZE_PER_RISE;
    let most_work = network.size / SIZE_PER_STEP;
    let mut progress =
        Progress { next_round: std::mem::take(&mut network.queue), ..Progress::default() };
    let mut active = std::mem::take(&mut network.active);
    while !active.is_empty() && progress.rises <= most_rises && progress.turn.work <= most_work {
        progress.waiting = 0;
        for node in &active {
            discharge(network, node.index(), &mut progress);
        }
        active.clear();
        active.extend_from_slice(progress.next_round.part(0, progress.waiting));
    }
    network.active = active;
    network.queue = progress.next_round;
    progress.turn
}

/// Lifts `node` just above its lowest neighbours and pushes to them.
///
/// Every node that is left with excess goes into the next round, once.
#[inline(always)]
fn discharge<N: Node>(network: &mut Residual<N>, node: usize, progress: &mut Progress<N>) {
    let Residual { adjacency, excess, height, .. } = network;
    let (lowest, mut index) = adjacency.lowest_neighbour(node, height);
    let effort = 1 + adjacency.outgoing(node).len() / SHORT;
    progress.turn.work += 1 + effort;
    progress.rises += usize::from(lowest >= height[node].index()) * effort;
    if lowest + 1 >= height.all().len() {
        height[node] = N::NONE;
        return;
    }
    height[node] = N::new(lowest + 1);
    loop {
        let to = adjacency.turn(node, index);
        progress.turn.arrivals += usize::from(excess[to] < 0);
        excess[to] += 1;
        progress.queue_if(excess[to] == 1, to);
        excess[node] -= 1;
        if excess[node] == 0 {
            return;
        }
        progress.turn.work += 1;
        let untried = &adjacency.outgoing(node)[index..];
        match untried.iter().position(|to| height[to.index()].index() == lowest) {
            Some(skipped) => index += skipped,
            None => return progress.queue_if(true, node),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::residual::Residual;
    use super::super::start::count_ends;

    /// The path searches would cover for it, so here they get no turn.
    #[test]
    fn push_relabel_alone_routes_along_a_path() {
        let arcs = [[0, 1], [0, 1], [1, 2], [1, 2], [2, 3], [2, 4]];
        let mut excess = [2, 0, 0, -1, -1];
        let mut network = Residual::<u16>::new(&mut excess, &arcs, count_ends(5, &arcs));
        for _ in 0..3 {
            let reached = network.relabel();
            super::take_turn(&mut network, reached);
        }
        assert_eq!((network.active.len(), excess), (0, [0; 5]));
    }
}
