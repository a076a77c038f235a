//! Supplies and demands joined by arcs of capacity 1.
//!
//! Sending a unit along such an arc just turns the arc round, so the network needs no flow
//! values. Two greedy passes settle most units, push-relabel settles nearly all others, and
//! blocking flows bound the time that the rest can take.

mod adjacency;
mod blocking;
mod node;
mod push_relabel;
mod residual;
mod trace;

pub use node::Node;
use residual::{Residual, Start};
pub use trace::trace_units;

/// The outcome of [`route_units`].
pub struct Routing {
    routed: u64,
    reached: Vec<bool>,
}

impl Routing {
    /// How many units of demand are met.
    pub fn routed(&self) -> u64 {
        self.routed
    }

    /// Whether supply that is left over can still reach `node`. O(1).
    ///
    /// These nodes are the smallest supply side of a minimum cut.
    ///
    /// # Panics
    ///
    /// If there is no such node.
    #[inline]
    pub fn surplus_reaches(&self, node: u32) -> bool {
        self.reached[node as usize]
    }
}

/// Routes as much supply to demand as the `[from, to]` arcs allow.
///
/// Node i supplies `supplies[i]` units, or demands them if that is negative. Loops and parallel
/// arcs are allowed. To save a copy, `arcs` is scratch space: each keeps its place and its two
/// ends, in either order, and [`trace_units`] tells which carry a unit. For V nodes and E arcs this
/// takes O(V + E) memory and at worst O((V + E) √E) time, but usually that of a few dozen passes.
///
/// ```
/// let routing = flow::route_units(vec![3, 0, -2], &mut [[0, 1], [0, 1], [1, 2]]);
/// assert_eq!(routing.routed(), 1);
/// assert!(routing.surplus_reaches(1) && !routing.surplus_reaches(2));
/// ```
///
/// # Panics
///
/// If an arc's end is not a node. V, E and the size of every supply must be below 2²⁸.
pub fn route_units(supplies: Vec<i32>, arcs: &mut [[u32; 2]]) -> Routing {
    route_units_of(supplies, arcs)
}

/// [`route_units`] with either width of node number.
///
/// # Panics
///
/// Also unless there are fewer nodes than `N::NONE`.
pub fn route_units_of<N: Node>(supplies: Vec<i32>, arcs: &mut [[N; 2]]) -> Routing {
    assert!(supplies.len() < N::NONE.index(), "too many nodes");
    let mut excess = supplies;
    let demand = unmet_demand(&excess);
    start_greedily(&mut excess, arcs);
    let reached = if excess.iter().any(|&units| units > 0) {
        settle(&mut Residual::new(&mut excess, arcs), arcs.len())
    } else {
        vec![false; excess.len()]
    };
    Routing { routed: demand - unmet_demand(&excess), reached }
}

/// Moves excess until none can reach a demand. Returns the nodes that what is left can reach.
fn settle<N: Node>(network: &mut Residual<N>, arcs: usize) -> Vec<bool> {
    let (mut active, mut demands) =
        (network.nodes_with(Start::Surplus), network.nodes_with(Start::Demand));
    push_relabel::push(network, &mut active, &mut demands, network.excess.len() + arcs);
    blocking::finish(network, &mut active, &mut demands);
    network.reach_of_surplus()
}

fn unmet_demand(excess: &[i32]) -> u64 {
    excess.iter().map(|&units| -units.min(0) as u64).sum()
}

/// Lets half a unit through every arc, rounds each towards its needier end, and then lets each
/// change its mind once.
#[inline(never)]
fn start_greedily<N: Node>(excess: &mut [i32], arcs: &mut [[N; 2]]) {
    excess.iter_mut().for_each(|units| *units *= 2);
    for &[from, to] in arcs.iter() {
        excess[from.index()] -= 1;
        excess[to.index()] += 1;
    }
    send_downhill(excess, arcs, 1);
    send_downhill(excess, arcs, 0);
    excess.iter_mut().for_each(|halves| *halves /= 2);
}

/// Fills the arcs that lead to less excess and empties the others, counting in half units.
#[inline(always)]
fn send_downhill<N: Node>(halves: &mut [i32], arcs: &mut [[N; 2]], carried: i32) {
    for arc in arcs {
        let (from, to) = (arc[0].index(), arc[1].index());
        let downhill = halves[from] > halves[to];
        let change = 2 * i32::from(downhill) - carried;
        halves[from] -= change;
        halves[to] += change;
        // A branch here would be a coin toss, so the ends are swapped by a mask.
        let swap = (from ^ to) & usize::from(downhill).wrapping_neg();
        *arc = [N::new(from ^ swap), N::new(to ^ swap)];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_greedy_start_settles_neighbours_and_leaves_the_rest() {
        let (mut excess, mut arcs) = ([2, -2, 0, 0], [[0, 1], [0, 1], [2, 3]]);
        start_greedily::<u16>(&mut excess, &mut arcs);
        assert_eq!((excess, arcs), ([0; 4], [[1, 0], [1, 0], [2, 3]]));
    }
}
