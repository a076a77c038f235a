//! `scripts/check.sh`.

use crate::cases::{self, Case};
use crate::cli::{arguments, option};
use crate::{milliseconds, report, solution, Problem, Program, Purpose, Referee, Rules, Workspace};
use anyhow::{ensure, Result};
use clap::{Arg, ArgAction};
use console::style;
use std::path::PathBuf;

/// In `testdata/`, this starts the name of each case that the judge's statement rules out.
const BEYOND_STATEMENT: &str = "wide-";
/// Later failures get only their line.
const FAILURES_IN_FULL: usize = 5;

pub struct Options {
    problems: Vec<String>,
    data: Vec<PathBuf>,
    run: Option<String>,
    rules: Rules,
    build: Build,
}

arguments!(
    Options,
    |command| {
        let about = "Run test cases under the judge's limits. Exits 0 if all pass, 1 if any fails, 2 on misuse";
        let problems = "The problems to check, by crate name, judge id or address [default: all]";
        let data =
            "Test cases: a folder, a zip or one input file. May be repeated [default: testdata/]";
        let run =
            "Check your own solution to one problem: a source file, a program or a shell command";
        let command = command
            .about(about)
            .arg(Arg::new("PROBLEM").help(problems).action(ArgAction::Append))
            .arg(
                option("data", "PATH", data)
                    .action(ArgAction::Append)
                    .value_parser(clap::value_parser!(PathBuf)),
            )
            .arg(option("run", "CMD", run).conflicts_with_all(["bundle", "c"]));
        Build::augment_args(Rules::augment_args(command))
    },
    |matches| {
        Ok(Self {
            problems: matches.get_many("PROBLEM").unwrap_or_default().cloned().collect(),
            data: matches.get_many("data").unwrap_or_default().cloned().collect(),
            run: matches.get_one("run").cloned(),
            rules: Rules::from_arg_matches(matches)?,
            build: Build::from_arg_matches(matches)?,
        })
    }
);

/// Which build of our solver to run. With neither flag, it is Cargo's.
#[derive(Clone, Copy, Default)]
pub struct Build {
    pub bundle: bool,
    pub c: bool,
}

arguments!(
    Build,
    |command| {
        let flag = |name, help| Arg::new(name).long(name).help(help).action(ArgAction::SetTrue);
        let bundle =
            "Run the single-file Rust bundle, compiled as Luogu does by $BUNDLE_RUSTC or rustc";
        let c = "Run the C file, compiled with -O2 by $CC or cc";
        command.arg(flag("bundle", bundle)).arg(flag("c", c).conflicts_with("bundle"))
    },
    |matches| Ok(Self { bundle: matches.get_flag("bundle"), c: matches.get_flag("c") })
);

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
