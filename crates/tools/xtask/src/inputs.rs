//! A problem's generated inputs.

use anyhow::{Context, Result};
use runner::Problem;
use testkit::Kit;

pub fn kit(problem: &Problem) -> Result<&'static dyn Kit> {
    testkit::kit(&problem.name).with_context(|| format!("{} has no testkit module", problem.name))
}

/// Each family's name and its input at the judge's limits.
pub fn benchmarks(problem: &Problem) -> Result<Vec<(String, Vec<u8>)>> {
    let kit = kit(problem)?;
    let input = |family: &str| Some((family.to_owned(), kit.benchmark(family, 1)?.into_bytes()));
    Ok(kit.families().into_iter().filter_map(|(family, _)| input(family)).collect())
}
