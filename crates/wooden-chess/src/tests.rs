use rstest::rstest;
use testkit::harness::Subject;

const SUBJECT: Subject =
    Subject { problem: "wooden-chess", solve: |input, output| super::answer(input, output) };

#[test]
fn agrees_with_search() {
    SUBJECT.agrees_with_search(2000);
}

#[test]
fn agrees_with_textbook() {
    SUBJECT.agrees_with_textbook((10..=100).step_by(10));
}

/// With one score throughout for each player, only the number of turns matters.
#[rstest]
fn every_shape_holds_the_highest_scores(
    #[values([1_000_000, 0], [0, 1_000_000], [1_000_000; 2])] scores: [i64; 2],
) {
    for (rows, columns) in (1..=12).flat_map(|rows| (1..=12).map(move |columns| (rows, columns))) {
        let cells = rows * columns;
        let [first, second] = scores.map(|score| format!("{score} ").repeat(cells as usize));
        let lead = (cells + 1) / 2 * scores[0] - cells / 2 * scores[1];
        let answer = SUBJECT.answer(&format!("{rows} {columns}\n{first}\n{second}"));
        assert_eq!(answer, Ok(format!("{lead}\n")), "{rows} x {columns}");
    }
}

#[rstest]
#[case("13 1", "line 1: row count 13 is outside 1..=12")]
#[case("1 0", "line 1: column count 0 is outside 1..=12")]
#[case("1 1\n-1\n0", "line 2: score -1 is outside 0..=1000000")]
#[case("1 1\n1\n2.5", "line 3: score \"2.5\" is not an integer")]
#[case("1 2\n1 2\n3", "line 3: the input ends early: expected score")]
fn bad_input_is_named(#[case] input: &str, #[case] message: &str) {
    assert_eq!(SUBJECT.answer(input), Err(message.to_owned()));
}
