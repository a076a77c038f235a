//! A graded test set.

use crate::submission;
use anyhow::{bail, ensure, Context, Result};
use runner::check::Build;
use runner::host::shown;
use runner::{Limits, Problem, Referee, Rules, Workspace};
use std::fs::File;
use std::io::Write;
use std::path::Path;
use testkit::{Kit, Random, Scope};

const SMALL_INPUTS: usize = 8;

/// Each input's family, size and text, from tiny to the limits. No two are the same.
fn inputs(kit: &dyn Kit, seed: u64) -> Vec<(String, String)> {
    let mut random = Random::new(seed);
    let mut seed = || random.below(u32::MAX as usize) as u64;
    let mut inputs = Vec::from_iter(
        (0..SMALL_INPUTS).map(|_| ("small".to_owned(), kit.small(seed(), Scope::Judge))),
    );
    let (tests, benchmarks) = (kit.test_families(), kit.families());
    for (percent, families) in [
        (5, &tests),
        (40, &tests),
        (40, &benchmarks),
        (100, &tests),
        (100, &tests),
        (100, &benchmarks),
    ] {
        for (family, _) in families {
            let input = kit.generate(family, seed(), percent).expect("the kit lists it");
            if inputs.iter().all(|(_, earlier)| *earlier != input) {
                inputs.push((format!("{family}-{percent}"), input));
            }
        }
    }
    inputs
}

pub fn write(
    workspace: &Workspace,
    problem: &Problem,
    kit: &dyn Kit,
    seed: u64,
    folder: &Path,
) -> Result<()> {
    let cases = (1..)
        .zip(inputs(kit, seed))
        .map(|(number, (name, input))| (folder.join(format!("{number:02}-{name}.in")), input));
    let cases = Vec::from_iter(cases);
    // An `.ans` would be believed before our `.out`.
    for path in cases
        .iter()
        .flat_map(|(path, _)| ["in", "out", "ans"].map(|ending| path.with_extension(ending)))
    {
        ensure!(
            path.symlink_metadata().is_err(),
            "{} already exists, so nothing was written",
            shown(&path)
        );
    }

    let ours = Build::default().program(workspace, problem, submission::program)?;
    let referee = Referee::new(
        workspace,
        problem,
        &Rules { time_limit: Some(Limits::GENEROUS.time), checker: None },
    )?;
    let mut files = Vec::new();
    for (path, input) in cases {
        let (answer, outcome) = (kit.textbook(&input), ours.run(input.as_bytes(), referee.limits)?);
        if let Some(failure) = referee.judge(&outcome, input.as_bytes(), answer.as_bytes())? {
            bail!(
                "our solver and the textbook one disagree on {}, so nothing was written. {failure}",
                shown(&path)
            );
        }
        files.extend([(path.with_extension("out"), answer), (path, input)]);
    }
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", shown(folder)))?;
    for (path, text) in &files {
        File::create_new(path)
            .and_then(|mut file| file.write_all(text.as_bytes()))
            .with_context(|| format!("cannot write {}", shown(path)))?;
    }
    let kilobytes = files.iter().map(|(_, text)| text.len()).sum::<usize>().div_ceil(1000);
    println!(
        "Wrote {} cases, {kilobytes} KB, to {}. Two solvers agree on each answer.",
        files.len() / 2,
        shown(folder)
    );
    Ok(())
}
