//! Every planted mistake is rejected, and the same programs pass without it.

use crate::{folder_with, kits, planted_faults, run, Run};
use rstest::rstest;
use std::process::Command;

#[rstest]
#[case::testdata(&["check", "--fail-fast"])]
#[case::generated_set(&["check", "--fail-fast", "--data", "set"])]
#[case::stress(&["stress", "--rounds", "100", "--shrink-time", "0"])]
#[ignore = "takes minutes"]
fn only_the_right_program_passes(#[case] arguments: &[&str]) {
    let program = planted_faults();
    let mut tried = 0;
    for (problem, _) in kits() {
        let listed = Run::from(Command::new(&program).arg(&problem).output().unwrap()).output;
        // A new problem need not have any.
        if listed.is_empty() {
            continue;
        }
        assert!(listed.lines().count() >= 10);
        let folder = folder_with(&[]);
        if arguments.contains(&"set") {
            run(&folder, &["gen", &problem, "--out", "set"]).expect(0, "Wrote");
        }
        let judged = |mistake: &str| {
            let time_limit = if shows(mistake, "TLE") { "1" } else { "20" };
            let command = format!("'{program}' {problem} {mistake}");
            run(
                &folder,
                &[arguments, &[&problem, "--run", &command, "--time-limit", time_limit]].concat(),
            )
        };
        judged("none").expect(0, "");
        for mistake in listed.lines() {
            let ran = judged(mistake);
            let mut words = ran.output.split([' ', ':']);
            let verdict = words.find(|word| ["WA", "RE", "TLE", "MLE", "PE"].contains(word));
            let is_caught = ran.code == Some(1) && verdict.is_some_and(|it| shows(mistake, it));
            assert!(is_caught, "{problem} {mistake}\n{}{}", ran.output, ran.errors);
            tried += 1;
        }
    }
    assert!(tried > 0);
}

/// Whether the verdict can come from the mistake, and not only from a busy machine.
fn shows(mistake: &str, verdict: &str) -> bool {
    match verdict {
        "WA" | "RE" => true,
        // A memo that forgets is right, but exponential.
        "TLE" => mistake.ends_with("marks-an-empty-memo"),
        _ => false,
    }
}
