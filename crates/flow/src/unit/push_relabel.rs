//! First-in, first-out push-relabel, with frequent global relabels.

use super::adjacency::{Adjacency, Side, UNREACHED};

struct PushRelabel<'a> {
    adjacency: Adjacency,
    excess: &'a mut [i32],
    /// At most the distance to the nearest demand.
    height: Vec<u32>,
    queue: Vec<u32>,
    /// The nodes with excess that wait for the next round.
    waiting: Vec<u32>,
}

/// Moves excess until none can reach a demand. Returns each node's distance from what is left.
#[inline(never)]
pub fn settle(arcs: &[[u32; 2]], excess: &mut [i32]) -> Vec<u32> {
    let nodes = excess.len();
    if excess.iter().all(|&units| units <= 0) {
        return vec![UNREACHED; nodes];
    }
    let mut state = PushRelabel {
        adjacency: Adjacency::new(nodes, arcs),
        excess,
        height: vec![0; nodes],
        queue: vec![0; nodes + 1],
        waiting: Vec::new(),
    };
    let count = state.seed(1);
    let mut active = state.queue[..count].to_vec();
    while !active.is_empty() {
        state.adjacency.repair(&mut state.height);
        let reached = state.measure(-1, Side::Incoming);
        active.retain(|&node| state.height[node as usize] != UNREACHED);
        // The dearer the search was, the staler the heights may get before the next.
        let mut budget = reached / 16 + (nodes + arcs.len()) / 128 + 1;
        while budget > 0 && !active.is_empty() {
            for &node in &active {
                budget = budget.saturating_sub(state.discharge(node as usize));
            }
            std::mem::swap(&mut active, &mut state.waiting);
            state.waiting.clear();
        }
    }
    state.measure(1, Side::Outgoing);
    state.height
}

impl PushRelabel<'_> {
    /// Queues the nodes whose excess has this sign, at height 0, and counts them.
    #[inline(never)]
    fn seed(&mut self, sign: i32) -> usize {
        let mut count = 0;
        for (node, (&units, height)) in (0..).zip(self.excess.iter().zip(&mut self.height)) {
            let is_seed = units * sign > 0;
            *height = if is_seed { 0 } else { UNREACHED };
            self.queue[count] = node;
            count += usize::from(is_seed);
        }
        count
    }

    /// Sets the heights to distances from the nodes whose excess has this sign.
    fn measure(&mut self, sign: i32, side: Side) -> usize {
        let seeds = self.seed(sign);
        self.adjacency.search(side, &mut self.queue, seeds, &mut self.height)
    }

    /// Lifts `node` just above its lowest neighbours and pushes to them. Returns the work done.
    #[inline(always)]
    fn discharge(&mut self, node: usize) -> usize {
        let outgoing = self.adjacency.outgoing(node);
        let key = |(index, &to): (u64, &u32)| (u64::from(self.height[to as usize]) << 32) | index;
        let best = (0..).zip(outgoing).map(key).fold(u64::MAX, u64::min);
        let (lowest, mut index) = ((best >> 32) as u32, best as u32 as usize);
        // While heights stay put they are still good, and only scanning a huge list is charged.
        let rises = lowest >= self.height[node];
        let work = usize::from(rises) * (1 + outgoing.len() / 8) + outgoing.len() / 128;
        if lowest as usize >= self.height.len() {
            self.height[node] = UNREACHED;
            return work;
        }
        self.height[node] = lowest + 1;
        loop {
            let to = self.adjacency.turn(node, index);
            self.excess[to] += 1;
            if self.excess[to] == 1 {
                self.waiting.push(to as u32);
            }
            self.excess[node] -= 1;
            if self.excess[node] == 0 {
                return work;
            }
            let untried = &self.adjacency.outgoing(node)[index..];
            match untried.iter().position(|&to| self.height[to as usize] == lowest) {
                Some(skipped) => index += skipped,
                None => break,
            }
        }
        self.waiting.push(node as u32);
        work
    }
}
