//! Dinic's blocking flows, in which a unit moves only when it has a whole path to a demand.
//!
//! Each phase takes O(V + E) time and lengthens the shortest path, so there are O(√E) of them.

use super::residual::Residual;
use super::Node;

/// Moves the excess of the `active` nodes until none of it can reach a demand.
#[inline(never)]
pub fn finish<N: Node>(network: &mut Residual<N>, active: &mut Vec<N>, demands: &mut Vec<N>) {
    let (mut untried, mut path) = (Vec::new(), Vec::new());
    while !active.is_empty() {
        network.relabel(demands);
        let Residual { excess, height, .. } = &*network;
        active.retain(|node| excess[node.index()] > 0 && height[node.index()] != N::NONE);
        untried.clear();
        untried.resize(excess.len(), 0);
        for &source in active.iter() {
            while network.excess[source.index()] > 0
                && send_unit(network, source, &mut untried, &mut path)
            {}
        }
    }
}

/// Searches downhill from `source`, and turns the arcs of the path if it finds a demand.
///
/// No arc of a node's list before `untried[node]` leads to a demand in this phase. For the nodes
/// on `path`, the arc at that place is the one taken.
fn send_unit<N: Node>(
    network: &mut Residual<N>,
    source: N,
    untried: &mut [u32],
    path: &mut Vec<N>,
) -> bool {
    let Residual { adjacency, excess, height, .. } = network;
    path.clear();
    let mut node = source.index();
    while excess[node] >= 0 {
        let is_downhill = |to: &N| height[to.index()] < height[node];
        let rest = &adjacency.outgoing(node)[untried[node] as usize..];
        if let Some(skipped) = rest.iter().position(is_downhill) {
            untried[node] += skipped as u32;
            path.push(N::new(node));
            node = rest[skipped].index();
        } else {
            untried[node] += rest.len() as u32;
            match path.pop() {
                Some(earlier) => node = earlier.index(),
                None => return false,
            }
            untried[node] += 1;
        }
    }
    for node in path {
        adjacency.turn(node.index(), untried[node.index()] as usize);
    }
    excess[source.index()] -= 1;
    excess[node] += 1;
    true
}
