//! `scripts/stress.sh`.

mod report;
mod rounds;
mod shrink;

use crate::{inputs, submission};
use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use report::Saved;
use rounds::Round;
use runner::check::Build;
use runner::{solution, Failure, Outcome, Program, Purpose, Referee, Rules, Verdict, Workspace};
use std::path::PathBuf;
use std::time::{Duration, Instant};
use testkit::{Kit, Scope};

/// Hunt for a small input that breaks a solution. Exits 1 if there is one.
#[derive(clap::Args)]
pub struct Options {
    /// A crate name, judge id or address
    problem: String,
    /// Test this source file, program or shell command, within the judge's statement [default: our binary]
    #[arg(long, value_name = "CMD")]
    run: Option<String>,
    /// How many inputs to try: some small, and the others from every family up to the limits
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// The same seed gives the same inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// A failing case is saved in DIR/PROBLEM/
    #[arg(long, value_name = "DIR", default_value = "counterexamples")]
    save: PathBuf,
    /// How long to spend making a failing input smaller
    #[arg(long, value_name = "SECONDS", default_value_t = 20)]
    shrink_time: u32,
    #[command(flatten)]
    rules: Rules,
}

struct Counterexample {
    input: String,
    expected: String,
    outcome: Outcome,
    failure: Failure,
}

impl Counterexample {
    fn is_slow(&self) -> bool {
        self.failure.verdict == Verdict::TimeLimit
    }
}

struct Trial {
    kit: &'static dyn Kit,
    program: Program,
    referee: Referee,
    scope: Scope,
}

impl Trial {
    /// Runs the program on `input`, which is the one that `round` deals or a simpler one.
    fn attempt(&self, round: &Round, input: &str) -> Result<Option<Counterexample>> {
        let outcome = self.program.run(input.as_bytes(), self.referee.limits)?;
        let expected = round.answer(self.kit, input);
        let failure = self.referee.judge(&outcome, input.as_bytes(), expected.as_bytes())?;
        Ok(failure.map(|failure| Counterexample {
            input: input.to_owned(),
            expected,
            outcome,
            failure,
        }))
    }
}

pub fn run(options: Options) -> Result<bool> {
    let workspace = Workspace::load()?;
    let problem = workspace.problem(&options.problem)?;
    let (kit, referee) =
        (inputs::kit(problem)?, Referee::new(&workspace, problem, &options.rules)?);
    let (program, scope) = match &options.run {
        Some(text) => (solution(text, &workspace, problem, Purpose::Judging)?, Scope::Judge),
        None => (Build::default().program(&workspace, problem, submission::program)?, Scope::Wide),
    };
    let trial = Trial { kit, program, referee, scope };

    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} {msg}")?;
    let bar = ProgressBar::new(options.rounds.into()).with_style(style);
    let mut small = 0;
    for (number, round) in (1..=options.rounds).zip(rounds::plan(kit, scope, options.seed)) {
        bar.set_message(round.to_string());
        small += u32::from(round.family.is_none());
        let start = Instant::now();
        if let Some(found) = trial.attempt(&round, &round.input(kit, scope))? {
            bar.finish_and_clear();
            // Saved first, since printing ends us if the reader has gone.
            let saved = Saved::new(&found, &options.save.join(&problem.name))?;
            println!("Round {number} ({round}) fails. {}", found.failure);
            println!(
                "Saved at once as {saved}, {} bytes. Looking for a smaller input.",
                found.input.len()
            );
            let time = Duration::from_secs(options.shrink_time.into());
            let smallest = shrink::shrink(&trial, &round, found, time, start.elapsed())?;
            saved.replace(&smallest)?;
            report::print(&smallest, &saved, &trial, &options, &workspace)?;
            return Ok(false);
        }
        bar.inc(1);
    }
    bar.finish_and_clear();
    let larger = options.rounds - small;
    println!("No fault: {small} inputs agree with game-tree search, and {larger} with the textbook solver.");
    Ok(true)
}
