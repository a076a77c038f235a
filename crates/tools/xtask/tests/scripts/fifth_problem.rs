//! Follows `docs/architecture.md` to add a problem with many right answers to a copy of the workspace.

use crate::{root, Run};
use std::path::Path;
use std::process::Command;

/// A strip of n by 2 cells is tiled with upright dominoes, or with flat ones in pairs.
const SOLVER: &str = r#"//! Upright dominoes tile any strip.

/// A letter for each column.
pub fn tiling(columns: usize) -> String {
    "|".repeat(columns)
}
"#;

const LIBRARY: &str = r#"//! Tiles a strip.

pub mod solver;

/// The input format.
pub mod input {
    /// For `--help`.
    pub const FORMAT: &str = "The number of columns.\n";
}

use std::io::{Read, Write};

/// Answers the one case.
pub fn answer(input: &mut fastio::Scanner<impl Read>, output: &mut fastio::Writer<impl Write>) -> fastio::Result<()> {
    output.text(&(solver::tiling(input.number("column count", 1..=1000)?) + "\n"));
    Ok(())
}
"#;

const CHECKER: &str = r#"fn main() {
    let files: Vec<String> = std::env::args().skip(1).map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let is_tiling = files[1].trim().replace("==", "||") == "|".repeat(files[0].trim().parse().unwrap());
    std::process::exit(i32::from(!is_tiling));
}
"#;

const KIT: &str = r#"use crate::game::{require, scaled, Family, Game, Scope, Words};
use crate::shrink::{lower, step, Step};
use crate::Random;

pub(crate) struct Strip;

impl Game for Strip {
    type Input = usize;
    const FAMILIES: &'static [Family<usize>] = &[Family { name: "long", stresses: "length", generate: |_, size| scaled(100, size) }];

    fn parse(words: &mut Words) -> Option<usize> { words.read() }
    fn render(columns: &usize) -> String { format!("{columns}\n") }
    fn check_statement(columns: &usize) -> Result<(), String> { require("column count", *columns, 1..=100) }
    fn small(random: &mut Random, _: Scope) -> usize { random.within(1..=9) }
    fn search(columns: &usize) -> String { Self::textbook(columns) }
    fn textbook(columns: &usize) -> String { "==".repeat(columns / 2) + &"|".repeat(columns % 2) + "\n" }
    fn simplifications(columns: &usize) -> Vec<Step<usize>> {
        lower(*columns, 1).map(|fewer| step(move |columns: &mut usize| *columns = fewer)).collect()
    }
}
"#;

fn edit(path: &Path, old: &str, new: &str) {
    let text = std::fs::read_to_string(path).unwrap();
    assert!(text.contains(old), "{} lacks {old}", path.display());
    std::fs::write(path, text.replace(old, new)).unwrap();
}

#[test]
#[ignore = "builds the tools afresh"]
fn a_problem_with_a_checker_works_in_every_script() {
    let copy = tempfile::tempdir().unwrap();
    let at = |path: &str| copy.path().join(path);
    let shell = |command: &str| {
        let mut shell = Command::new("sh");
        shell.args(["-c", command]).arg(root()).current_dir(&copy);
        Run::from(
            shell
                .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("fifth"))
                .output()
                .unwrap(),
        )
    };
    shell(r#"cp -R "$0"/Cargo.* "$0"/scripts "$0"/crates ."#).expect(0, "");

    shell("cp -R crates/wooden-chess crates/strip && cd crates/strip/src && rm -r solver input.rs tests.rs").expect(0, "");
    edit(&at("crates/strip/Cargo.toml"), "\"wooden-chess\"", "\"strip\"");
    edit(&at("crates/strip/Cargo.toml"), "id = \"P4363\"", "id = \"P1\"\nchecker = \"checker.rs\"");
    edit(&at("crates/strip/src/main.rs"), "wooden_chess", "strip");
    edit(&at("Cargo.toml"), "members = [", "members = [\"crates/strip\",");
    std::fs::create_dir_all(at("testdata/strip")).unwrap();
    for (path, text) in [
        ("crates/strip/src/solver.rs", SOLVER),
        ("crates/strip/src/lib.rs", LIBRARY),
        ("crates/strip/checker.rs", CHECKER),
        ("crates/tools/testkit/src/strip.rs", KIT),
        ("testdata/strip/three.in", "3\n"),
        ("testdata/strip/three.out", "==|\n"),
    ] {
        std::fs::write(at(path), text).unwrap();
    }
    edit(&at("crates/tools/testkit/src/lib.rs"), "mod shrink;", "mod shrink;\nmod strip;");
    edit(
        &at("crates/tools/testkit/src/lib.rs"),
        "_ => return None,",
        "\"strip\" => &strip::Strip,\n_ => return None,",
    );

    shell("scripts/check.sh P1").expect(0, "1 passed");
    shell("scripts/check.sh strip --run 'echo \"=|=\"'").expect(1, "the checker rejects it");
    shell("scripts/check.sh strip --bundle").expect(0, "1 passed");
    shell("scripts/stress.sh strip --rounds 20").expect(0, "No fault");
    shell("scripts/stress.sh strip --run 'echo \"|\"'").expect(1, "--- input\n2\n");
    shell("scripts/bench.sh strip").expect(0, "geometric mean");
    shell("scripts/gen.sh strip --out set && scripts/check.sh strip --data set")
        .expect(0, " 0 failed");
    shell("scripts/explain.sh strip testdata/strip/three.in").expect(2, "strip has no explainer");

    edit(&at("crates/strip/Cargo.toml"), "50_000", "5000");
    shell("scripts/bundle.sh strip").expect(2, "and Luogu takes 5000");
}
