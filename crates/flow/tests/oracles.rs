//! The general network against ac-library-rs, and the two special ones against the general one.

use flow::{route_units, DominoTiler, Network};
use rstest::rstest;
use testkit::Random;

#[test]
fn network_agrees_with_ac_library() {
    let random = &mut Random::new(1);
    for _ in 0..3000 {
        let nodes = random.within(2..=14);
        let mut ours = Network::new(nodes);
        let mut theirs = ac_library::MfGraph::<u64>::new(nodes);
        let mut edges = Vec::new();
        let (sink, mut total) = (nodes - 1, 0);
        // Edges arrive between calls, and the first calls stop at a limit.
        for limit in [random.below(4) as u64, random.below(20) as u64, u64::MAX] {
            for _ in 0..random.below(20) {
                let (from, to, capacity) =
                    (random.below(nodes), random.below(nodes), random.below(9) as u64);
                edges.push((ours.add_edge(from, to, capacity), from, to, capacity));
                theirs.add_edge(from, to, capacity);
            }
            let sent = ours.flow_up_to(0, sink, limit);
            assert_eq!(sent, theirs.flow_with_capacity(0, sink, limit));
            total += sent as i64;
        }
        assert_eq!(ours.min_cut(0), theirs.min_cut(0));
        let mut inflow = vec![0; nodes];
        for (edge, from, to, capacity) in edges {
            assert!(ours.flow_on(edge) <= capacity);
            inflow[from] -= ours.flow_on(edge) as i64;
            inflow[to] += ours.flow_on(edge) as i64;
        }
        assert_eq!((inflow[0], inflow[sink]), (-total, total));
        assert!(inflow[1..sink].iter().all(|&net| net == 0));
    }
}

#[test]
fn network_handles_long_paths_and_huge_capacities() {
    let mut network = Network::new(500_000);
    for node in 1..500_000 {
        network.add_edge(node - 1, node, u64::MAX);
    }
    assert_eq!(network.max_flow(0, 499_999), u64::MAX);
}

#[rstest]
#[case::tiny(5000, 8, 16, 0)]
#[case::sparse(300, 300, 900, 0)]
#[case::huge_hubs(60, 400, 6000, 70)]
fn unit_routing_agrees_with_the_network(
    #[case] rounds: u64,
    #[case] most_nodes: usize,
    #[case] most_arcs: usize,
    #[case] hub_percent: usize,
) {
    for seed in 0..rounds {
        let random = &mut Random::new(seed);
        let nodes = random.within(1..=most_nodes);
        let mut arcs = vec![[0; 2]; random.within(0..=most_arcs)];
        for arc in &mut arcs {
            *arc = [(); 2].map(|()| random.below(nodes) as u32);
            if random.percent(hub_percent) {
                arc[random.below(2)] = random.below(nodes.min(2)) as u32;
            }
        }
        let spread = random.within(1..=2 * most_arcs / most_nodes);
        let supplies: Vec<i32> =
            (0..nodes).map(|_| random.below(2 * spread + 1) as i32 - spread as i32).collect();

        let (source, sink) = (nodes, nodes + 1);
        let mut network = Network::new(nodes + 2);
        for (node, &supply) in supplies.iter().enumerate() {
            network.add_edge(source, node, supply.max(0) as u64);
            network.add_edge(node, sink, -supply.min(0) as u64);
        }
        for &[from, to] in &arcs {
            network.add_edge(from as usize, to as usize, 1);
        }

        let before = arcs.clone();
        let routing = route_units(supplies, &mut arcs);
        assert_eq!(routing.routed(), network.max_flow(source, sink), "seed {seed}");
        let reached: Vec<bool> =
            (0..nodes as u32).map(|node| routing.surplus_reaches(node)).collect();
        assert_eq!(reached, network.min_cut(source)[..nodes], "seed {seed}");
        assert!(arcs.iter().zip(before).all(|(&arc, [a, b])| arc == [a, b] || arc == [b, a]));
    }
}

#[test]
fn nothing_routes_and_tiles() {
    assert_eq!(route_units(Vec::new(), &mut []).routed(), 0);
    assert!(DominoTiler::default().can_tile(&[]));
}

fn network_can_tile(rows: &[u64]) -> bool {
    let is_cell =
        |cell: usize| rows.get(cell / 65).map_or(0, |&row| u128::from(row) >> (cell % 65) & 1) == 1;
    let source = 65 * rows.len();
    let mut network = Network::new(source + 2);
    // With an odd stride, a cell's colour is its number's parity.
    for cell in (0..source).filter(|&cell| is_cell(cell)) {
        if cell % 2 == 1 {
            network.add_edge(cell, source + 1, 1);
            continue;
        }
        network.add_edge(source, cell, 1);
        for next in [cell.wrapping_sub(65), cell.wrapping_sub(1), cell + 1, cell + 65] {
            if is_cell(next) {
                network.add_edge(cell, next, 1);
            }
        }
    }
    2 * network.max_flow(source, source + 1)
        == rows.iter().map(|row| u64::from(row.count_ones())).sum()
}

#[rstest]
fn tiler_agrees_on_every_four_by_four_board(#[values(0, 59, 60)] shift: u32) {
    let mut tiler = DominoTiler::default();
    for cells in (0..1_u64 << 16).filter(|cells| cells.count_ones() % 2 == 0) {
        let rows = [0, 4, 8, 12].map(|start| ((cells >> start) & 15) << shift);
        assert_eq!(tiler.can_tile(&rows), network_can_tile(&rows), "{rows:x?}");
    }
}

#[test]
fn tiler_agrees_on_large_boards_with_balanced_colours() {
    let random = &mut Random::new(1);
    let mut tiler = DominoTiler::default();
    let mut verdicts = [0; 2];
    for _ in 0..1000 {
        let (height, width) = (random.pick(&[7, 20, 63, 64]), random.pick(&[6, 30, 64]));
        let mut rows = vec![u64::MAX >> (64 - width); height];
        let cells = random
            .shuffled((0..height).flat_map(|row| (0..width).map(move |column| (row, column))));
        let holes = random.below(cells.len() / 12);
        for colour in 0..2 {
            for (row, column) in
                cells.iter().filter(|(row, column)| (row + column) % 2 == colour).take(holes)
            {
                rows[*row] ^= 1 << column;
            }
        }
        let expected = network_can_tile(&rows);
        assert_eq!(tiler.can_tile(&rows), expected, "{rows:x?}");
        verdicts[usize::from(expected)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
}
