//! `scripts/bundle.sh`.

mod outside;

use crate::submission::c_file;
use crate::submission::rust_file::{self, Warnings};
use anyhow::{ensure, Context, Result};
use runner::host::shown;
use runner::{Judge, Problem, Workspace};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

/// A judge whose limit is not known is likely to take this much.
const LIKELY_LIMIT: u64 = 40_000;

/// Write each problem as one file in dist/, ready to submit.
#[derive(clap::Args)]
pub struct Options {
    /// What to bundle: a problem, a .rs file, or the folder of any crate [default: every problem]
    #[arg(value_name = "PROBLEM|PATH")]
    subjects: Vec<String>,
    /// Write C89 instead, by way of $WASM_RUSTC or rustc with the wasm target
    #[arg(long)]
    c: bool,
}

pub fn run(options: Options) -> Result<()> {
    let workspace = Workspace::load()?;
    let dist = workspace.root().join("dist");
    let ending = if options.c { "c" } else { "rs" };
    let file_for = |problem: &Problem| dist.join(format!("{}.{ending}", problem.name));
    let is_path = |text: &String| {
        text.ends_with(".rs") || Path::new(text).exists() && !names_problem(text, &workspace)
    };
    let (paths, names): (Vec<_>, Vec<_>) = options.subjects.into_iter().partition(is_path);
    if paths.is_empty() || !names.is_empty() {
        for problem in workspace.select(&names)? {
            write(&workspace, problem, options.c, Warnings::Denied, &file_for(problem))?;
        }
    }
    for path in paths.iter().map(Path::new) {
        let scratch = tempfile::tempdir()?;
        let (stand_in, problem) = outside::stand_in(path, &workspace, scratch.path())?;
        let file = file_for(&problem);
        ensure!(
            file.canonicalize().ok() != Some(path.canonicalize()?),
            "{} would be overwritten by its own bundle: move it out of dist/",
            shown(path)
        );
        write(&stand_in, &problem, options.c, Warnings::Allowed, &file)?;
    }
    Ok(())
}

/// A problem's exact name wins over a folder of that name, and a crate wins over a judge's id.
fn names_problem(text: &str, workspace: &Workspace) -> bool {
    let is_crate = Path::new(text).join("Cargo.toml").exists();
    workspace.problem(text).is_ok_and(|problem| problem.name == text || !is_crate)
}

fn write(
    workspace: &Workspace,
    problem: &Problem,
    as_c: bool,
    warnings: Warnings,
    path: &Path,
) -> Result<()> {
    let source = if as_c {
        checked_c(workspace, problem)
    } else {
        checked_rust(workspace, problem, warnings)
    };
    let source = source.with_context(|| problem.name.clone())?;
    let judge = &problem.judge;
    let destination = if as_c || judge.takes_rust {
        check_size(
            &path.file_name().unwrap_or_default().to_string_lossy(),
            source.len() as u64,
            judge,
        )?;
        let language = if as_c { "C or C++" } else { "Rust" };
        format!("submit as {language} to {judge}, {}", judge.url)
    } else {
        format!("for a judge that takes Rust; {} does not, so use --c", judge.name)
    };

    // Renaming means that the file is never seen half written.
    let dist = path.with_file_name("");
    std::fs::create_dir_all(&dist)?;
    let file = tempfile::Builder::new()
        .permissions(PermissionsExt::from_mode(0o666))
        .tempfile_in(&dist)?;
    std::fs::write(&file, &source)?;
    file.persist(path).with_context(|| format!("cannot write {}", shown(path)))?;
    let destination = destination.trim_end_matches([',', ' ']);
    println!("{:<24} {:>6} bytes  {destination}", shown(path), source.len());
    Ok(())
}

fn checked_c(workspace: &Workspace, problem: &Problem) -> Result<String> {
    let source = c_file::source(workspace, problem)?;
    c_file::compile(&source, tempfile::tempdir()?.path())?;
    Ok(source)
}

/// Our problems must suit every judge. A user's own file need suit only one.
fn checked_rust(workspace: &Workspace, problem: &Problem, warnings: Warnings) -> Result<String> {
    let source = rust_file::source(workspace, problem)?;
    let complaints = rust_file::complaints(&source, warnings)?;
    let suits_one = complaints.iter().any(Option::is_none);
    match complaints.into_iter().flatten().next() {
        Some(complaint) if warnings == Warnings::Denied || !suits_one => return Err(complaint),
        Some(complaint) => eprintln!("warning: {complaint}, so choose another edition"),
        None => {}
    }
    Ok(source)
}

fn check_size(file: &str, bytes: u64, judge: &Judge) -> Result<()> {
    match judge.source_limit_bytes {
        Some(limit) => ensure!(bytes <= limit, "{file} would be {bytes} bytes, and {} takes {limit}", judge.name),
        None if bytes > LIKELY_LIMIT => eprintln!(
            "warning: {file} is over {LIKELY_LIMIT} bytes, which {} may refuse: its limit is not confirmed",
            if judge.name.is_empty() { "a judge" } else { &judge.name }
        ),
        None => {}
    }
    Ok(())
}
