//! Supplies and demands joined by arcs of capacity 1.
//!
//! Sending a unit along such an arc just turns the arc round, so the network needs no flow
//! values. A greedy `start` settles most units. After that, `push_relabel` and two kinds of search
//! for `paths` take turns, by the rule in `schedule`.

mod adjacency;
mod node;
mod paths;
mod push_relabel;
mod residual;
mod schedule;
mod start;
mod trace;

use crate::limits::check_node;
pub use node::Node;
use residual::Residual;
use start::CountedArcs;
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
    #[track_caller]
    pub fn surplus_reaches(&self, node: u32) -> bool {
        check_node(node as usize, self.reached.len());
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
/// If an arc's end is not a node, or there are `N::NONE` nodes or more. V, E and the size of every
/// supply must be below 2²⁹.
#[track_caller]
pub fn route_units<N: Node>(supplies: Vec<i32>, arcs: &mut [[N; 2]]) -> Routing {
    assert!(supplies.len() < N::NONE.index(), "too many nodes");
    let mut excess = supplies;
    let demand = unmet_demand(&excess);
    let mut arcs = CountedArcs::new(excess.len(), arcs);
    arcs.settle_neighbours(&mut excess);
    let reached = if excess.iter().any(|&units| units > 0) {
        schedule::settle(&mut Residual::new(&mut excess, arcs))
    } else {
        vec![false; excess.len()]
    };
    Routing { routed: demand - unmet_demand(&excess), reached }
}

fn unmet_demand(excess: &[i32]) -> u64 {
    excess.iter().map(|&units| u64::from(units.min(0).unsigned_abs())).sum()
}
