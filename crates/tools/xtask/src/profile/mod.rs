//! `scripts/profile.sh`.

mod callgrind;
mod perf;
mod stacks;
mod symbols;

use crate::cases;
use crate::run::{Limits, Program};
use crate::verdict::breakdown;
use crate::workspace::{shown, Problem, Workspace};
use anyhow::{bail, Context, Result};
use std::path::{Path, PathBuf};
use std::time::Duration;
use symbols::Symbols;

#[derive(clap::Args)]
pub struct Options {
    problem: String,
    /// An input file [default: the slowest judge-limit family]
    input: Option<PathBuf>,
    /// Count instructions with valgrind, exactly and repeatably
    #[arg(long)]
    callgrind: bool,
}

/// What the profilers run.
struct Subject {
    binary: PathBuf,
    symbols: Symbols,
    scratch: tempfile::TempDir,
}

impl Subject {
    fn store(&self, input: &[u8]) -> Result<PathBuf> {
        let path = self.scratch.path().join("input");
        std::fs::write(&path, input)?;
        Ok(path)
    }

    /// The best of a few runs. Fails if the solver does.
    fn time(&self, input: &[u8]) -> Result<Duration> {
        let program = Program::new(&self.binary);
        (0..7).try_fold(Duration::MAX, |best, _| {
            let outcome = program.run(input, Limits::GENEROUS)?;
            match breakdown(&outcome, Limits::GENEROUS) {
                Some(failure) => bail!("the solver fails on this input. {failure}"),
                None => Ok(best.min(outcome.time)),
            }
        })
    }
}

pub fn run(options: Options) -> Result<()> {
    let workspace = Workspace::load()?;
    let problem = workspace.problem(&options.problem)?;
    let given =
        options.input.map(|path| anyhow::Ok((shown(&path), cases::read(&path)?))).transpose()?;
    let folder = workspace.output_folder("profile")?;
    let scratch = tempfile::tempdir_in(&folder)?;
    let use_perf = choose_perf(options.callgrind, scratch.path())?;

    let frame_pointers = r#"--config=build.rustflags=["-Cforce-frame-pointers=yes"]"#;
    let binary =
        workspace.build(&problem.name, &problem.name, &["--profile=profiling", frame_pointers])?;
    let subject = Subject { symbols: Symbols::load(&binary, workspace.root())?, binary, scratch };
    let (name, input) = match given {
        Some(given) => given,
        None => slowest_family(problem, &subject, use_perf)?,
    };

    let time = subject.time(&input)?;
    let input = subject.store(&input)?;
    let (stacks, unit, method) = if use_perf {
        let (stacks, runs) = perf::sample(&subject, &input, time)?;
        (stacks, "samples", format!("perf, {runs} runs"))
    } else {
        (callgrind::count(&subject, &input)?, "instructions", "callgrind".to_owned())
    };
    let title = format!("{} on {name}: {:.0} {unit} ({method})", problem.name, stacks.total());
    println!("{title}\n\n{}", stacks.summary());
    let picture = folder.join(format!("{}.svg", problem.name));
    stacks.draw(&title, unit, &picture)?;
    println!("Flame graph: {}", shown(&picture));
    Ok(())
}

fn choose_perf(wants_callgrind: bool, scratch: &Path) -> Result<bool> {
    if !wants_callgrind && perf::works(scratch) {
        return Ok(true);
    }
    match (callgrind::works(), wants_callgrind) {
        (true, true) => {}
        (true, false) => eprintln!("perf is missing or not permitted, so this uses callgrind."),
        (false, true) => {
            bail!("--callgrind needs valgrind: install it (Debian: apt install valgrind)")
        }
        (false, false) => bail!(
            "install perf or valgrind (Debian: apt install linux-perf valgrind); \
             perf also needs kernel.perf_event_paranoid to be 2 or less"
        ),
    }
    Ok(false)
}

/// By time for perf, and by instructions for callgrind, so that its choice repeats too.
fn slowest_family(
    problem: &Problem,
    subject: &Subject,
    by_time: bool,
) -> Result<(String, Vec<u8>)> {
    let mut costed = Vec::new();
    for (name, input) in problem.benchmarks()? {
        let cost = if by_time {
            subject.time(&input)?.as_secs_f64()
        } else {
            callgrind::count(subject, &subject.store(&input)?)?.total()
        };
        costed.push((cost, (name, input)));
    }
    Ok(costed.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).context("there is no family")?.1)
}
