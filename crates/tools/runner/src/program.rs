//! The one way to run a program on an input.
//!
//! Its input and output are nameless files, not pipes, so it cannot block us by ignoring them.

use crate::problem::Judge;
use crate::working_folder::WorkingFolder;
use anyhow::{bail, Context, Result};
use std::ffi::{OsStr, OsString};
use std::io::{Read, Seek, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;
use tempfile::TempDir;

/// The most that a program may write to any file.
pub const OUTPUT_LIMIT: u64 = 32 << 20;
/// How much of the end of standard error is kept, at least.
const ERRORS_KEPT: usize = 1 << 16;

#[derive(Clone, Copy)]
pub struct Limits {
    /// CPU time, over all of a program's processes.
    pub time: Duration,
    /// This limits the stack too.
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

    /// How long a program may do nothing but wait.
    pub fn patience(self) -> Duration {
        (3 * self.time).max(Duration::from_secs(2))
    }
}

pub struct Outcome {
    pub status: ExitStatus,
    pub wall_time: Duration,
    pub cpu_time: Duration,
    pub peak_kib: u64,
    /// Whether it was stopped for waiting too long.
    pub was_idle: bool,
    pub output: Vec<u8>,
    /// The end of standard error.
    pub errors: String,
    /// The files that it left in its working folder.
    pub new_files: Vec<OsString>,
}

/// A program, its arguments and its surroundings.
pub struct Program {
    pub(crate) words: Vec<OsString>,
    pub(crate) environment: Vec<(OsString, OsString)>,
    pub(crate) folder: Option<WorkingFolder>,
    pub(crate) has_freopen: bool,
    _home: Option<TempDir>,
}

impl Program {
    pub fn new(path: impl Into<OsString>) -> Self {
        Self {
            words: vec![path.into()],
            environment: Vec::new(),
            folder: None,
            has_freopen: false,
            _home: None,
        }
    }

    pub fn with(mut self, argument: impl Into<OsString>) -> Self {
        self.words.push(argument.into());
        self
    }

    /// The folder that holds the program lasts as long as this does.
    pub fn keeping(self, home: TempDir) -> Self {
        Self { _home: Some(home), ..self }
    }

    /// Its file, unless it needs arguments.
    pub fn executable(&self) -> Option<&OsStr> {
        (self.words.len() == 1).then(|| &*self.words[0])
    }

    /// Gives `command` the program's environment and working folder.
    pub fn surround<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        if let Some(folder) = &self.folder {
            command.current_dir(folder.path()).env("PWD", folder.path());
        }
        command.envs(self.environment.iter().cloned())
    }

    /// Fails only if the program cannot be started.
    pub fn run(&self, input: &[u8], limits: Limits) -> Result<Outcome> {
        self.launch(&self.words, input, limits)
    }

    /// Runs it by way of a measuring tool, with no limit to speak of.
    pub fn run_under(&self, tool: &str, flags: &[&str], input: &[u8]) -> Result<Outcome> {
        let words = [tool].into_iter().chain(flags.iter().copied()).map(OsString::from);
        let limits = Limits { time: 10 * Limits::GENEROUS.time, ..Limits::GENEROUS };
        self.launch(&Vec::from_iter(words.chain(self.words.clone())), input, limits)
    }

    pub(crate) fn launch(
        &self,
        words: &[OsString],
        input: &[u8],
        limits: Limits,
    ) -> Result<Outcome> {
        let (mut stdin, mut stdout) = (tempfile::tempfile()?, tempfile::tempfile()?);
        stdin.write_all(input)?;
        stdin.rewind()?;
        let mut launcher = std::env::current_exe()?.into_os_string();
        launcher.push("-launch");
        let mut launcher = self
            .surround(&mut Command::new(launcher))
            .args(
                [limits.time.as_millis() as u64, limits.memory_kib].map(|bound| bound.to_string()),
            )
            .args(words)
            .stdin(stdin)
            .stdout(stdout.try_clone()?)
            .stderr(Stdio::piped())
            .spawn()
            .context("cannot start the launcher")?;
        let errors = tail(launcher.stderr.take().expect("it is piped"))?;
        let (errors, report) = errors.rsplit_once('\n').unwrap_or_default();
        let numbers: Vec<u64> = report.split(' ').filter_map(|word| word.parse().ok()).collect();
        let (true, &[status, wall, cpu, peak_kib, was_idle]) =
            (launcher.wait()?.success(), &numbers[..])
        else {
            bail!("cannot run the command: {report}");
        };
        let mut output = Vec::new();
        stdout.rewind()?;
        stdout.read_to_end(&mut output)?;
        let outcome = Outcome {
            status: ExitStatus::from_raw(status as i32),
            wall_time: Duration::from_nanos(wall),
            cpu_time: Duration::from_nanos(cpu),
            peak_kib,
            was_idle: was_idle != 0,
            output,
            errors: errors.to_owned(),
            new_files: self.folder.as_ref().map(WorkingFolder::tidy).unwrap_or_default(),
        };
        if let Some(complaint) = outcome.shells_complaint() {
            bail!("cannot run the command: {complaint}");
        }
        Ok(outcome)
    }
}

impl Outcome {
    /// What `sh` said of a command that it could not find or start.
    fn shells_complaint(&self) -> Option<&str> {
        let said = self.errors.lines().rfind(|line| line.starts_with("sh: "))?;
        // In a pipeline, only the last command's exit code is seen.
        let is_missing = said.ends_with("not found") && self.output.is_empty();
        (matches!(self.status.code(), Some(126 | 127)) || is_missing).then_some(said)
    }
}

fn tail(mut stream: impl Read) -> Result<String> {
    let mut kept = Vec::new();
    while stream.by_ref().take(ERRORS_KEPT as u64).read_to_end(&mut kept)? > 0 {
        if kept.len() > 2 * ERRORS_KEPT {
            kept = kept.split_off(kept.len() - ERRORS_KEPT);
        }
    }
    Ok(String::from_utf8_lossy(&kept).into_owned())
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}
