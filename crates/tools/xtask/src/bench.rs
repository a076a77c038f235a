//! `scripts/bench.sh`.

use crate::cases;
use crate::program::Build;
use crate::run::{milliseconds, Limits, Program};
use crate::verdict::{breakdown, judge};
use crate::workspace::{shown, Workspace};
use anyhow::{ensure, Result};
use std::path::PathBuf;

const ROUNDS: usize = 15;
const NAMES: [&str; 3] = ["ours", "the other program", "the floor"];

#[derive(clap::Args)]
pub struct Options {
    /// The problems to time [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Use these .in files, laid out as for check.sh [default: the judge-limit families]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Compare with the program DIR/PROBLEM [default: the textbook solver]
    #[arg(long, value_name = "DIR")]
    against: Option<PathBuf>,
    #[command(flatten)]
    build: Build,
}

#[derive(Default)]
struct Series {
    /// In milliseconds, ascending.
    times: Vec<f64>,
    peak_kib: u64,
}

pub fn run(options: Options) -> Result<bool> {
    let workspace = Workspace::load()?;
    let problems = workspace.select(&options.problems)?;
    let found = match &options.data {
        Some(data) => cases::find(data, &problems, !options.problems.is_empty())?,
        None => problems.into_iter().map(|problem| (problem, Vec::new())).collect(),
    };
    let tool = |name| workspace.build("testkit", name, &["--release"]).map(Program::new);
    let mut all_agree = true;
    for (problem, cases) in found {
        let other = match options.against.as_ref().map(|folder| folder.join(&problem.name)) {
            Some(path) => {
                ensure!(path.is_file(), "there is no program {}", shown(&path));
                Program::new(path)
            }
            None => tool("textbook")?.with(&problem.name),
        };
        let programs = [options.build.program(&workspace, problem)?, other, tool("floor")?];
        let inputs = match options.data {
            Some(_) => {
                cases.iter().map(|case| Ok((case.name(), case.input()?))).collect::<Result<_>>()?
            }
            None => problem.benchmarks()?,
        };
        all_agree &= print_table(&problem.name, &programs, &inputs)?;
    }
    println!(
        "Whole-process times in ms over {ROUNDS} alternating runs. The ratio is of the best times."
    );
    Ok(all_agree)
}

fn print_table(title: &str, programs: &[Program; 3], inputs: &[(String, Vec<u8>)]) -> Result<bool> {
    let columns = |name| format!("{name:>12} {:>8} {:>8}", "median", "peak KiB");
    println!(
        "{title:<18}{} {} {:>8} {:>7}",
        columns("ours best"),
        columns("other best"),
        "ratio",
        "floor"
    );
    let mut ratios = Vec::new();
    for (name, input) in inputs {
        match race(programs, input)? {
            Err(complaint) => println!("  {name:<16}{complaint}"),
            Ok([ours, other, floor]) => {
                let ratio = other.times[0] / ours.times[0];
                let [ours, other] = [ours, other].map(|Series { times, peak_kib }| {
                    format!("{:>12.2} {:>8.2} {peak_kib:>8}", times[0], times[ROUNDS / 2])
                });
                println!("  {name:<16}{ours} {other} {ratio:>7.2}x {:>7.2}", floor.times[0]);
                ratios.push(ratio);
            }
        }
    }
    let all_agree = ratios.len() == inputs.len();
    if all_agree {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!("  {:<77} {mean:>7.2}x\n", "geometric mean");
    }
    Ok(all_agree)
}

/// Times the programs in turn. The inner error says which failed or disagreed.
fn race(programs: &[Program; 3], input: &[u8]) -> Result<Result<[Series; 3], String>> {
    let mut all: [Series; 3] = Default::default();
    let mut answer: Option<Vec<u8>> = None;
    for round in 0..ROUNDS {
        // Both orders, so that nobody always inherits the slow program's cold caches.
        for index in if round % 2 == 0 { [0, 1, 2] } else { [0, 2, 1] } {
            let outcome = programs[index].run(input, Limits::GENEROUS)?;
            let failure = match &answer {
                Some(answer) if index < 2 => judge(&outcome, Limits::GENEROUS, answer),
                _ => breakdown(&outcome, Limits::GENEROUS),
            };
            if let Some(failure) = failure {
                return Ok(Err(format!("{} fails or disagrees: {failure}", NAMES[index])));
            }
            all[index].times.push(milliseconds(outcome.time));
            all[index].peak_kib = all[index].peak_kib.max(outcome.peak_kib);
            answer.get_or_insert(outcome.output);
        }
    }
    all.iter_mut().for_each(|series| series.times.sort_by(f64::total_cmp));
    Ok(Ok(all))
}
