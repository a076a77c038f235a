//! Saving and showing a counterexample.

use super::{Counterexample, Options, Trial};
use anyhow::{Context, Result};
use runner::host::shown;
use runner::Workspace;
use std::fmt;
use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

const LINES_SHOWN: usize = 60;

/// The `.in` of a pair that this run has made.
pub struct Saved(PathBuf);

impl Saved {
    pub fn new(found: &Counterexample, folder: &Path) -> Result<Self> {
        let saved =
            Self(claim_name(folder).with_context(|| format!("cannot save in {}", shown(folder)))?);
        saved.replace(found).map(|()| saved)
    }

    pub fn replace(&self, found: &Counterexample) -> Result<()> {
        let written = std::fs::write(&self.0, &found.input)
            .and_then(|()| std::fs::write(self.0.with_extension("out"), &found.expected));
        written.with_context(|| format!("cannot save {self}"))
    }
}

impl fmt::Display for Saved {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&shown(&self.0))
    }
}

/// Takes the first name that no file has.
fn claim_name(folder: &Path) -> std::io::Result<PathBuf> {
    std::fs::create_dir_all(folder)?;
    let mut number = 0;
    loop {
        number += 1;
        let path = |ending: &str| folder.join(format!("stress-{number}.{ending}"));
        if ["out", "ans"].iter().any(|ending| path(ending).symlink_metadata().is_ok()) {
            continue;
        }
        match File::create_new(path("in")) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
            file => return file.map(|_| path("in")),
        }
    }
}

pub(super) fn print(
    found: &Counterexample,
    saved: &Saved,
    trial: &Trial,
    options: &Options,
    workspace: &Workspace,
) -> Result<()> {
    println!("Shrunk. {}", found.failure);
    let actual = String::from_utf8_lossy(&found.outcome.output);
    for (title, text) in
        [("input", &*found.input), ("expected", &found.expected), ("actual", &actual)]
    {
        println!("--- {title}");
        let mut lines = text.lines();
        for line in lines.by_ref().take(LINES_SHOWN) {
            println!("{line:.200}");
        }
        if let left @ 1.. = lines.count() {
            println!("... and {left} more lines");
        }
    }
    println!("---");
    for line in runner::report::clues(&trial.program, found.input.as_bytes(), &found.outcome) {
        println!("{line}");
    }
    let (name, script) =
        (&workspace.problem(&options.problem)?.name, |name| script(workspace, name));
    if found.is_slow() {
        println!("It is too slow on this input, or it hangs. To test only its answers, add --time-limit 60.");
    } else if let Some(explanation) = crate::explain::in_brief(name, &found.input) {
        match explanation? {
            Some(text) => println!("{text}---"),
            None => println!(
                "To see why: {}",
                shlex::try_join([&*script("explain"), name, &saved.to_string()])?
            ),
        }
    }

    let (script, data) = (script("check"), options.save.display().to_string());
    let time_limit = options.rules.time_limit.map(|time| time.as_secs_f64().to_string());
    let mut replay = vec![&*script, name, "--data", &data];
    for (flag, value) in [
        ("--run", &options.run),
        ("--time-limit", &time_limit),
        ("--checker", &options.rules.checker),
    ] {
        replay.extend(value.iter().flat_map(|value| [flag, value]));
    }
    println!("Saved as {saved} and .out. Replay with:\n{}", shlex::try_join(replay)?);
    Ok(())
}

/// A script, as it is typed in the working directory.
fn script(workspace: &Workspace, name: &str) -> String {
    let path = shown(&workspace.root().join(format!("scripts/{name}.sh")));
    if path.contains('/') {
        path
    } else {
        format!("./{path}")
    }
}
