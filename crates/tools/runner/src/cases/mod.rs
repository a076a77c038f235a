//! The one way to find test cases.

mod archive;
mod files;
mod pairing;

use crate::host::shown;
use crate::{Problem, Workspace};
use anyhow::{ensure, Context, Result};
use files::File;
use std::path::{Path, PathBuf};

pub struct Case {
    /// Its path within the data, less any `.in`.
    pub name: String,
    input: File,
    answer: Option<File>,
}

impl Case {
    /// Where the input is, for a message.
    pub fn place(&self) -> &str {
        &self.input.place
    }

    pub fn input(&self) -> Result<Vec<u8>> {
        self.input.read()
    }

    pub fn answer(&self) -> Result<Vec<u8>> {
        self.answer_file()?.read()
    }

    pub fn require_answer(&self) -> Result<()> {
        self.answer_file().map(drop)
    }

    fn answer_file(&self) -> Result<&File> {
        let is_plain = self.input.path.to_lowercase().ends_with(".in");
        let wanted = if is_plain { ".out or .ans" } else { "answer file" };
        self.answer.as_ref().with_context(|| format!("{} has no {wanted}", self.place()))
    }
}

/// The cases of each problem in the folders, zips and input files of `data`.
///
/// A case belongs to the problem that one of its folders is named after, or else to the only one
/// of `problems`. Unless `all_required`, problems with no case are passed over. Finding nothing
/// is an error, and whatever else is left out draws a note.
pub fn find<'a>(
    data: &[PathBuf],
    workspace: &Workspace,
    problems: &[&'a Problem],
    all_required: bool,
) -> Result<Vec<(&'a Problem, Vec<Case>)>> {
    let mut found: Vec<(&Problem, Vec<Case>)> =
        problems.iter().map(|&problem| (problem, Vec::new())).collect();
    for path in data {
        let (cases, where_from) = (cases_in(path)?, shown(path));
        let has_owners = cases.iter().any(|case| owner(case, workspace).is_some());
        let (mut unowned, mut is_used) = (Vec::new(), false);
        for mut case in cases {
            let owner = owner(&case, workspace);
            if let Some((_, name)) = &owner {
                case.name.clone_from(name);
            } else if problems.len() > 1 {
                let is_aside = has_owners && case.name.contains('/');
                ensure!(is_aside, "{where_from} holds cases in no problem's folder: name the one problem that they are for");
                unowned.push(case.input.path);
                continue;
            }
            if data.len() > 1 {
                let source = if path.is_dir() || archive::is_zip(path) {
                    path
                } else {
                    &path.with_file_name("")
                };
                case.name = Path::new(&shown(source)).join(case.name).display().to_string();
            }
            let is_owner =
                |problem: &Problem| owner.as_ref().is_none_or(|(name, _)| *name == problem.name);
            if let Some((_, cases)) = found.iter_mut().find(|(problem, _)| is_owner(problem)) {
                cases.push(case);
                is_used = true;
            }
        }
        note(&where_from, "in no problem's folder", &unowned);
        ensure!(is_used || all_required, "{where_from} has no folder named after a problem");
        ensure!(
            is_used,
            "{where_from} has no .in file for {}, nor any other input",
            problems[0].name
        );
    }
    if let Some((problem, _)) = found.iter().find(|(_, cases)| all_required && cases.is_empty()) {
        anyhow::bail!(
            "{} has no .in file for {}, nor any other input",
            shown(&data[0]),
            problem.name
        );
    }
    found.retain(|(_, cases)| !cases.is_empty());
    Ok(found)
}

/// The problem that one of the case's folders is named after, and the case's name without it.
fn owner(case: &Case, workspace: &Workspace) -> Option<(String, String)> {
    let mut parts = Vec::from_iter(case.name.split('/'));
    let is_named = |part: &str| {
        workspace.problems().iter().find(|problem| problem.name.eq_ignore_ascii_case(part))
    };
    let (index, problem) = parts[..parts.len() - 1]
        .iter()
        .enumerate()
        .find_map(|(index, part)| Some((index, is_named(part)?)))?;
    parts.remove(index);
    Some((problem.name.clone(), parts.join("/")))
}

fn cases_in(path: &Path) -> Result<Vec<Case>> {
    let files = if path.is_dir() {
        files::in_folder(path)?
    } else if archive::is_zip(path) {
        archive::unpack(path).with_context(|| format!("cannot read {}", shown(path)))?
    } else {
        return Ok(vec![pairing::single(path)?]);
    };
    let (mut cases, unused) = pairing::pair(&files);
    note(&shown(path), "not part of any case", &unused);
    cases.sort_by(|a, b| natord::compare_ignore_case(&a.name, &b.name).then(a.name.cmp(&b.name)));
    Ok(cases)
}

fn note(source: &str, reason: &str, paths: &[String]) {
    const SHOWN: usize = 5;
    if !paths.is_empty() {
        let more = if paths.len() > SHOWN {
            format!(" and {} more", paths.len() - SHOWN)
        } else {
            String::new()
        };
        eprintln!(
            "note: left out of {source}, as {reason}: {}{more}",
            paths[..paths.len().min(SHOWN)].join(", ")
        );
    }
}
