//! `scripts/bundle.sh`.

use crate::submission::{c_file, rust_file};
use anyhow::{ensure, Context, Result};
use runner::host::shown;
use runner::{Judge, Workspace};
use std::os::unix::fs::PermissionsExt;

/// A judge whose limit is not known is likely to take this much.
const LIKELY_LIMIT: u64 = 40_000;

/// Write each problem as one file in dist/, ready to submit.
#[derive(clap::Args)]
pub struct Options {
    /// The problems to bundle [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Write C89 instead, by way of $WASM_RUSTC or rustc with the wasm target
    #[arg(long)]
    c: bool,
}

pub fn run(options: Options) -> Result<()> {
    let workspace = Workspace::load()?;
    let dist = workspace.root().join("dist");
    for problem in workspace.select(&options.problems)? {
        let scratch = tempfile::tempdir()?;
        let judge = &problem.judge;
        let (source, ending, language) = if options.c {
            (c_file::source(&workspace, problem)?, "c", "C or C++")
        } else {
            (rust_file::source(&workspace, problem)?, "rs", "Rust")
        };
        let compile = if options.c { c_file::compile } else { rust_file::compile };
        compile(&source, scratch.path()).with_context(|| problem.name.clone())?;
        let destination = if options.c || judge.takes_rust {
            check_size(&format!("{}.{ending}", problem.name), source.len() as u64, judge)?;
            format!("submit as {language} to {} {}, {}", judge.name, judge.id, judge.url)
        } else {
            format!("for a judge that takes Rust; {} does not, so use --c", judge.name)
        };

        // Renaming means that the file is never seen half written.
        let path = dist.join(format!("{}.{ending}", problem.name));
        std::fs::create_dir_all(&dist)?;
        let file = tempfile::Builder::new()
            .permissions(PermissionsExt::from_mode(0o666))
            .tempfile_in(&dist)?;
        std::fs::write(&file, &source)?;
        file.persist(&path).with_context(|| format!("cannot write {}", shown(&path)))?;
        println!("{:<24} {:>6} bytes  {destination}", shown(&path), source.len());
    }
    Ok(())
}

fn check_size(file: &str, bytes: u64, judge: &Judge) -> Result<()> {
    match judge.source_limit_bytes {
        Some(limit) => ensure!(bytes <= limit, "{file} would be {bytes} bytes, and {} takes {limit}", judge.name),
        None if bytes > LIKELY_LIMIT => eprintln!(
            "warning: {file} is over {LIKELY_LIMIT} bytes, which {} may refuse: its limit is not confirmed",
            judge.name
        ),
        None => {}
    }
    Ok(())
}
