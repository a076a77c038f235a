//! `cargo bench --package flow [-- FILE...]` times this crate beside ac-library-rs.
//!
//! Each time includes building the graph. Files of bipartite graphs replace the built-in ones.

mod costs;
mod families;

use costs::Costs;
use families::{Bipartite, Capacities};
use std::fmt::Debug;
use std::time::Instant;

const ROUNDS: usize = 3;
const LATE_EDGES: usize = 500;

fn by_peer(network: &Capacities) -> u64 {
    let mut graph = ac_library::MfGraph::<u64>::new(network.nodes);
    network.edges.iter().for_each(|&(from, to, capacity)| _ = graph.add_edge(from, to, capacity));
    graph.flow(0, 1)
}

fn by_network(network: &Capacities) -> u64 {
    let mut graph = flow::Network::new(network.nodes);
    network.edges.iter().for_each(|&(from, to, capacity)| _ = graph.add_edge(from, to, capacity));
    graph.max_flow(0, 1)
}

/// Adds the last edges one at a time, and asks for more flow after each.
macro_rules! incrementally {
    ($graph:expr, $flow:ident, $network:expr) => {{
        let mut graph = $graph;
        let mut flows = Vec::new();
        for (index, &(from, to, capacity)) in $network.edges.iter().enumerate() {
            graph.add_edge(from, to, capacity);
            if index + LATE_EDGES >= $network.edges.len() {
                flows.push(graph.$flow(0, 1));
            }
        }
        flows
    }};
}

fn with_costs_by_peer(network: &Costs) -> (u64, i64) {
    let mut graph = ac_library::MinCostFlowGraph::<i64>::new(network.nodes);
    for &(from, to, capacity, cost) in network.edges.iter().filter(|edge| edge.0 != edge.1) {
        graph.add_edge(from, to, capacity as i64, cost);
    }
    let (flow, cost) = graph.flow(0, 1, i64::MAX);
    (flow as u64, cost)
}

fn cost_network(network: &Costs) -> flow::CostNetwork {
    let mut graph = flow::CostNetwork::new(network.nodes);
    for &(from, to, capacity, cost) in &network.edges {
        graph.add_edge(from, to, capacity, cost);
    }
    graph
}

/// The best milliseconds of each solver, taking turns. They must agree.
fn race<T: Clone + Debug + PartialEq>(solvers: &[&dyn Fn() -> T]) -> Vec<f64> {
    let mut best = vec![f64::INFINITY; solvers.len()];
    let mut answer = None;
    for (index, solve) in (0..ROUNDS).flat_map(|_| solvers.iter().enumerate()) {
        let start = Instant::now();
        let value = solve();
        best[index] = best[index].min(1000.0 * start.elapsed().as_secs_f64());
        assert_eq!(*answer.get_or_insert(value.clone()), value, "the solvers disagree");
    }
    best
}

fn print_table(title: &str, rows: impl Iterator<Item = (String, Vec<f64>)>) {
    let print = |name: &str, times: &[f64]| {
        let ours: String = times[1..]
            .iter()
            .map(|time| format!("{time:>10.1} {:>6.1}x", times[0] / time))
            .collect();
        println!("{name:<24}{:>10.1}{ours}", times[0]);
    };
    println!("\n{:<24}{:>10}{title}", "milliseconds", "the peer");
    let mut totals = Vec::new();
    for (name, times) in rows {
        print(&name, &times);
        totals.resize(times.len(), 0.0);
        totals.iter_mut().zip(times).for_each(|(total, time)| *total += time);
    }
    print("total", &totals);
}

fn run() {
    let random = &mut testkit::Random::new(1);
    let read = |path: String| {
        let graph = std::fs::read_to_string(&path).ok().and_then(|text| Bipartite::parse(&text));
        let graph =
            graph.unwrap_or_else(|| panic!("{path} is not a file that holds a bipartite graph"));
        (path.rsplit('/').next().unwrap_or_default().to_owned(), graph)
    };
    let files: Vec<_> =
        std::env::args().skip(1).filter(|word| !word.starts_with("--")).map(read).collect();
    let graphs = if files.is_empty() { families::graphs(random) } else { files };
    let time_graph = |(name, graph): (String, Bipartite)| {
        let network = graph.as_network();
        let by_matching =
            || flow::maximum_matching(graph.sides[0], graph.sides[1], &graph.edges).size() as u64;
        (name, race(&[&|| by_peer(&network), &|| by_network(&network), &by_matching]))
    };
    print_table("           Network  maximum_matching", graphs.into_iter().map(time_graph));
    let time_network =
        |(name, network)| (name, race(&[&|| by_peer(&network), &|| by_network(&network)]));
    print_table("           Network", families::networks(random).into_iter().map(time_network));

    let time_growth = |(name, network): (String, Capacities)| {
        let peer = || incrementally!(ac_library::MfGraph::<u64>::new(network.nodes), flow, network);
        let ours = || incrementally!(flow::Network::new(network.nodes), max_flow, network);
        (name, race(&[&peer, &ours]))
    };
    print_table(
        "   Network, an edge at a time",
        families::growing(random).into_iter().map(time_growth),
    );

    let time_costs = |(name, network): (String, Costs)| {
        let by_max_flow = || cost_network(&network).max_flow(0, 1);
        let by_slope = || *cost_network(&network).slope(0, 1).last().unwrap();
        (name, race(&[&|| with_costs_by_peer(&network), &by_max_flow, &by_slope]))
    };
    print_table(
        "       CostNetwork         its slope",
        costs::networks(random).into_iter().map(time_costs),
    );
}

fn main() {
    // `cargo test --all-targets` runs this too, without the flag.
    if std::env::args().any(|word| word == "--bench") {
        // The peer recurses once for each node of a path.
        std::thread::Builder::new().stack_size(1 << 30).spawn(run).unwrap().join().unwrap();
    }
}
