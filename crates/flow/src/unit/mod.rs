//! Supplies and demands joined by arcs of capacity 1.
//!
//! Sending a unit along such an arc just turns the arc round, so the network needs no flow
//! values. Two greedy passes settle most units, and push-relabel settles the rest.

mod adjacency;
mod push_relabel;

/// The outcome of [`route_units`].
pub struct Routing {
    routed: u64,
    distance: Vec<u32>,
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
        self.distance[node as usize] != adjacency::UNREACHED
    }
}

/// Routes as much supply to demand as the `[from, to]` arcs allow.
///
/// Node i supplies `supplies[i]` units, or demands them if that is negative. Loops and parallel
/// arcs are allowed. To save a copy, `arcs` is scratch space: each keeps its place and its two
/// ends, in either order. For V nodes and E arcs this takes O(V + E) memory and at worst
/// O(V² E) time, but usually the time of a few dozen passes over the arcs.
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
    let mut excess = supplies;
    let demand = unmet_demand(&excess);
    start_greedily(&mut excess, arcs);
    let distance = push_relabel::settle(arcs, &mut excess);
    Routing { routed: demand - unmet_demand(&excess), distance }
}

fn unmet_demand(excess: &[i32]) -> u64 {
    excess.iter().map(|&units| -units.min(0) as u64).sum()
}

/// Lets half a unit through every arc, rounds each towards its needier end, and then lets each
/// change its mind once.
#[inline(never)]
fn start_greedily(excess: &mut [i32], arcs: &mut [[u32; 2]]) {
    excess.iter_mut().for_each(|units| *units *= 2);
    for &[from, to] in arcs.iter() {
        excess[from as usize] -= 1;
        excess[to as usize] += 1;
    }
    send_downhill(excess, arcs, 1);
    send_downhill(excess, arcs, 0);
    excess.iter_mut().for_each(|halves| *halves /= 2);
}

/// Fills the arcs that lead to less excess and empties the others, counting in half units.
#[inline(always)]
fn send_downhill(halves: &mut [i32], arcs: &mut [[u32; 2]], carried: i32) {
    for arc in arcs {
        let [from, to] = *arc;
        let downhill = halves[from as usize] > halves[to as usize];
        let change = 2 * i32::from(downhill) - carried;
        halves[from as usize] -= change;
        halves[to as usize] += change;
        let swap = (from ^ to) & u32::from(downhill).wrapping_neg();
        *arc = [from ^ swap, to ^ swap];
    }
}
