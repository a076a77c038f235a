//! The one way to run a program on an input.
//!
//! Its streams are nameless files, not pipes, so it cannot block us by ignoring them.

use crate::workspace::Judge;
use anyhow::{bail, Result};
use std::ffi::OsString;
use std::fs::File;
use std::io::{Read, Seek, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus};
use std::time::Duration;
use tempfile::TempDir;

/// The most that a program may write to any file.
pub const OUTPUT_LIMIT: u64 = 32 << 20;

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub memory_kib: u64,
}

impl Limits {
    /// For measuring: these only stop a runaway.
    pub const GENEROUS: Self = Self { time: Duration::from_secs(60), memory_kib: 4 << 20 };

    pub fn of(judge: &Judge) -> Self {
        Self {
            time: Duration::from_millis(judge.time_limit_ms),
            memory_kib: judge.memory_limit_mib << 10,
        }
    }
}

pub struct Outcome {
    pub status: ExitStatus,
    /// Wall-clock time of the whole process.
    pub time: Duration,
    pub peak_kib: u64,
    pub output: Vec<u8>,
    pub errors: String,
}

/// A program and its arguments.
pub struct Program {
    words: Vec<OsString>,
    _home: Option<TempDir>,
}

impl Program {
    pub fn new(path: impl Into<OsString>) -> Self {
        Self { words: vec![path.into()], _home: None }
    }

    pub fn shell(command: &str) -> Self {
        Self::new("sh").with("-c").with(command)
    }

    pub fn with(mut self, argument: &str) -> Self {
        self.words.push(argument.into());
        self
    }

    /// The folder that holds the program lasts as long as this does.
    pub fn keeping(self, home: TempDir) -> Self {
        Self { _home: Some(home), ..self }
    }

    pub fn run(&self, input: &[u8], limits: Limits) -> Result<Outcome> {
        let (mut stdin, stdout, stderr) =
            (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
        stdin.write_all(input)?;
        stdin.rewind()?;
        let bounds = [limits.time.as_millis() as u64, limits.memory_kib, OUTPUT_LIMIT];
        let launched = Command::new(std::env::current_exe()?.with_file_name("launch"))
            .args(bounds.map(|bound| bound.to_string()))
            .args(&self.words)
            .stdin(stdin)
            .stdout(stdout.try_clone()?)
            .stderr(stderr.try_clone()?)
            .status()?;
        let errors = String::from_utf8_lossy(&contents(stderr)?).into_owned();
        let (errors, report) = errors.rsplit_once('\n').unwrap_or_default();
        let numbers: Vec<u64> = report.split(' ').filter_map(|word| word.parse().ok()).collect();
        let (true, &[status, nanoseconds, peak_kib]) = (launched.success(), &numbers[..]) else {
            bail!("the launcher failed: {report}");
        };
        Ok(Outcome {
            status: ExitStatus::from_raw(status as i32),
            time: Duration::from_nanos(nanoseconds),
            peak_kib,
            output: contents(stdout)?,
            errors: errors.to_owned(),
        })
    }
}

fn contents(mut file: File) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}
