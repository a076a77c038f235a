//! `scripts/gen.sh`.

use crate::workspace::Workspace;
use anyhow::{Context, Result};
use std::io::Write;
use testkit::Scope;

const SMALL: (&str, &str) = ("small", "few enough moves to check by hand or by search");

#[derive(clap::Args)]
pub struct Options {
    problem: String,
    /// The shape of the input [default: list them]
    family: Option<String>,
    /// The same seed gives the same bytes
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

pub fn run(options: Options) -> Result<()> {
    let kit = Workspace::load()?.problem(&options.problem)?.kit()?;
    let families = kit.families().into_iter().chain([SMALL]);
    let list: String = families.map(|(name, stresses)| format!("{name:<14}{stresses}\n")).collect();
    let text = match options.family.as_deref() {
        None => list,
        Some(family) if family == SMALL.0 => kit.small(options.seed, Scope::Judge),
        Some(family) => kit.benchmark(family, options.seed).with_context(|| {
            format!("there is no family {family:?}: choose from\n{}", list.trim_end())
        })?,
    };
    std::io::stdout().write_all(text.as_bytes()).context("cannot write")
}
