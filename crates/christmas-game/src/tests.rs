use rstest::rstest;
use testkit::harness::{for_each_case, CountingAllocator, Subject};
use testkit::Random;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

const SUBJECT: Subject = Subject {
    problem: "christmas-game",
    solve: |input, output| for_each_case(input, output, super::answerer()),
};

fn graph(nodes: usize, edges: impl Iterator<Item = (usize, usize)>) -> String {
    let lines: Vec<String> = edges.map(|(u, v)| format!("{u} {v}\n")).collect();
    format!("{nodes} {}\n{}", lines.len(), lines.concat())
}

fn path(edges: usize) -> String {
    graph(edges + 1, (1..=edges).map(|node| (node, node + 1)))
}

#[test]
fn agrees_with_search() {
    SUBJECT.agrees_with_search(300);
}

#[test]
#[ignore = "slow"]
fn agrees_with_search_at_length() {
    SUBJECT.agrees_with_search(3000);
}

#[test]
fn agrees_with_textbook() {
    SUBJECT.agrees_with_textbook((10..=130).step_by(10).chain([300]));
}

/// Paths of every length beside the graph pin down its value, not just whether it is 0.
#[test]
fn agrees_with_textbook_on_multigraphs_around_the_fast_paths_limits() {
    let kit = testkit::kit(SUBJECT.problem).unwrap();
    let random = &mut Random::new(1);
    for _ in 0..400 {
        let nodes = random.pick(&[2, 5, 40, 98, 99, 100]);
        let reach = random.pick(&[2, nodes]);
        let mut edges: Vec<_> =
            (2..=nodes).map(|v| (v - random.within(1..=reach.min(v - 1)), v)).collect();
        let count = random.pick(&[nodes - 1, nodes, nodes + 3, 255, 256]);
        edges.resize_with(count, || (random.within(1..=nodes), random.within(1..=nodes)));
        let multigraph = graph(nodes, edges.into_iter());
        let input: String =
            (0..32).map(|value| format!("2\n{multigraph}{}", path(value))).collect();
        assert_eq!(SUBJECT.answer(&input), Ok(kit.textbook(&input)), "on\n{multigraph}");
    }
}

#[test]
fn depth_needs_no_stack() {
    let ring = graph(100_000, (1..=100_000).map(|node| (node, node % 100_000 + 1)));
    let input = format!("1\n{ring}2\n{}{}", path(99_999), path(99_998));
    assert_eq!(SUBJECT.answer(&input), Ok("Harry\nSally\n".to_owned()));
}

#[test]
fn allocations_do_not_grow_with_the_cases() {
    let kit = testkit::kit(SUBJECT.problem).unwrap();
    let cases = kit.generate("bushy", 1, 50).unwrap() + "1\n" + &path(300);
    assert_eq!(SUBJECT.allocations(&cases.repeat(20)), SUBJECT.allocations(&cases));
}

#[rstest]
#[case("1\n3 2\n1 2\n2 4\n", "line 4: node 4 is outside 1..=3")]
#[case("1\n3 2\n1 2\n0 1\n", "line 4: node 0 is outside 1..=3")]
#[case("1\n0 0\n", "line 2: node count 0 is outside 1..=100000")]
#[case("1\n1 500001\n", "line 2: edge count 500001 is outside 0..=500000")]
#[case("999999999999\n1 0", "line 2: the input ends early: expected node count")]
fn bad_input_is_named(#[case] input: &str, #[case] message: &str) {
    assert_eq!(SUBJECT.answer(input), Err(message.to_owned()));
}
