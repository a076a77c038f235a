//! A user's own Cargo package and settings.

use crate::{folder_with, manifest, root, run, snapshot, tool, Run};
use rstest::rstest;
use std::process::Command;

#[test]
#[ignore = "starts Cargo's build of the tools"]
fn their_settings_do_not_reach_our_builds() {
    let folder = folder_with(&[
        ("rust-toolchain.toml", "[toolchain]\npath = \"/no/such/toolchain\""),
        (".cargo/config.toml", "[build]\ntarget-dir = \"theirs\"\nrustc = \"false\""),
        ("a.rs", "fn main() { fastio::solve(|_, output| Ok(output.number(2))) }"),
    ]);
    let before = snapshot(folder.path());
    let mut script = Command::new(root().join("scripts/run.sh"));
    script.args(["a.rs", "/dev/null"]).current_dir(&folder).env_remove("RUSTUP_TOOLCHAIN");
    Run::from(script.env_remove("CARGO").output().unwrap()).expect(0, "2");
    assert_eq!(snapshot(folder.path()), before);
    assert!(!folder.path().join("theirs").exists());
}

#[test]
fn a_packages_binary_is_built_by_their_settings_and_nothing_is_changed() {
    let settings = "[build]\ntarget-dir = \"theirs\"\nrustflags = [\"--cfg=configured\"]";
    let folder = folder_with(&[
        ("round/Cargo.toml", &manifest("round", "2021", "[dependencies]\nlib.path = \"../lib\"")),
        ("round/.cargo/config.toml", settings),
        ("round/src/bin/a.rs", "fn main() { print!(\"{}\", lib::ONE + cfg!(configured) as u8) }"),
        ("round/src/bin/b.rs", "fn main() { lib::nonesuch() }"),
        ("lib/Cargo.toml", &manifest("lib", "2021", "")),
        ("lib/src/lib.rs", "pub const ONE: u8 = 1;"),
        ("1.in", ""),
        ("1.out", "2"),
    ]);
    let round = folder.path().join("round");
    let check = |file| {
        let before = snapshot(folder.path());
        let mut check = tool(&round, &["check", "--data", "../1.in", "--run", file]);
        let ran = Run::from(check.env_remove("RUSTFLAGS").output().unwrap());
        assert_eq!(snapshot(folder.path()), before);
        ran
    };
    check("src/bin/a.rs").expect(0, "1 passed");
    check("src/bin/b.rs").expect(1, "cannot find function `nonesuch`");
    let mut lock = Command::new(env!("CARGO"));
    assert!(lock.args(["generate-lockfile", "-q"]).current_dir(&round).status().unwrap().success());
    check("src/bin/a.rs").expect(0, "1 passed");
    std::fs::write(folder.path().join("lib/src/lib.rs"), "pub const ONE: u8 = 5;").unwrap();
    check("src/bin/a.rs").expect(1, "got \"6\"");
}

#[rstest]
fn cargo_as_a_command_is_misuse(
    #[values("cargo run --release", "cargo +1.70 -q r", "cargo build && ./a")] command: &str,
) {
    run(folder_with(&[]), &["run", command, "/dev/null"]).expect(2, "`--run src/bin/a.rs`");
}
