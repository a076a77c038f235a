//! Which method goes next.
//!
//! Each has networks on which it crawls, and those differ. So after each global relabel, the turn
//! goes to whichever method last delivered the most units for its work.
//!
//! A turn takes O(V + E) time. After `FREE_TURNS` of them, all are blocking flows, of which O(√E)
//! finish any network of unit arcs (Even and Tarjan, 1975).

use super::paths::PathSearch;
use super::push_relabel;
use super::residual::Residual;
use super::Node;

/// Far more than any known network needs, so it only keeps the bound.
const FREE_TURNS: usize = 100;
/// A yield is the units that arrive for this much work.
const WORK_PER_YIELD: u64 = 1_000_000;
/// Until a method has had a turn, its yield is a guess. Push-relabel is the best on most networks,
/// so the others wait until it is down to one unit in several thousand steps. Then detours come
/// first, since one turn of them often finishes.
const FIRST_YIELDS: [(u64, Method); 3] =
    [(u64::MAX, Method::PushRelabel), (200, Method::ShortestPaths), (1200, Method::AnyPaths)];
/// Each unit that takes detours may cross the whole network. So they are only for the last few
/// active nodes: one for every so many nodes and arcs. Below 160, some ladder-shaped networks start
/// them too soon and take twice as long. Above it, tangled ones wait too long for them.
const SIZE_PER_DETOURING_NODE: usize = 160;
/// A step with detours counts this many times, since its long paths spoil short ones.
const DETOUR_WEIGHT: usize = 4;
/// Each turn also pays for its relabel, which takes about a step for this many nodes that it
/// reaches, and another for this many nodes and arcs in all.
const REACHED_PER_STEP: usize = 2;
const SIZE_PER_STEP: usize = 8;

#[derive(Clone, Copy)]
enum Method {
    PushRelabel,
    ShortestPaths,
    AnyPaths,
}

/// Moves excess until none can reach a demand. Returns the nodes that what is left can reach.
pub fn settle<N: Node>(network: &mut Residual<N>) -> Vec<bool> {
    settle_within(network, FREE_TURNS)
}

fn settle_within<N: Node>(network: &mut Residual<N>, free_turns: usize) -> Vec<bool> {
    let mut yields = FIRST_YIELDS;
    let mut search = PathSearch::default();
    let mut turns = 0;
    let mut last_active = 0;
    while !network.active.is_empty() {
        let reached = network.relabel();
        if network.active.is_empty() {
            break;
        }
        // Many units may be at one node for a moment, so two turns must agree.
        let most_active =
            std::mem::replace(&mut last_active, network.active.len()).max(last_active);
        let choices = if most_active <= network.size / SIZE_PER_DETOURING_NODE { 3 } else { 2 };
        let best = (1..choices)
            .fold(0, |best, next| if yields[next].0 > yields[best].0 { next } else { best });
        let method = if turns < free_turns { yields[best].1 } else { Method::ShortestPaths };
        let (turn, weight) = match method {
            Method::PushRelabel => (push_relabel::take_turn(network, reached), 1),
            Method::ShortestPaths => (search.take_turn(network, false), 1),
            Method::AnyPaths => (search.take_turn(network, true), DETOUR_WEIGHT),
        };
        let relabel_work = 1 + reached / REACHED_PER_STEP + network.size / SIZE_PER_STEP;
        let work = weight as u64 * turn.work as u64 + relabel_work as u64;
        yields[best].0 = WORK_PER_YIELD * turn.arrivals as u64 / work;
        turns += 1;
    }
    network.reach_of_surplus()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::unit::{start::CountedArcs, unmet_demand};
    use testkit::Random;

    #[rstest::rstest]
    fn blocking_flows_finish_what_the_free_turns_leave(#[values(0, 1)] free_turns: usize) {
        let random = &mut Random::new(1);
        for _ in 0..100 {
            let nodes = random.within(2..=300);
            let mut excess: Vec<_> = (0..nodes).map(|_| random.below(7) as i32 - 3).collect();
            let arc = |_| [(); 2].map(|()| random.below(nodes) as u32);
            let mut arcs: Vec<_> = (0..2 * nodes).map(arc).collect();
            let mut peer = ac_library::MfGraph::new(nodes + 2);
            arcs.iter().for_each(|&[from, to]| _ = peer.add_edge(from as usize, to as usize, 1));
            for (node, &units) in excess.iter().enumerate() {
                peer.add_edge(nodes, node, units.max(0));
                peer.add_edge(node, nodes + 1, -units.min(0));
            }
            let unmet = unmet_demand(&excess) - peer.flow(nodes, nodes + 1) as u64;

            let mut network = Residual::new(&mut excess, CountedArcs::new(nodes, &mut arcs));
            assert_eq!(settle_within(&mut network, free_turns), peer.min_cut(nodes)[..nodes]);
            assert_eq!(unmet_demand(&excess), unmet);
        }
    }
}
