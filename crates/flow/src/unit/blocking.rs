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

#[cfg(test)]
mod tests {
    use super::super::residual::Start;
    use super::*;

    /// Push-relabel seldom leaves it any work, so here it gets all of it.
    #[test]
    fn blocking_flows_alone_route_the_most() {
        let random = &mut testkit::Random::new(1);
        for _ in 0..2000 {
            let mut excess =
                Vec::from_iter((0..random.within(1..=20)).map(|_| random.below(9) as i32 - 4));
            let arc =
                |random: &mut testkit::Random| [(); 2].map(|()| random.below(excess.len()) as u32);
            let arcs = Vec::from_iter((0..random.below(60)).map(|_| arc(random)));
            let (source, sink) = (excess.len(), excess.len() + 1);
            let mut oracle = crate::Network::new(sink + 1);
            for (node, &units) in excess.iter().enumerate() {
                oracle.add_edge(source, node, units.max(0) as u64);
                oracle.add_edge(node, sink, -units.min(0) as u64);
            }
            arcs.iter().for_each(|&[from, to]| _ = oracle.add_edge(from as usize, to as usize, 1));

            let demand = super::super::unmet_demand(&excess);
            let mut network = Residual::new(&mut excess, &arcs);
            let (mut active, mut demands) =
                (network.nodes_with(Start::Surplus), network.nodes_with(Start::Demand));
            finish(&mut network, &mut active, &mut demands);
            assert_eq!(demand - super::super::unmet_demand(&excess), oracle.max_flow(source, sink));
        }
    }
}
