//! First-in, first-out push-relabel (Goldberg and Tarjan, 1988).
//!
//! It is the fastest way on most networks, but it can move a large surplus back and forth for
//! each unit that arrives.

use super::adjacency::SHORT;
use super::residual::{Residual, Turn};
use super::Node;

/// A turn ends after one step for every so many nodes and arcs.
const SIZE_PER_STEP: usize = 4;
/// Or sooner, if it delivers little: it has a few free steps, and earns more for each arrival.
const SIZE_PER_FREE_STEP: usize = 16;
const STEPS_PER_ARRIVAL: usize = 300;
/// Or once the heights are stale: after one rise for every so many nodes that the last search
/// reached, and for every so many nodes and arcs in all. The dearer a search, the staler they get.
const REACHED_PER_RISE: usize = 24;
const SIZE_PER_RISE: usize = 128;

/// A list of more than this many arcs is not searched afresh for each push.
const LONG: usize = 256;

#[derive(Default)]
struct Progress<N> {
    turn: Turn,
    rises: usize,
    /// The next round's active nodes are the first `waiting` of these.
    next_round: Vec<N>,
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
    let (free_work, most_work) = (network.size / SIZE_PER_FREE_STEP, network.size / SIZE_PER_STEP);
    let pays = |turn: &Turn| {
        let earned = turn.arrivals.saturating_mul(STEPS_PER_ARRIVAL).saturating_add(free_work);
        turn.work <= earned.min(most_work)
    };
    let mut progress =
        Progress { next_round: std::mem::take(&mut network.queue), ..Progress::default() };
    let mut active = std::mem::take(&mut network.active);
    while !active.is_empty() && progress.rises <= most_rises && pays(&progress.turn) {
        progress.waiting = 0;
        for node in &active {
            discharge(network, node.index(), &mut progress);
        }
        active.clear();
        active.extend_from_slice(&progress.next_round[..progress.waiting]);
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
    let Residual { adjacency, excess, height, cursors, .. } = network;
    let (excess, height) = (&mut excess[..], &mut height[..]);
    let (lowest, mut index, looked_at) = match adjacency.outgoing(node) {
        list if list.len() > SHORT => lowest_of_many(node, list, height, cursors),
        list => {
            let (lowest, index) = adjacency.lowest_neighbour(node, height);
            (lowest, index, list.len())
        }
    };
    let effort = 1 + looked_at / SHORT;
    progress.turn.work += 1 + effort;
    progress.rises += usize::from(lowest >= height[node].index()) * effort;
    if lowest >= height.len() - 1 {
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

/// The least height in the `list` of `node`, a place that has it, and how many were looked at.
#[inline(never)]
fn lowest_of_many<N: Node>(
    node: usize,
    list: &[N],
    height: &[N],
    cursors: &mut Vec<u32>,
) -> (usize, usize, usize) {
    let heights = |start: usize| list[start.min(list.len())..].iter().map(|to| height[to.index()]);
    let afresh = || {
        let lowest = heights(0).fold(N::NONE, N::min);
        (lowest.index(), heights(0).take_while(|&height| height != lowest).count(), list.len())
    };
    if list.len() <= LONG {
        return afresh();
    }
    // No neighbour is more than 1 lower, so any that is lower will do.
    cursors.resize(height.len(), 0);
    let (start, own) = (cursors[node] as usize, height[node]);
    let skipped = heights(start).position(|height| height < own);
    let found = skipped.map_or_else(afresh, |skipped| (own.index() - 1, start + skipped, skipped));
    cursors[node] = found.1 as u32;
    found
}

#[cfg(test)]
mod tests {
    use super::super::residual::Residual;
    use super::super::CountedArcs;

    /// The path searches would cover for it, so here they get no turn.
    #[test]
    fn push_relabel_alone_routes_along_a_path() {
        let mut arcs = [[0, 1], [0, 1], [1, 2], [1, 2], [2, 3], [2, 4]];
        let mut excess = [2, 0, 0, -1, -1];
        let mut network = Residual::<u16>::new(&mut excess, CountedArcs::new(5, &mut arcs));
        for _ in 0..3 {
            let reached = network.relabel();
            super::take_turn(&mut network, reached);
        }
        assert_eq!((network.active.len(), excess), (0, [0; 5]));
    }
}
