//! Which arcs carry a unit.

use super::residual::Residual;
use super::{schedule, unmet_demand, CountedArcs, Routing};
use crate::lists::Lists;

const TAIL: usize = 0;
const HEAD: usize = 1;

/// [`route_units`](super::route_units), and for each arc whether it carries a unit.
///
/// No node sends on more than it receives and supplies, or keeps more than it demands. The units
/// that are kept add up to `routed()`. It takes O(V + E) more time.
///
/// ```
/// let (routing, carries) = flow::trace_units(&[2, 0, 0, -1], &[[0, 1], [0, 2], [2, 3]]);
/// assert_eq!((routing.routed(), carries), (1, vec![false, true, true]));
/// ```
///
/// # Panics
///
/// As `route_units` does.
#[track_caller]
pub fn trace_units(supplies: &[i32], arcs: &[[u32; 2]]) -> (Routing, Vec<bool>) {
    let mut excess = supplies.to_vec();
    let mut turned = arcs.to_vec();
    let mut turned = CountedArcs::new(supplies.len(), &mut turned);
    turned.settle_neighbours(&mut excess);
    let mut network = Residual::new(&mut excess, turned);
    let reached = schedule::settle(&mut network);
    let carries = turned_arcs(&network, arcs);
    let routed = unmet_demand(supplies) - unmet_demand(&excess);

    // The methods move units without knowing that they will arrive, and even move units that
    // nobody supplied. Both kinds of error are now taken back along the arcs that they came by.
    let mut flow = Flow { arcs, carries, excess };
    flow.cancel(HEAD, |node, units| units > supplies[node].max(0));
    flow.cancel(TAIL, |node, units| units < supplies[node].min(0));
    (Routing { routed, reached }, flow.carries)
}

/// Each node's arcs, by their numbers, among those that have it at this end.
fn arcs_by(end: usize, nodes: usize, arcs: &[[u32; 2]]) -> Lists {
    Lists::new(nodes, (0..).zip(arcs).map(|(id, arc)| [arc[end], id]))
}

/// An arc carries a unit if its tail no longer lists its head. Parallel arcs are all alike.
fn turned_arcs(network: &Residual<u32>, arcs: &[[u32; 2]]) -> Vec<bool> {
    let nodes = network.nodes();
    let leaving = arcs_by(TAIL, nodes, arcs);
    let mut carries = vec![false; arcs.len()];
    let mut times_listed = vec![0_u32; nodes];
    for node in 0..nodes {
        let outgoing = network.adjacency.outgoing(node);
        outgoing.iter().for_each(|&head| times_listed[head as usize] += 1);
        for &id in leaving.of(node as u32) {
            let count = &mut times_listed[arcs[id as usize][HEAD] as usize];
            carries[id as usize] = *count == 0;
            *count = count.saturating_sub(1);
        }
        outgoing.iter().for_each(|&head| times_listed[head as usize] = 0);
    }
    carries
}

struct Flow<'a> {
    arcs: &'a [[u32; 2]],
    carries: Vec<bool>,
    excess: Vec<i32>,
}

impl Flow<'_> {
    /// While a node's excess `is_wrong`, empties an arc that has the node at this `end`. That
    /// passes the error to the other end. No arc is emptied twice, so it takes O(V + E) time.
    fn cancel(&mut self, end: usize, is_wrong: impl Fn(usize, i32) -> bool) {
        let nodes = self.excess.len();
        let lists = arcs_by(end, nodes, self.arcs);
        let mut untried: Vec<_> = (0..nodes as u32).map(|node| lists.of(node).iter()).collect();
        let mut pending: Vec<_> = (0..nodes).collect();
        while let Some(node) = pending.pop() {
            if is_wrong(node, self.excess[node]) {
                let full = untried[node].find(|&&id| self.carries[id as usize]);
                let id = *full.expect("the unit came by an arc") as usize;
                let [tail, head] = self.arcs[id].map(|node| node as usize);
                self.carries[id] = false;
                self.excess[tail] += 1;
                self.excess[head] -= 1;
                pending.extend([tail, head]);
            }
        }
    }
}
