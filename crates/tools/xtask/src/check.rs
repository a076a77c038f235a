//! `scripts/check.sh`.

use crate::cases::{self, Case};
use crate::program::Build;
use crate::run::{milliseconds, Limits, Program};
use crate::verdict::judge;
use crate::workspace::Workspace;
use anyhow::{ensure, Result};
use console::style;
use std::path::PathBuf;

/// In `testdata/`, this starts the name of each case that the judge's statement rules out.
const BEYOND_STATEMENT: &str = "wide-";

#[derive(clap::Args)]
pub struct Options {
    /// The problems to check [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// A folder of PROBLEM/ folders or, for one problem, of X.in with X.out or X.ans
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Check this shell command, your own solution to one problem
    #[arg(long, value_name = "CMD", conflicts_with = "Build")]
    run: Option<String>,
    #[command(flatten)]
    build: Build,
}

pub fn run(options: Options) -> Result<bool> {
    let workspace = Workspace::load()?;
    let problems = workspace.select(&options.problems)?;
    ensure!(options.run.is_none() || problems.len() == 1, "--run needs exactly one problem");
    let is_testdata = options.data.is_none();
    let data = options.data.unwrap_or_else(|| workspace.root().join("testdata"));
    let found = cases::find(&data, &problems, is_testdata || !options.problems.is_empty())?;
    for case in found.iter().flat_map(|(_, cases)| cases) {
        case.answer_path()?;
    }

    let (mut passed, mut failed, mut skipped) = (0, 0, 0);
    for (problem, cases) in found {
        let program = match &options.run {
            Some(command) => Program::shell(command),
            None => options.build.program(&workspace, problem)?,
        };
        let judge = &problem.judge;
        let (time, memory) = (judge.time_limit_ms, judge.memory_limit_mib);
        println!(
            "{} ({} {}: {time} ms, {memory} MiB)",
            style(&problem.name).bold(),
            judge.name,
            judge.id
        );
        for case in cases {
            if is_testdata && options.run.is_some() && case.name().starts_with(BEYOND_STATEMENT) {
                println!("  --  {:<36} skipped: outside the judge's statement", case.name());
                skipped += 1;
            } else if check(&program, &case, Limits::of(judge))? {
                passed += 1;
            } else {
                failed += 1;
            }
        }
    }
    let skipped = if skipped > 0 { format!(", {skipped} skipped") } else { String::new() };
    println!("{passed} passed, {failed} failed{skipped}");
    Ok(failed == 0 && passed > 0)
}

fn check(program: &Program, case: &Case, limits: Limits) -> Result<bool> {
    let outcome = program.run(&case.input()?, limits)?;
    let failure = judge(&outcome, limits, &cases::read(&case.answer_path()?)?);
    let (code, detail) = match &failure {
        None => (style("AC").green(), String::new()),
        Some(failure) => (style(failure.code).red().bold(), format!("  {}", failure.detail)),
    };
    let time = milliseconds(outcome.time);
    println!("  {code:<3} {:<36} {time:>7.1} ms {:>7} KiB{detail}", case.name(), outcome.peak_kib);
    Ok(failure.is_none())
}
