//! `scripts/check.sh`.

use crate::cases::{self, Case};
use crate::{milliseconds, report, solution, Problem, Program, Purpose, Referee, Rules, Workspace};
use anyhow::{ensure, Result};
use console::style;
use std::path::PathBuf;

/// In `testdata/`, this starts the name of each case that the judge's statement rules out.
const BEYOND_STATEMENT: &str = "wide-";
/// Later failures get only their line.
const FAILURES_IN_FULL: usize = 5;

/// Run test cases under the judge's limits. Exits 0 if all pass, 1 if any fails, 2 on misuse.
#[derive(clap::Parser)]
pub struct Options {
    /// The problems to check, by crate name, judge id or address [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Test cases: a folder, a zip or one input file. May be repeated [default: testdata/]
    #[arg(long, value_name = "PATH")]
    data: Vec<PathBuf>,
    /// Check your own solution to one problem: a source file, a program or a shell command
    #[arg(long, value_name = "CMD", conflicts_with = "Build")]
    run: Option<String>,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    build: Build,
}

/// Which build of our solver to run. With neither flag, it is Cargo's.
#[derive(clap::Args, Clone, Copy, Default)]
#[group(multiple = false)]
pub struct Build {
    /// Run the single-file Rust bundle, compiled as Luogu does by $BUNDLE_RUSTC or rustc
    #[arg(long)]
    pub bundle: bool,
    /// Run the C file, compiled with -O2 by $CC or cc
    #[arg(long)]
    pub c: bool,
}

/// Makes and compiles a submission, which takes tools that the runner does not have.
pub type Submitter = fn(&Workspace, &Problem, Build) -> Result<Program>;

impl Build {
    pub fn program(
        self,
        workspace: &Workspace,
        problem: &Problem,
        submit: Submitter,
    ) -> Result<Program> {
        if self.bundle || self.c {
            return submit(workspace, problem, self);
        }
        Ok(Program::new(workspace.build(&problem.name, &problem.name, &["--release"])?))
    }
}

pub fn run(mut options: Options, submit: Submitter) -> Result<bool> {
    let workspace = Workspace::load()?;
    let problems = workspace.select(&options.problems)?;
    ensure!(options.run.is_none() || problems.len() == 1, "--run needs exactly one problem");
    let is_testdata = options.data.is_empty();
    if is_testdata {
        options.data.push(workspace.root().join("testdata"));
    }
    let found = cases::find(
        &options.data,
        &workspace,
        &problems,
        is_testdata || !options.problems.is_empty(),
    )?;
    found.iter().flat_map(|(_, cases)| cases).try_for_each(Case::require_answer)?;

    let (mut passed, mut failed, mut skipped) = (0, 0, 0);
    for (problem, cases) in found {
        let referee = Referee::new(&workspace, problem, &options.rules)?;
        let program = match &options.run {
            Some(text) => solution(text, &workspace, problem, Purpose::Judging)?,
            None => options.build.program(&workspace, problem, submit)?,
        };
        let (time, memory) = (referee.limits.time.as_millis(), problem.judge.memory_limit_mib);
        println!("{} ({}: {time} ms, {memory} MiB)", style(&problem.name).bold(), problem.judge);
        for case in cases {
            if is_testdata && options.run.is_some() && case.name.starts_with(BEYOND_STATEMENT) {
                println!("  --  {:<36} skipped: outside the judge's statement", case.name);
                skipped += 1;
            } else if check(&program, &case, &referee, failed < FAILURES_IN_FULL)? {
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

fn check(program: &Program, case: &Case, referee: &Referee, in_full: bool) -> Result<bool> {
    let input = case.input()?;
    let outcome = program.run(&input, referee.limits)?;
    let failure = referee.judge(&outcome, &input, &case.answer()?)?;
    let (code, detail) = match &failure {
        None => (style("AC").green(), String::new()),
        Some(failure) => {
            (style(failure.verdict.code()).red().bold(), format!("  {}", failure.detail))
        }
    };
    let time = milliseconds(outcome.cpu_time);
    println!("  {code:<3} {:<36} {time:>7.1} ms {:>7} KiB{detail}", case.name, outcome.peak_kib);
    if failure.is_some() && in_full {
        for line in [report::short_input(&input), report::clues(program, &input, &outcome)].concat()
        {
            println!("      {line}");
        }
    }
    Ok(failure.is_none())
}
