//! Which arcs carry a unit.

use super::residual::Residual;
use super::{settle, start_greedily, unmet_demand, Routing};
use crate::lists::Lists;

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
pub fn trace_units(supplies: &[i32], arcs: &[[u32; 2]]) -> (Routing, Vec<bool>) {
    let (mut excess, mut turned) = (supplies.to_vec(), arcs.to_vec());
    start_greedily(&mut excess, &mut turned);
    let mut network = Residual::new(&mut excess, &turned);
    let reached = settle(&mut network, arcs.len());

    let by_end =
        |end: usize| Lists::new(supplies.len(), (0..).zip(arcs).map(|(id, arc)| [arc[end], id]));
    let lists = [by_end(0), by_end(1)];
    let mut carries = vec![false; arcs.len()];
    // An arc carries a unit if its tail no longer lists its head. Parallel arcs are all alike.
    let mut listed = vec![0_u32; supplies.len()];
    for node in 0..supplies.len() {
        let outgoing = network.adjacency.outgoing(node);
        outgoing.iter().for_each(|&head| listed[head as usize] += 1);
        for &id in lists[0].of(node as u32) {
            let count = &mut listed[arcs[id as usize][1] as usize];
            carries[id as usize] = *count == 0;
            *count = count.saturating_sub(1);
        }
        outgoing.iter().for_each(|&head| listed[head as usize] = 0);
    }

    let routed = unmet_demand(supplies) - unmet_demand(&excess);
    // Stranded units go back the way they came, and so do units that nobody supplied.
    for (sign, end) in [(1, 1), (-1, 0)] {
        let mut untried: Vec<_> =
            (0..supplies.len() as u32).map(|node| lists[end].of(node).iter()).collect();
        let is_over =
            |excess: &[i32], node: usize| sign * excess[node] > (sign * supplies[node]).max(0);
        let mut pending = Vec::from_iter(0..supplies.len());
        while let Some(node) = pending.pop() {
            if !is_over(&excess, node) {
                continue;
            }
            let id =
                untried[node].find(|&&id| carries[id as usize]).expect("the unit came by an arc");
            let other = arcs[*id as usize][1 - end] as usize;
            carries[*id as usize] = false;
            excess[node] -= sign;
            excess[other] += sign;
            pending.extend([node, other]);
        }
    }
    (Routing { routed, reached }, carries)
}
