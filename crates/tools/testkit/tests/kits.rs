//! The kits themselves: their solvers agree, and their inputs are what they claim to be.

use rstest::rstest;
use testkit::Scope;

#[rstest]
fn a_kit_is_sound(
    #[values("hanafuda", "game-of-tiles", "christmas-game", "wooden-chess")] problem: &str,
) {
    let kit = testkit::kit(problem).unwrap();
    let mut beyond_statement = 0;
    for seed in 0..400 {
        let [legal, wide] = [Scope::Judge, Scope::Wide].map(|scope| kit.small(seed, scope));
        assert!(kit.in_statement(&legal), "{legal}");
        assert_eq!(kit.textbook(&wide), kit.search(&wide), "{wide}");
        beyond_statement += usize::from(!kit.in_statement(&wide));
    }
    assert!(beyond_statement > 20);
    for (family, _) in kit.families() {
        for percent in [1, 2, 3, 7, 30, 99, 100] {
            let input = kit.generate(family, 5, percent).unwrap();
            assert!(kit.in_statement(&input), "{family} at {percent}%");
        }
        assert_eq!(kit.generate(family, 5, 30), kit.generate(family, 5, 30));
        assert_ne!(kit.generate(family, 5, 90), kit.generate(family, 6, 90), "{family}");
    }
}

#[rstest]
#[case::tree("3 2 1 2 2 3", true)]
#[case::double_edge("2 2 1 2 2 1", true)]
#[case::two_polygons_at_a_node("4 5 1 2 2 1 1 3 3 4 4 1", true)]
#[case::self_loop("1 1 1 1", false)]
#[case::triple_edge("2 3 1 2 1 2 1 2", false)]
#[case::branch_on_a_polygon("4 4 1 2 2 3 3 1 3 4", false)]
#[case::apart("3 1 1 2", false)]
fn the_judges_graphs_are_recognised(#[case] graph: &str, #[case] legal: bool) {
    let kit = testkit::kit("christmas-game").unwrap();
    assert_eq!(kit.in_statement(&format!("1 {graph}")), legal);
}

#[rstest]
#[case("hanafuda", "1 1\n1\n1 1\n1\n1 1\n")]
#[case("game-of-tiles", "1 1\n.\n")]
#[case("christmas-game", "1\n1 0\n")]
#[case("wooden-chess", "1 1\n0\n0\n")]
fn shrinking_stays_in_the_statement_down_to_the_least_input(
    #[case] problem: &str,
    #[case] least: &str,
) {
    let kit = testkit::kit(problem).unwrap();
    let start = kit.generate(kit.families()[0].0, 1, 40).unwrap();
    let mut always_fails = |input: &str| {
        assert!(kit.in_statement(input), "{input}");
        Some(true)
    };
    assert_eq!(kit.shrink(&start, Scope::Judge, &mut always_fails), least);
}
