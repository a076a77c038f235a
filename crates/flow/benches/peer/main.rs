//! `cargo bench --package flow [-- FILE...]` times this crate beside ac-library-rs's `MfGraph`.
//!
//! Each time includes building the graph. Files of bipartite graphs replace the built-in ones.

mod families;

use families::{Bipartite, Capacities};
use std::time::Instant;

const ROUNDS: usize = 3;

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

/// The best milliseconds of each solver, taking turns. They must agree.
fn race(solvers: &[&dyn Fn() -> u64]) -> Vec<f64> {
    let (mut best, mut answer) = (vec![f64::INFINITY; solvers.len()], None);
    for (index, solve) in (0..ROUNDS).flat_map(|_| solvers.iter().enumerate()) {
        let start = Instant::now();
        let value = solve();
        best[index] = best[index].min(1000.0 * start.elapsed().as_secs_f64());
        assert_eq!(*answer.get_or_insert(value), value, "the solvers disagree");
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
    println!("\n{:<24}{:>10}{title}", "milliseconds", "MfGraph");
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
    let files =
        Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with("--")).map(read));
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
}

fn main() {
    // `cargo test --all-targets` runs this too, without the flag.
    if std::env::args().any(|word| word == "--bench") {
        // The peer recurses once for each node of a path.
        std::thread::Builder::new().stack_size(1 << 30).spawn(run).unwrap().join().unwrap();
    }
}
