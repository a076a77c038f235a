//! `gen.sh`, `bench.sh`, `bundle.sh` and `profile.sh`.

use crate::{folder_with, root, run, xtask, Run};
use rstest::rstest;
use std::os::unix::fs::PermissionsExt;

#[test]
fn gen_lists_families_and_repeats_itself() {
    run(root(), &["gen", "wooden-chess"]).expect(0, "oblong ");
    run(root(), &["gen", "wooden-chess", "round"]).expect(2, "there is no family \"round\"");
    let [first, again, other] = ["4", "4", "5"]
        .map(|seed| run(root(), &["gen", "wooden-chess", "square", "--seed", seed]).output);
    assert!(first.starts_with("10 10\n") && first == again && first != other);
}

#[rstest]
#[case("echo 5", 0, "geometric mean")]
#[case("echo 6", 1, "the other program fails or disagrees: WA")]
fn bench_compares_answers(#[case] other: &str, #[case] code: i32, #[case] text: &str) {
    let folder = folder_with(&[
        ("data/a.in", "1 1 5 3"),
        ("other/wooden-chess", &format!("#!/bin/sh\n{other}")),
    ]);
    std::fs::set_permissions(
        folder.path().join("other/wooden-chess"),
        PermissionsExt::from_mode(0o755),
    )
    .unwrap();
    run(&folder, &["bench", "wooden-chess", "--data", "data", "--against", "other"])
        .expect(code, text);
}

#[rstest]
#[case("hanafuda", &["DominoTiler", "Network", "bit_row"])]
#[case("game-of-tiles", &["route_units", "Network", "fn pairs"])]
#[case("christmas-game", &["mod flow", "bit_row"])]
#[case("wooden-chess", &["mod flow", "fn pairs", "fn token("])]
fn a_bundle_is_small_and_holds_only_what_it_uses(#[case] problem: &str, #[case] unused: &[&str]) {
    let source =
        bundler::bundle(&cargo_metadata::MetadataCommand::new().no_deps().exec().unwrap(), problem)
            .unwrap();
    assert!(source.len() <= bundler::BUDGET, "{} bytes", source.len());
    for word in unused.iter().chain(&["itoa::", "memchr::", "File::open", "#[test]"]) {
        assert!(!source.contains(word), "it holds {word}");
    }
}

#[test]
fn a_bundle_that_does_not_compile_is_not_written() {
    let path = root().join("dist/wooden-chess.rs");
    let modified = || path.metadata().and_then(|file| file.modified()).ok();
    let before = modified();
    let failed =
        xtask(root(), &["bundle", "wooden-chess"]).env("BUNDLE_RUSTC", "false").output().unwrap();
    Run::from(failed).expect(2, "does not compile");
    assert_eq!(modified(), before);
}

#[test]
fn a_missing_wasm_target_is_explained() {
    // `echo` names a library folder that does not exist.
    let failed =
        xtask(root(), &["bundle", "--c", "hanafuda"]).env("WASM_RUSTC", "echo").output().unwrap();
    Run::from(failed).expect(2, "rustup target add wasm32-unknown-unknown");
}

#[test]
fn profile_says_what_to_install() {
    let failed = xtask(root(), &["profile", "hanafuda"]).env("PATH", "").output().unwrap();
    Run::from(failed).expect(2, "install perf or valgrind");
}
