use rstest::rstest;
use testkit::harness::{for_each_case, CountingAllocator, Subject};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

const SUBJECT: Subject = Subject {
    problem: "game-of-tiles",
    solve: |input, output| for_each_case(input, output, super::answerer()),
};

#[test]
fn agrees_with_search() {
    SUBJECT.agrees_with_search(3000);
}

#[test]
fn agrees_with_textbook() {
    SUBJECT.agrees_with_textbook((2..=128).chain([100; 20]));
}

#[test]
fn allocations_do_not_grow_with_the_cases() {
    let kit = testkit::kit(SUBJECT.problem).unwrap();
    let boards = kit.generate("balanced", 1, 100).unwrap();
    assert_eq!(SUBJECT.allocations(&boards.repeat(20)), SUBJECT.allocations(&boards));
}

#[rstest]
#[case("2 3\n...\n..\n", "line 3: row has length 2: expected 3")]
#[case("1 3\n....\n", "line 2: row has length 4: expected 3")]
#[case("1 3\n.#.\n", "line 2: cell \"#\" is not . or X")]
#[case("65 1\n", "line 1: row count 65 is outside 1..=64")]
#[case("1 1\n.\n2 1\n.", "line 4: the input ends early: expected row")]
fn bad_input_is_named(#[case] input: &str, #[case] message: &str) {
    assert_eq!(SUBJECT.answer(input), Err(message.to_owned()));
}
