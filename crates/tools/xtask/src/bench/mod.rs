//! `scripts/bench.sh`.

mod interval;
mod rival;

use crate::{inputs, submission};
use anyhow::{ensure, Context, Result};
use interval::Interval;
use rival::Rival;
use runner::check::Build;
use runner::{breakdown, cases, milliseconds, Limits, Program, Referee, Rules, Workspace};
use std::path::PathBuf;

const NAMES: [&str; 3] = ["ours", "the other program", "the floor"];

/// Time our solvers beside another program. Exits 1 if their answers differ.
#[derive(clap::Args)]
pub struct Options {
    /// The problems to time, by crate name, judge id or address [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Use these inputs, as check.sh finds them [default: the judge-limit families]
    #[arg(long, value_name = "PATH")]
    data: Vec<PathBuf>,
    #[command(flatten)]
    rival: Rival,
    /// How often each program runs on each input. More runs narrow the intervals
    #[arg(long, value_name = "N", default_value_t = 15, value_parser = clap::value_parser!(u16).range(8..=1000))]
    rounds: u16,
    /// Also count instructions with valgrind, which the machine's load does not affect
    #[arg(long)]
    instructions: bool,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    build: Build,
}

#[derive(Default)]
struct Series {
    /// In milliseconds, a round each.
    times: Vec<f64>,
    peak_kib: u64,
}

impl Series {
    fn best_and_median(&self) -> (f64, f64) {
        let mut times = self.times.clone();
        times.sort_by(f64::total_cmp);
        (times[0], times[times.len() / 2])
    }
}

/// Ours, the other program and the floor.
struct Race<'a> {
    programs: [Program; 3],
    limits: [Limits; 3],
    referee: Referee,
    options: &'a Options,
}

pub fn run(options: Options) -> Result<bool> {
    let workspace = Workspace::load()?;
    let problems = workspace.select(&options.problems)?;
    ensure!(!options.rival.is_users() || problems.len() == 1, "--run needs exactly one problem");
    let found = match &options.data[..] {
        [] => problems.into_iter().map(|problem| (problem, Vec::new())).collect(),
        data => cases::find(data, &workspace, &problems, !options.problems.is_empty())?,
    };
    let mut all_agree = true;
    for (problem, cases) in found {
        let referee = Referee::new(&workspace, problem, &options.rules)?;
        let is_judged = options.rival.is_users() || options.rules.time_limit.is_some();
        let limits = [
            Limits::GENEROUS,
            if is_judged { referee.limits } else { Limits::GENEROUS },
            Limits::GENEROUS,
        ];
        let other = options.rival.program(&workspace, problem, options.build)?;
        let floor = Program::new(workspace.build("testkit", "floor", &["--release"])?);
        let programs =
            [options.build.program(&workspace, problem, submission::program)?, other, floor];
        let inputs = match options.data[..] {
            [] => inputs::benchmarks(problem)?,
            _ => cases
                .iter()
                .map(|case| Ok((case.name.clone(), case.input()?)))
                .collect::<Result<_>>()?,
        };
        all_agree &= Race { programs, limits, referee, options: &options }
            .print_table(&problem.name, &inputs)?;
    }
    println!(
        "Whole-process times in ms over {} alternating runs. The ratio is the other program's time over\n\
         ours: the median of the paired runs, with its 95% interval. `over` is our best time over the floor's.",
        options.rounds
    );
    Ok(all_agree)
}

impl Race<'_> {
    fn print_table(&self, title: &str, inputs: &[(String, Vec<u8>)]) -> Result<bool> {
        let columns = |name| format!("{name:>12} {:>8} {:>8}", "median", "peak KiB");
        println!(
            "{title:<18}{} {} {:>8} {:>7} {:>6}  interval",
            columns("ours best"),
            columns("other best"),
            "ratio",
            "floor",
            "over"
        );
        // The logarithm of the ratio in each round, and of the best times, for each input.
        let (mut logs, mut bests): (Vec<Vec<f64>>, Vec<[f64; 2]>) = Default::default();
        for (name, input) in inputs {
            let [ours, other, floor] = match self.time(input)? {
                Ok(series) => series,
                Err(complaint) => {
                    println!("  {name:<16}{complaint}");
                    continue;
                }
            };
            logs.push(
                other
                    .times
                    .iter()
                    .zip(&ours.times)
                    .map(|(other, ours)| (other / ours).ln())
                    .collect(),
            );
            let best = [&ours, &floor].map(|series| series.best_and_median().0);
            bests.push(best.map(f64::ln));
            let [ours, other] = [ours, other].map(|series| {
                let (best, median) = series.best_and_median();
                format!("{best:>12.2} {median:>8.2} {:>8}", series.peak_kib)
            });
            println!("  {name:<16}{ours} {other} {}", verdict(&logs[logs.len() - 1], best));
            if self.options.instructions {
                let [ours, other] = [
                    instructions(&self.programs[0], input)?,
                    instructions(&self.programs[1], input)?,
                ];
                println!(
                    "  {:<16}{ours:>12} {other:>30} {:>25.3}x",
                    "  instructions",
                    other as f64 / ours as f64
                );
            }
        }
        let all_agree = logs.len() == inputs.len();
        if all_agree {
            let count = logs.len() as f64;
            let mean_of_round =
                |round: usize| logs.iter().map(|logs| logs[round]).sum::<f64>() / count;
            let means = Vec::from_iter((0..self.options.rounds.into()).map(mean_of_round));
            let best = [0, 1]
                .map(|index| (bests.iter().map(|logs| logs[index]).sum::<f64>() / count).exp());
            println!(
                "  {:<77} {}; ours {:.2} ms\n",
                "geometric mean",
                verdict(&means, best),
                best[0]
            );
        }
        Ok(all_agree)
    }

    /// Times the programs in turn. The inner error says which failed or disagreed.
    fn time(&self, input: &[u8]) -> Result<Result<[Series; 3], String>> {
        let mut all: [Series; 3] = Default::default();
        let mut answer: Option<Vec<u8>> = None;
        for round in 0..self.options.rounds {
            // Both orders, so that neither always inherits the other's caches.
            for index in if round % 2 == 0 { [0, 1, 2] } else { [1, 0, 2] } {
                let outcome = self.programs[index].run(input, self.limits[index])?;
                let failure = match (breakdown(&outcome, self.limits[index]), &answer) {
                    (None, Some(answer)) if index < 2 => {
                        self.referee.judge_output(&outcome.output, input, answer)?
                    }
                    (failure, _) => failure,
                };
                if let Some(failure) = failure {
                    return Ok(Err(format!("{} fails or disagrees: {failure}", NAMES[index])));
                }
                all[index].times.push(milliseconds(outcome.wall_time));
                all[index].peak_kib = all[index].peak_kib.max(outcome.peak_kib);
                answer.get_or_insert(outcome.output);
            }
        }
        Ok(Ok(all))
    }
}

/// The columns from the ratio on.
fn verdict(log_ratios: &[f64], [ours, floor]: [f64; 2]) -> String {
    let Interval { low, median, high } = Interval::of_median(log_ratios);
    let remark = if low <= 0.0 && 0.0 <= high { ", no clear difference" } else { "" };
    format!(
        "{:>7.2}x {floor:>7.2} {:>5.1}x  {:.2} to {:.2}{remark}",
        median.exp(),
        ours / floor,
        low.exp(),
        high.exp()
    )
}

fn instructions(program: &Program, input: &[u8]) -> Result<u64> {
    let flags = ["--tool=callgrind", "--trace-children=yes", "--callgrind-out-file=/dev/null"];
    let outcome =
        program.run_under("valgrind", &flags, input).context("--instructions needs valgrind")?;
    let counts = outcome
        .errors
        .lines()
        .filter_map(|line| line.split_once("Collected :")?.1.trim().parse::<u64>().ok());
    counts
        .reduce(|sum, count| sum + count)
        .filter(|_| outcome.status.success())
        .context("valgrind gave no count")
}
