//! `stress.sh`: planted faults, and programs that misbehave.

use crate::{build, folder_with, run, xtask};
use nix::sys::signal::{kill, Signal};
use nix::unistd::Pid;
use rstest::rstest;
use std::path::Path;
use std::time::Duration;

fn saved(folder: &Path, name: &str) -> String {
    std::fs::read_to_string(folder.join("counterexamples").join(name)).unwrap()
}

/// The limits are 5 cards, a board of 3 rows, one double edge, and a board of 6 cells.
#[rstest]
#[case("hanafuda", 14)]
#[case("game-of-tiles", 5)]
#[case("christmas-game", 7)]
#[case("wooden-chess", 14)]
fn a_planted_fault_is_found_and_shrunk(#[case] problem: &str, #[case] most_words: usize) {
    let faulty =
        format!("'{}' {problem}", build(&["--package", "xtask", "--example", "planted_faults"]));
    let folder = folder_with(&[]);
    run(&folder, &["stress", problem, "--run", &faulty]).expect(1, "Replay with:");

    let [input, answer] =
        ["in", "out"].map(|ending| saved(folder.path(), &format!("{problem}/stress-1.{ending}")));
    let kit = testkit::kit(problem).unwrap();
    assert!(kit.in_statement(&input) && input.split_whitespace().count() <= most_words, "{input}");
    assert_eq!(answer, kit.search(&input));
    run(&folder, &["check", problem, "--data", "counterexamples", "--run", &faulty])
        .expect(1, "  WA ");
    run(&folder, &["check", "--data", "counterexamples"]).expect(0, "1 passed");
}

#[test]
fn our_binary_passes() {
    run(folder_with(&[]), &["stress", "game-of-tiles", "--rounds", "60"])
        .expect(0, "48 inputs agree");
}

#[rstest]
#[case("yes", 1, "stopped after 32 MiB")]
#[case("exec sleep 100", 1, "TLE")]
#[case("./no-such-program", 2, "cannot run the command")]
fn misbehaviour_is_reported(#[case] command: &str, #[case] code: i32, #[case] text: &str) {
    run(folder_with(&[]), &["stress", "christmas-game", "--run", command]).expect(code, text);
}

#[test]
fn nothing_is_overwritten() {
    let folder = folder_with(&[
        ("counterexamples/hanafuda/stress-1.in", "mine"),
        ("counterexamples/hanafuda/stress-2.out", "mine"),
    ]);
    run(&folder, &["stress", "hanafuda", "--run", "false"]).expect(1, "stress-3.in");
    assert_eq!(
        ["stress-1.in", "stress-2.out"]
            .map(|name| saved(folder.path(), &format!("hanafuda/{name}"))),
        ["mine"; 2]
    );
}

fn eventually(condition: impl Fn() -> bool) -> bool {
    (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        condition()
    })
}

#[cfg(target_os = "linux")]
#[rstest]
fn nothing_is_left_running(#[values(false, true)] interrupted: bool) {
    let folder = folder_with(&[("pids", "")]);
    let pids = || -> Vec<i32> {
        std::fs::read_to_string(folder.path().join("pids"))
            .unwrap()
            .lines()
            .map(|pid| pid.parse().unwrap())
            .collect()
    };
    let ending = if interrupted { "wait" } else { "true" };
    let command =
        format!("sleep 100 & echo $! >>pids; setsid sleep 100 & echo $! >>pids; {ending}");
    let mut stress = xtask(&folder, &["stress", "hanafuda", "--run", &command]);
    let mut stress = stress.stdout(std::process::Stdio::null()).spawn().unwrap();
    assert!(eventually(|| pids().len() >= 2));
    if interrupted {
        // Harsher than Ctrl-C, which would reach the launcher too.
        kill(Pid::from_raw(stress.id() as i32), Signal::SIGKILL).unwrap();
    }
    stress.wait().unwrap();
    assert!(eventually(|| pids().into_iter().all(|pid| kill(Pid::from_raw(pid), None).is_err())));
}
