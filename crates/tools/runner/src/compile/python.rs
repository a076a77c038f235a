//! Python.

use super::job::Job;
use crate::host::{capture, read};
use crate::Program;
use anyhow::{Context, Result};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

pub fn compile(job: &Job) -> Result<Program> {
    let own = own_command(job).and_then(|words| Some((interpreter(&words).ok()?, words)));
    let (python, words) = match own {
        Some(own) => own,
        None => {
            let python = interpreter(&["python3".to_owned()]);
            (python.with_context(|| format!("{} needs python3", job.name))?, Vec::new())
        }
    };
    let mut check = Command::new(&python);
    check.args([
        "-B",
        "-c",
        "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')",
    ]);
    job.run(check.arg(&job.source))?;
    // The options that follow the interpreter's name, such as -O.
    let options = words.iter().rev().take_while(|word| word.starts_with('-'));
    Ok(options.fold(Program::new(python), Program::with).with("-B").with(&job.source))
}

/// The words of an executable file's `#!` line.
fn own_command(job: &Job) -> Option<Vec<String>> {
    let is_executable = job.source.metadata().ok()?.permissions().mode() & 0o111 != 0;
    let bytes = read(&job.source).ok().filter(|_| is_executable)?;
    let text = String::from_utf8_lossy(bytes.strip_prefix(b"#!")?);
    Some(text.lines().next()?.split_whitespace().map(str::to_owned).collect())
}

/// The real program behind a command. A version manager's stand-in is slow to start, which
/// would count.
fn interpreter(words: &[String]) -> Result<String> {
    let (name, flags) = words.split_first().context("there is no command")?;
    let mut command = Command::new(name);
    let path = capture(command.args(flags).args(["-c", "import sys; print(sys.executable)"]))?;
    Ok(path.trim_end().to_owned())
}
