//! Networks on which one engine alone would crawl. Each test bounds the steps that are counted, in
//! passes over all the nodes and arcs, and checks the answer against a peer or a formula.

#[path = "../benches/peer/problems.rs"]
mod problems;

use crate::{CostNetwork, Network, SupplyNetwork};
use rstest::rstest;
use testkit::Random;

/// The two ends, the capacity and the cost. The source is node 0, and the sink node 1.
type Edges = Vec<(usize, usize, u64, i64)>;
type Shape = fn(&mut Random) -> Edges;

const UNLIMITED: u64 = 1_000_000_000;
const LONG: usize = 10_000;

fn chain(capacity: u64, mut cost: impl FnMut() -> i64) -> Edges {
    (2..LONG).map(|node| (node, node + 1, capacity, cost())).collect()
}

/// Sends `units` from node 2 to node `last`.
fn with_ends(mut edges: Edges, units: u64, last: usize) -> Edges {
    edges.extend([(0, 2, units, 0), (last, 1, units, 0)]);
    edges
}

fn comb(_: &mut Random) -> Edges {
    let teeth = (2..LONG).map(|node| (node, 1, 1, 0));
    teeth.chain(chain(UNLIMITED, || 0)).chain([(0, 2, UNLIMITED, 0)]).collect()
}

/// One node has an edge to nodes at every distance from the sink, and only just enough for them.
fn hub(_: &mut Random) -> Edges {
    let hub = LONG + 1;
    let spokes = (2..LONG).map(|node| (hub, node, 2, 0));
    let ends = [(0, hub, 2 * LONG as u64 - 9, 0), (LONG, 1, UNLIMITED, 0)];
    spokes.chain(chain(UNLIMITED, || 0)).chain(ends).collect()
}

fn parallel(random: &mut Random) -> Edges {
    let pairs = [(0, 2), (2, 3), (3, 1)].into_iter().flat_map(|pair| [pair; LONG]);
    pairs.map(|(from, to)| (from, to, random.within(1..=1000) as u64, 0)).collect()
}

fn ties(random: &mut Random) -> Edges {
    let edge = |index: usize| {
        let from = random.within(2..=999);
        let to = 2 + (from + random.below(990)) % 998;
        let (from, to) = [(0, to), (from, 1)].get(index / 10).copied().unwrap_or((from, to));
        (from, to, random.below(UNLIMITED as usize) as u64, 0)
    };
    (0..4000).map(edge).collect()
}

/// Two paths across a grid, moving right or down.
fn lattice(random: &mut Random) -> Edges {
    let side = 100;
    let right = (0..side * side).filter(|cell| (cell + 1) % side > 0).map(|cell| (cell, cell + 1));
    let moves = right.chain((side..side * side).map(|cell| (cell - side, cell)));
    let edges = moves.map(|(from, to)| (2 + from, 2 + to, 1, random.below(1000) as i64));
    with_ends(edges.collect(), 2, side * side + 1)
}

fn one_dear_edge(random: &mut Random) -> Edges {
    [lattice(random), vec![(2, 3, 1, 1_000_000_000_000_000)]].concat()
}

/// The most valuable days, at most 20 in any window.
fn windows(random: &mut Random) -> Edges {
    let day = |from: usize| {
        let to = LONG.min(from + 40);
        (from, to, 1, ((to - from) * 100_000 - random.below(100_000)) as i64)
    };
    with_ends((2..LONG).map(day).chain(chain(UNLIMITED, || 100_000)).collect(), 20, LONG)
}

fn path(random: &mut Random) -> Edges {
    with_ends(chain(9, || random.below(1000) as i64), 5, LONG)
}

/// With no costs, and no lower bounds.
fn half_of_each(random: &mut Random) -> Edges {
    let edges = problems::half_of_each(random, 1000).into_iter().filter(|edge| edge.0 != 1);
    edges.map(|(from, to, _, upper)| (from, to, upper as u64, 0)).collect()
}

/// Hundreds of paths that all differ in cost, so that the simplex must win.
fn assignment(random: &mut Random) -> Edges {
    let side = 150;
    let ends = (2..2 + side).flat_map(|worker| [(0, worker, 1, 0), (side + worker, 1, 1, 0)]);
    let pairs = (0..side * side).map(|pair| (2 + pair / side, 2 + side + pair % side));
    ends.chain(pairs.map(|(from, to)| (from, to, 1, random.below(1_000_000) as i64))).collect()
}

fn nodes_of(edges: &Edges) -> usize {
    edges.iter().map(|edge| edge.0.max(edge.1) + 1).max().unwrap()
}

#[track_caller]
fn assert_passes(steps: u64, nodes: usize, edges: usize, most: u64) {
    let passes = steps / (nodes + 2 * edges) as u64;
    assert!(steps > 0 && passes <= most, "{passes} passes");
}

fn by_peer(edges: &Edges) -> (u64, i64) {
    let mut peer = ac_library::MinCostFlowGraph::<i64>::new(nodes_of(edges));
    edges.iter().for_each(|&(from, to, room, cost)| _ = peer.add_edge(from, to, room as i64, cost));
    let (flow, cost) = peer.flow(0, 1, i64::MAX);
    (flow as u64, cost)
}

fn priced(edges: &Edges) -> CostNetwork {
    let mut network = CostNetwork::new(nodes_of(edges));
    edges.iter().for_each(|&(from, to, room, cost)| _ = network.add_edge(from, to, room, cost));
    network
}

#[rstest]
#[case::comb(comb, 50)]
#[case::hub(hub, 60)]
#[case::parallel(parallel, 10)]
fn a_maximum_flow_takes_few_passes(#[case] shape: Shape, #[case] most: u64) {
    let edges = shape(&mut Random::new(1));
    let mut network = Network::new(nodes_of(&edges));
    edges.iter().for_each(|&(from, to, room, _)| _ = network.add_edge(from, to, room));
    let flow = network.max_flow(0, 1);
    let is_near = network.min_cut(0);
    let cut = edges.iter().filter(|edge| is_near[edge.0] && !is_near[edge.1]);
    assert_eq!((flow, is_near[1]), (cut.map(|edge| edge.2).sum(), false));
    assert_passes(network.engines.steps, nodes_of(&edges), edges.len(), most);
}

#[test]
fn a_slope_fills_its_ties_at_once() {
    let edges = ties(&mut Random::new(1));
    let mut network = priced(&edges);
    assert_eq!(network.slope(0, 1), [(0, 0), by_peer(&edges)]);
    assert_passes(network.prices.ledger.steps, nodes_of(&edges), edges.len(), 30);
}

#[rstest]
#[case::lattice(lattice, 30)]
#[case::one_dear_edge(one_dear_edge, 30)]
#[case::windows(windows, 500)]
#[case::path(path, 30)]
#[case::half_of_each(half_of_each, 20)]
#[case::assignment(assignment, 20)]
fn a_cheapest_flow_takes_few_passes(#[case] shape: Shape, #[case] most: u64) {
    let edges = shape(&mut Random::new(1));
    let (flow, cost) = by_peer(&edges);
    let mut network = priced(&edges);
    assert_eq!(network.max_flow(0, 1), (flow, cost));

    let mut supplied = SupplyNetwork::new(nodes_of(&edges));
    for &(from, to, room, cost) in &edges {
        supplied.add_edge(from, to, 0..=room as i64, cost);
    }
    supplied.add_supply(0, flow as i64);
    supplied.add_supply(1, -(flow as i64));
    assert_eq!(supplied.solve().unwrap().cost(), cost.into());
    for network in [network, supplied.routed().unwrap()] {
        assert_passes(network.prices.ledger.steps, nodes_of(&edges), edges.len(), most);
    }
}

/// The usual reduction is two maximum flows. We are not told of it, so both engines run.
#[test]
fn a_least_flow_takes_at_most_six_times_the_steps_of_its_reduction() {
    let side = 5000;
    let edges = problems::half_of_each(&mut Random::new(1), side);
    let network = problems::with_bounds(side, &edges);
    let (least, reduced) = problems::least_flow_by_reduction(side, &edges);
    assert_eq!(network.solve().unwrap().cost(), least.into());
    let [steps, of_two] = [network.routed().unwrap().prices.ledger.steps, reduced.engines.steps];
    assert!(steps > 0 && steps <= 6 * of_two, "{steps} steps against {of_two}");
}

#[test]
fn one_more_unit_takes_one_search_though_edges_are_added() {
    let mut ours = problems::Ours::default();
    let total = problems::food_festival(&mut ours);
    assert_eq!(total, problems::food_festival(&mut problems::Spfa::default()));
    assert_passes(ours.0.prices.ledger.steps, 0, ours.0.edges().len(), 400);
}

/// Adds each batch in four ways: as it is or backwards, and as it is or with every edge turned
/// round. A flow of up to `limit` follows each. The last network has a flow of `answer`.
fn assert_growing_passes(batches: &[Edges], limit: u64, answer: (u64, i64), most: u64) {
    let all = batches.concat();
    for (is_backwards, is_turned) in [(false, false), (true, false), (false, true), (true, true)] {
        let way = |from, to| if is_turned { (to, from) } else { (from, to) };
        let (mut network, mut total) = (CostNetwork::new(nodes_of(&all)), (0, 0));
        for mut batch in batches.iter().cloned() {
            if is_backwards {
                batch.reverse();
            }
            for (from, to, room, cost) in batch {
                let (from, to) = way(from, to);
                network.add_edge(from, to, room, cost);
            }
            let (source, sink) = way(0, 1);
            let (flow, cost) = network.flow_up_to(source, sink, limit);
            total = (total.0 + flow, total.1 + cost);
        }
        assert_eq!(total, answer);
        assert_passes(network.prices.ledger.steps, nodes_of(&all), all.len(), most);
    }
}

/// Taking `gain` from every pair changes only the total, since every worker gets a job.
#[rstest]
fn a_new_worker_takes_a_search_in_any_order(
    #[values(0, 1_000_000)] gain: i64,
    #[values(1, 5)] at_once: usize,
) {
    let (random, side) = (&mut Random::new(1), 100);
    let jobs: Edges = (0..side).map(|job| (2 + side + job, 1, 1, 0)).collect();
    let worker = |worker: usize| -> Edges {
        let pair = |job| (worker, 2 + side + job, 1, random.below(1_000_000) as i64);
        [(0, worker, 1, 0)].into_iter().chain((0..side).map(pair)).collect()
    };
    let workers: Vec<_> = (2..2 + side).map(worker).collect();
    let mut batches = vec![jobs];
    batches.extend(workers.chunks(at_once).map(<[_]>::concat));
    let (flow, cost) = by_peer(&batches.concat());
    batches[1..].iter_mut().flatten().filter(|edge| edge.0 != 0).for_each(|edge| edge.3 -= gain);
    assert_growing_passes(&batches, UNLIMITED, (flow, cost - gain * side as i64), side as u64);
}

/// The teeth are too dear to use, but they give each node of the chain an old edge.
#[rstest]
fn a_late_chain_of_gains_takes_few_passes_in_any_order(#[values(0, LONG - 2)] teeth: usize) {
    let random = &mut Random::new(1);
    let gains = with_ends(chain(5, || -(random.below(100) as i64)), 5, LONG);
    let each: i64 = gains.iter().map(|edge| edge.3).sum();
    let old = (2..2 + teeth).map(|node| (node, 1, 1, 1000)).chain([(0, 1, 1, 1)]).collect();
    assert_growing_passes(&[old, gains], 1, (2, 2 * each), 15);
}

#[test]
fn an_undirected_grid_takes_few_passes() {
    let side = 100;
    let mut network = problems::wolves(side, problems::as_one_edge);
    let cut = problems::wolves(side, problems::as_two_edges).max_flow(0, side * side - 1);
    assert_eq!(network.max_flow(0, side * side - 1), cut);
    assert_passes(network.engines.steps, side * side, network.edges().len(), 20);
}
