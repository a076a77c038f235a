//! Small workspaces that are bundled, compiled as each judge does, and run.
//!
//! A fixture is a list of `//- PATH` sections. `//- output` is what `app` prints, and each line of
//! `//- absent` must not be in the bundle. A manifest gets its `[package]` table added.

use cargo_metadata::MetadataCommand;
use rstest::rstest;
use std::collections::BTreeMap;
use std::process::Command;

fn sections(fixture: &str) -> BTreeMap<&str, &str> {
    fixture.split("//- ").skip(1).map(|section| section.split_once('\n').unwrap()).collect()
}

fn bundle(fixture: &str) -> anyhow::Result<String> {
    let root = tempfile::tempdir()?;
    let mut members = Vec::new();
    for (path, text) in sections(fixture) {
        let mut text = text.to_owned();
        if let Some(name) = path.strip_suffix("/Cargo.toml") {
            text = format!(
                "[package]\nname = {name:?}\nversion = \"1.2.3\"\nedition = \"2021\"\n{text}"
            );
            members.push(name);
        }
        let path = root.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap())?;
        std::fs::write(path, text)?;
    }
    std::fs::write(
        root.path().join("Cargo.toml"),
        format!("[workspace]\nresolver = \"2\"\nmembers = {members:?}"),
    )?;
    bundler::bundle(&MetadataCommand::new().current_dir(root.path()).no_deps().exec()?, "app")
}

#[rstest]
#[case::paths(include_str!("fixtures/paths.txt"))]
#[case::imports(include_str!("fixtures/imports.txt"))]
#[case::macros(include_str!("fixtures/macros.txt"))]
#[case::attributes(include_str!("fixtures/attributes.txt"))]
#[case::unused(include_str!("fixtures/unused.txt"))]
fn a_fixture_bundles_and_runs(#[case] fixture: &str) {
    let source = bundle(fixture).unwrap();
    let sections = sections(fixture);
    for word in sections["absent"].lines() {
        assert!(!source.contains(word), "{word} is in\n{source}");
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("app.rs"), &source).unwrap();
    // The last stands in for another platform.
    let elsewhere: &[&str] = &["--edition=2021", "--cfg=elsewhere", "-Aunused"];
    for flags in bundler::JUDGE_FLAGS.into_iter().chain([elsewhere]) {
        let built = Command::new("rustc")
            .arg("-Dwarnings")
            .args(flags)
            .arg("app.rs")
            .current_dir(&folder)
            .output()
            .unwrap();
        assert!(built.status.success(), "{}\n{source}", String::from_utf8_lossy(&built.stderr));
        let run = Command::new(folder.path().join("app")).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&run.stdout), sections["output"]);
    }
}

#[rstest]
#[case("[dependencies]\nrand = \"0.8\"", "", "app/Cargo.toml: rand is not a workspace crate")]
#[case("\n//- app/build.rs\nfn main() {}", "", "app/Cargo.toml: a build script")]
#[case(
    "[dependencies]\npm = { path = \"../pm\" }\n//- pm/Cargo.toml\n[lib]\nproc-macro = true\n//- pm/src/lib.rs\n",
    "",
    "pm/Cargo.toml: only a plain library"
)]
#[case("", "\nmod gone;", "app/src/main.rs:2: module gone has no file")]
#[case(
    "",
    "const A: &str = include_str!(\"a\");",
    "app/src/main.rs:1: include_str! reads something"
)]
#[case("", "const A: &str = env!(\"HOME\");", "app/src/main.rs:1: env! reads something")]
#[case("", "\n\nstruct 1;", "app/src/main.rs:3: expected identifier")]
#[case("", "#[path = \"main.rs\"] mod again;", "main.rs: the module contains itself")]
#[case("", "#![feature(never_type)]", "app/src/main.rs: judges have no nightly features")]
#[case("", "const A: u8 = \"text\";", "mismatched types")]
fn what_cannot_be_bundled_is_named(
    #[case] manifest: &str,
    #[case] code: &str,
    #[case] message: &str,
) {
    let fixture =
        format!("//- app/Cargo.toml\n{manifest}\n//- app/src/main.rs\n{code}\nfn main() {{}}");
    let error = format!("{:#}", bundle(&fixture).unwrap_err());
    assert!(error.contains(message), "{error}");
}
