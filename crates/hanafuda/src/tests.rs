use rstest::rstest;
use testkit::harness::Subject;

const SUBJECT: Subject =
    Subject { problem: "hanafuda", solve: |input, output| super::answer(input, output) };

#[test]
fn agrees_with_search() {
    SUBJECT.agrees_with_search(5000);
}

#[test]
fn agrees_with_textbook() {
    SUBJECT.agrees_with_textbook((1..=12).chain([40, 100]));
}

#[test]
fn identical_cards_at_ten_times_the_limit() {
    let hand = |cards: usize| format!("{cards}\n") + &"100000 100000\n".repeat(cards);
    let deal = |shinobus| format!("100000 100000\n{}{}", hand(400_000), hand(shinobus));
    assert!(SUBJECT.answer(&deal(400_000)) == Ok("1\n".repeat(400_000)));
    assert!(SUBJECT.answer(&deal(399_999)) == Ok("0\n".repeat(400_000)));
}

/// Hubs are numbered in two bytes for as long as they fit.
#[test]
fn the_last_hub_counts_on_both_sides_of_16_bits() {
    for colours in 35_530..=35_540 {
        let input = format!("30000 {colours}\n2\n1 {colours}\n2 1\n1\n30000 {colours}\n");
        assert_eq!(SUBJECT.answer(&input), Ok("1\n0\n".to_owned()), "{colours}");
    }
}

#[rstest]
#[case("5 10\n1\n1 12\n", "line 3: colour 12 is outside 1..=10")]
#[case("5 10\n1\n0 1\n", "line 3: rank 0 is outside 1..=5")]
#[case("100001 1", "line 1: rank count 100001 is outside 1..=100000")]
#[case("1 1\n0\n400001", "line 3: Shinobu's card count 400001 is outside 0..=400000")]
#[case("1 1\n2\n1 1\n1", "line 4: the input ends early: expected colour")]
#[case("", "line 1: the input ends early: expected rank count")]
fn bad_input_is_named(#[case] input: &str, #[case] message: &str) {
    assert_eq!(SUBJECT.answer(input), Err(message.to_owned()));
}
