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

const FREE_TURNS: usize = 100;

#[derive(Clone, Copy)]
enum Method {
    PushRelabel,
    ShortestPaths,
    AnyPaths,
}

/// Each method's yield, in units for a million steps. Until it has had a turn, this is a guess.
const FIRST_YIELDS: [(u64, Method); 3] =
    [(u64::MAX, Method::PushRelabel), (1500, Method::ShortestPaths), (2000, Method::AnyPaths)];

/// Moves excess until none can reach a demand. Returns the nodes that what is left can reach.
pub fn settle<N: Node>(network: &mut Residual<N>) -> Vec<bool> {
    let mut yields = FIRST_YIELDS;
    let mut search = PathSearch::default();
    let mut turns = 0;
    while !network.active.is_empty() {
        let reached = network.relabel();
        if network.active.is_empty() {
            break;
        }
        let best =
            (1..3).fold(0, |best, next| if yields[next].0 > yields[best].0 { next } else { best });
        let method = if turns < FREE_TURNS { yields[best].1 } else { Method::ShortestPaths };
        let turn = match method {
            Method::PushRelabel => push_relabel::take_turn(network, reached),
            Method::ShortestPaths => search.take_turn(network, false),
            Method::AnyPaths => search.take_turn(network, true),
        };
        // A step of a search with detours is charged more, since its long paths spoil short ones.
        let weight = [1, 1, 4][method as usize];
        let relabel_work = reached / 2 + network.size / 64;
        let work = weight * turn.work + relabel_work + 1;
        yields[best].0 = 1_000_000 * turn.arrivals as u64 / work as u64;
        turns += 1;
    }
    network.reach_of_surplus()
}
