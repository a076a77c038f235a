//! The Rust submission.

use crate::subject::Subject;
use crate::{Submission, LIKELY_LIMIT, MARK};
use anyhow::{ensure, Context, Result};
use base::host::{capture, tool};
use std::process::Command;

pub fn make(subject: &Subject) -> Result<Submission> {
    let bundle = bundler::bundle(subject.binary())?;
    let judge = &subject.problem.judge;
    let editions = bundle.editions.join(" or ");
    let has_judge = judge.takes_rust && !judge.name.is_empty();
    ensure!(
        !has_judge || bundle.editions.contains(&&*judge.rust_edition),
        "it does what its source does only in edition {editions}, and {} has edition {}",
        judge.name,
        judge.rust_edition
    );
    let language = format!("Rust {editions}");
    let header = format!(
        "// {}\n// {MARK}, for edition {editions}. Edit the source, not this file.\n",
        subject.problem.heading()
    );
    let mut source = format!("{header}\n{}", bundle.readable);
    let limit = judge.source_limit_bytes.unwrap_or(LIKELY_LIMIT);
    if source.len() as u64 > limit {
        let note =
            format!("printed without comments or layout, since it would be over {limit} bytes");
        let header = format!("{header}// Its libraries are {note}.\n\n");
        let compact = bundle.compact((limit as usize).saturating_sub(header.len()))?;
        if header.len() + compact.len() < source.len() {
            source = header + &compact;
            eprintln!("note: the libraries of {} are {note}", subject.problem.name);
        }
    }
    try_compiling(&source, &bundle.editions, subject.is_ours)?;
    Ok(Submission { source, language })
}

/// With `$BUNDLE_RUSTC`, in each edition that it knows. Our own problems must draw no warning.
fn try_compiling(source: &str, editions: &[&str], is_ours: bool) -> Result<()> {
    let rustc = || Command::new(tool("BUNDLE_RUSTC", "rustc"));
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("main.rs"), source)?;
    let is_suited = |flags: &&[&str]| editions.iter().any(|edition| flags.contains(edition));
    for flags in bundler::JUDGE_FLAGS.into_iter().filter(is_suited) {
        let is_known = capture(rustc().args(flags).arg("--print=sysroot"))?.status.success();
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
