//! `check.sh`: its verdicts, its folders and its exit codes.

use crate::{folder_with, root, run, Run};
use rstest::rstest;

fn check_command(command: &str) -> Run {
    let folder = folder_with(&[("a.in", "1\n1 0\n"), ("a.out", "Harry\n")]);
    run(&folder, &["check", "christmas-game", "--data", ".", "--run", command])
}

#[rstest]
#[case("printf 'Harry  \\r\\n\\n'", 0, "  AC ")]
#[case("echo Sally", 1, "line 1: expected \"Harry\", got \"Sally\"")]
#[case("yes", 1, "stopped after 32 MiB of output")]
#[case("echo Harry; sleep 100", 1, "  TLE ")]
#[case("dd if=/dev/zero of=/dev/null bs=80000000 count=1; echo Harry", 1, "  MLE ")]
#[case("echo Harry; echo oops >&2; exit 3", 1, "exit status: 3, after \"oops\"")]
#[case("kill -SEGV $$", 1, "  RE ")]
fn each_verdict_is_given(#[case] command: &str, #[case] code: i32, #[case] verdict: &str) {
    let run = check_command(command);
    run.expect(code, verdict);
    assert!(!run.output.contains('\x1b'), "there is colour without a terminal");
}

#[test]
fn peak_memory_is_the_programs_own() {
    let peak = |run: Run| -> u64 {
        run.output.split(" KiB").next().unwrap().split_whitespace().last().unwrap().parse().unwrap()
    };
    // A large input makes the checker itself large.
    let folder = folder_with(&[("a.in", &" ".repeat(30 << 20)), ("a.out", "")]);
    let small = peak(run(&folder, &["check", "hanafuda", "--data", ".", "--run", "true"]));
    let large = peak(check_command("dd if=/dev/zero of=/dev/null bs=20480000 count=1"));
    assert!(small < 4000 && (20_000..25_000).contains(&large), "{small} and {large} KiB");
}

const INPUT: &str = "1 1\n5\n3\n";

#[rstest]
#[case(&[("1.in", INPUT), ("1.ans", "5"), ("2.in", INPUT), ("2.out", "5")], &["wooden-chess"], 0, "2 passed")]
#[case(&[("wooden-chess/a.in", INPUT), ("wooden-chess/a.out", "5")], &[], 0, "1 passed")]
#[case(&[("wooden-chess/a.in", INPUT), ("wooden-chess/a.out", "4")], &["wooden-chess"], 1, "  WA ")]
#[case(&[("wooden-chess/a.in", INPUT), ("wooden-chess/a.out", "5")], &["hanafuda"], 2, "no .in file for hanafuda")]
#[case(&[("a.in", INPUT), ("a.out", "5"), ("b.in", INPUT)], &["wooden-chess"], 2, "b.in has no .out or .ans")]
#[case(&[("a.in", INPUT), ("a.out", "5")], &[], 2, "name the one problem")]
#[case(&[], &[], 2, "no folder named after a problem")]
#[case(&[], &["chess"], 2, "there is no problem \"chess\"")]
#[case(&[], &["--run", "true"], 2, "exactly one problem")]
#[case(&[], &["--bundle", "--c"], 2, "cannot be used with")]
#[case(&[], &["hanafuda", "--bundle", "--run", "true"], 2, "cannot be used with")]
fn folders_and_misuse(
    #[case] files: &[(&str, &str)],
    #[case] arguments: &[&str],
    #[case] code: i32,
    #[case] text: &str,
) {
    run(folder_with(files), &[&["check", "--data", "."], arguments].concat()).expect(code, text);
}

#[test]
fn testdata_passes_from_any_folder() {
    run(folder_with(&[]), &["check"]).expect(0, " 0 failed");
}

#[test]
fn a_users_solution_is_spared_the_wide_cases() {
    run(root(), &["check", "wooden-chess", "--run", "echo 0"])
        .expect(1, "skipped: outside the judge's statement");
}
