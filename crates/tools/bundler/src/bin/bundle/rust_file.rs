//! The Rust submission.

use crate::subject::Subject;
use crate::{Options, Submission};
use anyhow::{ensure, Context, Result};
use base::host::{capture, tool};
use base::Problem;
use bundler::{Bundle, Request};
use serde_json::Value;
use std::path::Path;
use std::process::Command;

pub fn make(subject: &Subject, limit: u64, options: &Options) -> Result<Submission> {
    let listed = subject.binary.package.metadata["bundle"]["provided"].clone();
    let listed = match listed {
        Value::Null => Vec::new(),
        Value::String(name) => vec![name],
        list => serde_json::from_value(list).context("`provided` must be \"all\" or a list")?,
    };
    let bundle = bundler::bundle(Request {
        heading: &subject.heading(),
        bytes: limit as usize,
        keeps_names: options.keep_names,
        provided: &[&options.provided[..], &listed].concat(),
        ..subject.request()
    })?;
    let Problem { name, judge, .. } = &subject.problem;
    let editions = bundle.editions.join(" or ");
    ensure!(
        !judge.sets_rust_edition() || bundle.editions.contains(&&*judge.rust_edition),
        "it does what its source does only in edition {editions}, and {} has edition {}",
        judge.name,
        judge.rust_edition
    );
    if let Some(error) = &bundle.unpruned {
        eprintln!(
            "warning: {name} keeps all its unused code, since without it rustc says:\n{error}"
        );
    }
    if let Some(note) = &bundle.squeezed {
        eprintln!("note: the libraries of {name} are {note}");
    }
    let rustc = tool("BUNDLE_RUSTC", "");
    if rustc != Path::new("") {
        ensure!(
            bundle.provided.is_empty(),
            "BUNDLE_RUSTC cannot use Cargo's build of provided crates"
        );
        try_compiling(&rustc, &bundle.source, &bundle.editions, subject.is_ours)?;
    }
    let advice = shares(&bundle);
    Ok(Submission { source: bundle.source, language: format!("Rust {editions}"), advice })
}

fn shares(Bundle { source, libraries, .. }: &Bundle) -> String {
    let own = source.len() - libraries.iter().map(|(_, bytes)| bytes).sum::<usize>();
    let others: String =
        libraries.iter().map(|(name, bytes)| format!(", {name} {bytes}")).collect();
    format!("Your own code takes {own} bytes{others}")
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
