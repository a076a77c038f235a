//! The Rust submission.

use crate::subject::Subject;
use crate::Submission;
use anyhow::{ensure, Context, Result};
use base::host::{capture, tool};
use std::path::Path;
use std::process::Command;

pub fn make(subject: &Subject, limit: u64) -> Result<Submission> {
    let bundle = bundler::bundle(subject.binary(), &subject.heading(), limit as usize)?;
    let judge = &subject.problem.judge;
    let editions = bundle.editions.join(" or ");
    let has_judge = judge.takes_rust && !judge.name.is_empty();
    ensure!(
        !has_judge || bundle.editions.contains(&&*judge.rust_edition),
        "it does what its source does only in edition {editions}, and {} has edition {}",
        judge.name,
        judge.rust_edition
    );
    if let Some(note) = bundle.squeezed {
        eprintln!("note: the libraries of {} are {note}", subject.problem.name);
    }
    let rustc = tool("BUNDLE_RUSTC", "");
    if rustc != Path::new("") {
        try_compiling(&rustc, &bundle.source, &bundle.editions, subject.is_ours)?;
    }
    Ok(Submission { source: bundle.source, language: format!("Rust {editions}") })
}

/// In each edition that `rustc` knows. Our own problems must draw no warning.
fn try_compiling(rustc: &Path, source: &str, editions: &[&str], is_ours: bool) -> Result<()> {
    let rustc = || Command::new(rustc);
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("main.rs"), source)?;
    let is_suited = |flags: &&[&str]| editions.iter().any(|edition| flags.contains(edition));
    for flags in bundler::JUDGE_FLAGS.into_iter().filter(is_suited) {
        let is_known = capture(rustc().args(flags).arg("--print=sysroot").current_dir(&folder))?
            .status
            .success();
        if !is_known && flags.contains(&"2024") && editions.len() > 1 {
            continue;
        }
        let lints = if is_ours { "-Dwarnings" } else { "-Awarnings" };
        capture(
            rustc().args(flags).args(["--emit=metadata", lints, "main.rs"]).current_dir(&folder),
        )?
        .success()
        .with_context(|| {
            format!("the bundle does not compile cleanly with `rustc {}`", flags.join(" "))
        })?;
    }
    Ok(())
}
