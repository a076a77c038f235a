//! No solution changes a user's files.

use crate::{folder_with, run, Folder};
use rstest::rstest;
use std::path::Path;
use std::process::Command;

const INPUT: &str = "1\n2 1\n1 2\n";
const ANSWER: &str = "Sally\n";
const OLYMPIAD: &str = r#"#include <stdio.h>
int main(void) {
    int graphs = 0;
    freopen("game.in", "r", stdin);
    freopen("game.out", "w", stdout);
    if (scanf("%d", &graphs) == 1) puts("Sally");
    return 0;
}"#;

fn student_folder() -> Folder {
    let folder = folder_with(&[
        ("game.out", ANSWER),
        ("work/game.in", INPUT),
        ("work/game.out", ANSWER),
        ("work/tests/1.out", ANSWER),
        ("work/sol.c", OLYMPIAD),
    ]);
    let mut cc = Command::new("cc");
    assert!(cc
        .args(["-w", "sol.c", "-o", "sol"])
        .current_dir(folder.path().join("work"))
        .status()
        .unwrap()
        .success());
    folder
}

fn snapshot(folder: &Path) -> Vec<u8> {
    let list = "find . -type f -exec cksum {} + | sort";
    Command::new("sh").args(["-c", list]).current_dir(folder).output().unwrap().stdout
}

#[rstest]
fn a_freopen_is_wrong_and_harmless(
    #[values(
        "sol.c",
        "./sol",
        "cat | ./sol",
        "cd .. && work/sol",
        "./sol; : >tests/1.out; rm game.in"
    )]
    solution: &str,
    #[values(
        &["check", "poj3710", "--data", "game.in"][..],
        &["bench", "poj3710", "--data", "game.in"],
        &["stress", "poj3710", "--shrink-time", "0", "--save", "../../saved"]
    )]
    script: &[&str],
) {
    let outer = tempfile::tempdir().unwrap();
    let home = outer.path().join("home");
    std::fs::rename(student_folder(), &home).unwrap();
    let before = snapshot(&home);
    let ran = run(home.join("work"), &[script, &["--run", solution]].concat());
    ran.expect(1, "WA");
    ran.expect(1, "a freopen may be the cause");
    assert_eq!(snapshot(&home), before);
}

#[test]
fn a_case_that_is_reached_by_its_full_path_is_put_back() {
    let folder =
        folder_with(&[("1.in", INPUT), ("1.out", ANSWER), ("2.in", INPUT), ("2.out", ANSWER)]);
    let before = snapshot(folder.path());
    let command = format!("cd '{}'; : >1.out; : >2.out", folder.path().display());
    run(&folder, &["check", "poj3710", "--data", ".", "--run", &command])
        .expect(1, "0 passed, 2 failed");
    assert_eq!(snapshot(folder.path()), before);
}

#[rstest]
#[case("sol.c", 0, "1 passed")]
#[case("./sol", 0, "1 passed")]
#[case("cmp game.in /dev/stdin || cat game.in >game.out", 1, "got \"1\"")]
#[case::the_answer_is_not_its_output("true", 1, "it made no file game.out")]
#[case("echo Sally", 1, "it made no file game.out")]
fn files_are_read_and_written_in_a_scratch_folder(
    #[case] solution: &str,
    #[case] code: i32,
    #[case] text: &str,
) {
    let folder = student_folder();
    let before = snapshot(folder.path());
    let check = ["check", "poj3710", "--data", "game.in", "--files", "game", "--run", solution];
    run(folder.path().join("work"), &check).expect(code, text);
    assert_eq!(snapshot(folder.path()), before);
}

#[test]
fn a_program_cannot_pass_by_opening_the_users_input() {
    let source = OLYMPIAD.replace(r#"freopen("game.out", "w", stdout);"#, "");
    let folder = folder_with(&[("game.in", INPUT), ("game.out", ANSWER), ("sol.c", &source)]);
    assert!(Command::new("cc")
        .args(["-w", "sol.c"])
        .current_dir(&folder)
        .status()
        .unwrap()
        .success());
    run(&folder, &["check", "--data", "game.in", "--run", "./a.out"]).expect(1, "a freopen may be");
}
