//! Runs the solver on its sample. `scripts/check.sh` runs every case, under the judge's rules.

use std::fs::{read_to_string, File};
use std::process::Command;

#[test]
fn the_sample_passes() {
    let input = File::open("testdata/sample.in").unwrap();
    let run = Command::new(env!("CARGO_BIN_EXE_NEW_NAME")).stdin(input).output().unwrap();
    let output = String::from_utf8(run.stdout).unwrap();
    let answer = read_to_string("testdata/sample.out").unwrap();
    assert!(run.status.success());
    assert!(output.split_whitespace().eq(answer.split_whitespace()), "got {output}");
}
