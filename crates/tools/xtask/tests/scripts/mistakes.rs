//! Every planted mistake is rejected, and the same programs pass without it.

use crate::{folder_with, kits, planted_faults, run};
use rstest::rstest;
use std::process::Command;

#[rstest]
#[case::testdata(&["check"])]
#[case::generated_set(&["check", "--data", "set"])]
#[case::stress(&["stress", "--rounds", "100", "--shrink-time", "0"])]
#[ignore = "takes minutes"]
fn only_the_right_program_passes(#[case] arguments: &[&str]) {
    let (program, mut tried) = (planted_faults(), 0);
    for (problem, _) in kits() {
        let listed =
            String::from_utf8(Command::new(&program).arg(&problem).output().unwrap().stdout)
                .unwrap();
        // A new problem need not have any.
        if listed.is_empty() {
            continue;
        }
        assert!(listed.lines().count() >= 10);
        let folder = folder_with(&[]);
        if arguments.contains(&"set") {
            run(&folder, &["gen", &problem, "--out", "set"]).expect(0, "Wrote");
        }
        for mistake in listed.lines().chain(["none"]) {
            let ran = run(
                &folder,
                &[arguments, &[&problem, "--run", &format!("'{program}' {problem} {mistake}")]]
                    .concat(),
            );
            assert_eq!(
                ran.code,
                Some((mistake != "none").into()),
                "{problem} {mistake}\n{}{}",
                ran.output,
                ran.errors
            );
            tried += 1;
        }
    }
    assert!(tried > 0);
}
