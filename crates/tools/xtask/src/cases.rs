//! Finding test cases in a folder.

use crate::workspace::{shown, Problem};
use anyhow::{ensure, Context, Result};
use std::path::{Path, PathBuf};

/// An `.in` file.
pub struct Case(PathBuf);

impl Case {
    pub fn name(&self) -> String {
        self.0.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn input(&self) -> Result<Vec<u8>> {
        read(&self.0)
    }

    pub fn answer_path(&self) -> Result<PathBuf> {
        let mut paths =
            ["out", "ans", "OUT", "ANS"].into_iter().map(|ending| self.0.with_extension(ending));
        paths
            .find(|path| path.is_file())
            .with_context(|| format!("{} has no .out or .ans", shown(&self.0)))
    }
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", shown(path)))
}

/// The cases of each problem, from `data/<problem>/` or, for a lone problem, from `data` itself.
///
/// Unless `all_required`, problems with no folder are passed over. Finding nothing is an error.
pub fn find<'a>(
    data: &Path,
    problems: &[&'a Problem],
    all_required: bool,
) -> Result<Vec<(&'a Problem, Vec<Case>)>> {
    let loose = inputs_in(data)?;
    let is_flat = !loose.is_empty();
    ensure!(
        !is_flat || problems.len() == 1,
        "{} holds .in files directly: name the one problem that they are for",
        shown(data)
    );
    let mut loose = Some(loose);
    let mut found = Vec::new();
    for &problem in problems {
        let folder = data.join(&problem.name);
        let mut cases = loose.take().unwrap_or_default();
        if folder.is_dir() {
            cases.extend(inputs_in(&folder)?);
        } else if !all_required && !is_flat {
            continue;
        }
        ensure!(!cases.is_empty(), "{} has no .in file for {}", shown(data), problem.name);
        found.push((problem, cases));
    }
    ensure!(!found.is_empty(), "{} has no folder named after a problem", shown(data));
    Ok(found)
}

fn inputs_in(folder: &Path) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for entry in folder.read_dir().with_context(|| format!("cannot read {}", shown(folder)))? {
        let case = Case(entry?.path());
        let is_input = case.0.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("in"));
        // Archives made on macOS carry a hidden twin of every file.
        if is_input && !case.name().starts_with("._") {
            cases.push(case);
        }
    }
    // 2 comes before 10.
    cases.sort_by_cached_key(|case| {
        let name = case.name();
        (name.trim_end_matches(|last: char| last.is_ascii_digit()).to_owned(), name.len(), name)
    });
    Ok(cases)
}
