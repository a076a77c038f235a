//! `scripts/stress.sh`.

use crate::program::Build;
use crate::run::{Limits, Program};
use crate::verdict::{judge, Failure};
use crate::workspace::{shown, Workspace};
use anyhow::{bail, Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use testkit::{Kit, Random, Scope};

/// A fault that needs a huge input could otherwise be shrunk for hours.
const SHRINKING_TIME: Duration = Duration::from_secs(120);

#[derive(clap::Args)]
pub struct Options {
    problem: String,
    /// Test this shell command, on inputs within the judge's statement [default: our binary]
    #[arg(long, value_name = "CMD")]
    run: Option<String>,
    /// How many inputs to try: four in five are small, and the rest grow to the limits
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// The same seed gives the same inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// A failing case is saved in DIR/PROBLEM/
    #[arg(long, value_name = "DIR", default_value = "counterexamples")]
    save: PathBuf,
}

/// Gives the right answer to an input.
type Oracle = fn(&dyn Kit, &str) -> String;

struct Counterexample {
    input: String,
    expected: String,
    actual: String,
    failure: Failure,
}

struct Trial {
    kit: &'static dyn Kit,
    program: Program,
    scope: Scope,
    limits: Limits,
}

pub fn run(options: Options) -> Result<bool> {
    let workspace = Workspace::load()?;
    let problem = workspace.problem(&options.problem)?;
    let (program, scope) = match &options.run {
        Some(command) => (Program::shell(command), Scope::Judge),
        None => (Build::default().program(&workspace, problem)?, Scope::Wide),
    };
    let mut limits = Limits::of(&problem.judge);
    // This machine may be slower than the judge's.
    limits.time *= 2;
    let trial = Trial { kit: problem.kit()?, program, scope, limits };

    let rounds = options.rounds as usize;
    let (small, growing) = (rounds - rounds / 5, rounds / 5);
    let seeds = &mut Random::new(options.seed);
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} {msg}")?;
    let bar = ProgressBar::new(rounds as u64).with_style(style);
    for round in 0..rounds {
        let seed = seeds.below(u32::MAX as usize) as u64;
        let (kind, input, oracle): (_, _, Oracle) = if round < small {
            ("small".to_owned(), trial.kit.small(seed, scope), |kit, input| kit.search(input))
        } else {
            let (family, percent) = trial.growing_round(rounds - 1 - round, growing);
            let input = trial.kit.generate(family, seed, percent).context("a family is missing")?;
            (format!("{family} at {percent}%"), input, |kit, input| kit.textbook(input))
        };
        bar.set_message(kind.clone());
        if let Some(found) = trial.attempt(&input, oracle)? {
            bar.suspend(|| println!("Round {} ({kind}) fails. {}", round + 1, found.failure));
            let smallest = trial.shrink(found, oracle, &bar)?;
            bar.finish_and_clear();
            report(&smallest, &options, workspace.root())?;
            return Ok(false);
        }
        bar.inc(1);
    }
    bar.finish_and_clear();
    println!("No fault: {small} inputs agree with game-tree search, and {growing} with the textbook solver.");
    Ok(true)
}

impl Trial {
    /// The families take turns, and each has its last at the full size.
    fn growing_round(&self, rounds_left: usize, rounds: usize) -> (&'static str, usize) {
        let families = self.kit.families();
        let laps = rounds.div_ceil(families.len());
        let lap = laps - rounds_left / families.len();
        let full = if self.scope == Scope::Judge { 100 } else { 115 };
        (families[rounds_left % families.len()].0, (full * lap * lap).div_ceil(laps * laps))
    }

    fn attempt(&self, input: &str, oracle: Oracle) -> Result<Option<Counterexample>> {
        let outcome = self.program.run(input.as_bytes(), self.limits)?;
        // The shell's codes for a command that it cannot find or start.
        if matches!(outcome.status.code(), Some(126 | 127)) && outcome.errors.starts_with("sh:") {
            bail!("cannot run the command: {}", outcome.errors.trim_end());
        }
        let expected = oracle(self.kit, input);
        Ok(judge(&outcome, self.limits, expected.as_bytes()).map(|failure| Counterexample {
            input: input.to_owned(),
            expected,
            actual: String::from_utf8_lossy(&outcome.output).into_owned(),
            failure,
        }))
    }

    fn shrink(
        &self,
        mut smallest: Counterexample,
        oracle: Oracle,
        bar: &ProgressBar,
    ) -> Result<Counterexample> {
        let start = Instant::now();
        let mut trouble = Ok(());
        self.kit.shrink(&smallest.input.clone(), self.scope, &mut |input| {
            if start.elapsed() > SHRINKING_TIME {
                bar.suspend(|| {
                    println!("Shrinking ran out of time, so a smaller input may exist.")
                });
                return None;
            }
            bar.set_message(format!("shrinking: {} bytes", smallest.input.len()));
            let found = self.attempt(input, oracle).map_err(|error| trouble = Err(error)).ok()?;
            Some(found.map(|found| smallest = found).is_some())
        });
        trouble.map(|()| smallest)
    }
}

fn report(found: &Counterexample, options: &Options, root: &Path) -> Result<()> {
    println!("Shrunk. {}", found.failure);
    for (title, text) in
        [("input", &found.input), ("expected", &found.expected), ("actual", &found.actual)]
    {
        println!("--- {title}");
        let mut lines = text.lines();
        for line in lines.by_ref().take(60) {
            println!("{line:.200}");
        }
        if let left @ 1.. = lines.count() {
            println!("... and {left} more lines");
        }
    }
    let folder = options.save.join(&options.problem);
    let saved =
        save(found, &folder).with_context(|| format!("cannot save in {}", shown(&folder)))?;
    let (script, data) =
        (shown(&root.join("scripts/check.sh")), options.save.display().to_string());
    let script = if script.contains('/') { script } else { format!("./{script}") };
    let mut replay = vec![&*script, &options.problem, "--data", &data];
    replay.extend(options.run.iter().flat_map(|command| ["--run", command]));
    println!(
        "---\nSaved as {} and .out. Replay with:\n{}",
        shown(&saved),
        shlex::try_join(replay)?
    );
    Ok(())
}

/// Takes the first name that no file has.
fn save(found: &Counterexample, folder: &Path) -> std::io::Result<PathBuf> {
    std::fs::create_dir_all(folder)?;
    let mut number = 0;
    loop {
        number += 1;
        let path = |ending: &str| folder.join(format!("stress-{number}.{ending}"));
        if ["out", "ans"].iter().any(|ending| path(ending).symlink_metadata().is_ok()) {
            continue;
        }
        match File::create_new(path("in")) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
            file => file?.write_all(found.input.as_bytes())?,
        }
        File::create_new(path("out"))?.write_all(found.expected.as_bytes())?;
        return Ok(path("in"));
    }
}
