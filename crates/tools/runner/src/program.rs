//! The one way to run a program on an input.
//!
//! Its input and output are nameless files, not pipes, so it cannot block us by ignoring them.

use crate::limits::Limits;
use crate::shell;
use crate::working_folder::WorkingFolder;
use anyhow::{bail, Context, Result};
use std::ffi::{OsStr, OsString};
use std::io::{Read, Seek, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;
use tempfile::TempDir;

/// How much of the start of standard error is kept, and at least how much of its end.
const ERRORS_KEPT: usize = 1 << 17;

pub struct Outcome {
    pub status: ExitStatus,
    pub wall_time: Duration,
    pub cpu_time: Duration,
    pub peak_kib: u64,
    /// Whether it was stopped for waiting too long.
    pub was_idle: bool,
    pub output: Vec<u8>,
    /// The file that should hold its output, if it made none.
    pub missing_file: Option<String>,
    /// Standard error, less its middle if it is long.
    pub errors: String,
    /// The files that it wrote in its working folder.
    pub written_files: Vec<OsString>,
}

/// How a program gets its input and gives its output.
#[derive(Default)]
pub(crate) enum Channel {
    #[default]
    Standard,
    /// `NAME.in` and `NAME.out`.
    Files(String),
    /// Whichever of the two it likes.
    Either(String),
}

/// A program, its arguments and its surroundings.
#[derive(Default)]
pub struct Program {
    pub(crate) words: Vec<OsString>,
    pub(crate) environment: Vec<(OsString, OsString)>,
    pub(crate) folder: Option<WorkingFolder>,
    pub(crate) channel: Channel,
    /// The file that it was compiled from, and the compiler's warnings.
    pub(crate) source: Option<PathBuf>,
    pub(crate) warnings: Vec<String>,
    home: Option<TempDir>,
}

impl Program {
    pub fn new(path: impl Into<OsString>) -> Self {
        Self { words: vec![path.into()], ..Self::default() }
    }

    pub fn with(mut self, argument: impl Into<OsString>) -> Self {
        self.words.push(argument.into());
        self
    }

    /// The folder that holds the program lasts as long as this does.
    pub fn keeping(mut self, home: TempDir) -> Self {
        self.home = Some(home);
        self
    }

    /// With a name, it reads `NAME.in` and writes `NAME.out`.
    pub fn using_files(mut self, name: Option<&str>) -> Self {
        self.channel = name.map_or(Channel::Standard, |name| Channel::Files(name.to_owned()));
        self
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
        self.run_as(&self.words, input, limits)
    }

    /// Runs it by way of a measuring tool, with no limit to speak of.
    pub fn run_under(&self, tool: &str, flags: &[&str], input: &[u8]) -> Result<Outcome> {
        let words = [tool].into_iter().chain(flags.iter().copied()).map(OsString::from);
        let words: Vec<_> = words.chain(self.words.clone()).collect();
        self.run_as(&words, input, Limits { time: 10 * Limits::GENEROUS.time, ..Limits::GENEROUS })
    }

    pub(crate) fn run_as(
        &self,
        words: &[OsString],
        input: &[u8],
        limits: Limits,
    ) -> Result<Outcome> {
        let mut outcome = match (&self.channel, &self.folder) {
            (Channel::Files(name) | Channel::Either(name), Some(folder)) => {
                let [input_file, output_file] =
                    ["in", "out"].map(|ending| folder.path().join(format!("{name}.{ending}")));
                // A copy of the user's answer file must not pass for output.
                let _ = std::fs::remove_file(&output_file);
                let _ = std::fs::remove_file(&input_file);
                std::fs::write(&input_file, input)?;
                let needs_files = matches!(self.channel, Channel::Files(_));
                let mut outcome =
                    self.launch(words, if needs_files { b"" } else { input }, limits)?;
                if output_file.is_file() {
                    outcome.output = std::fs::read(output_file)?;
                } else if needs_files {
                    outcome.missing_file = Some(format!("{name}.out"));
                }
                let _ = std::fs::remove_file(input_file);
                outcome
            }
            _ => self.launch(words, input, limits)?,
        };
        outcome.written_files = self.folder.as_ref().map(WorkingFolder::tidy).unwrap_or_default();
        if let Some(complaint) = shell::complaint(outcome.status, &outcome.output, &outcome.errors)
        {
            bail!("cannot run the command: {complaint}");
        }
        Ok(outcome)
    }

    fn launch(&self, words: &[OsString], input: &[u8], limits: Limits) -> Result<Outcome> {
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(input)?;
        stdin.rewind()?;
        let mut stdout = tempfile::tempfile()?;
        let mut launcher = std::env::current_exe()?.into_os_string();
        launcher.push("-launch");
        let mut launcher = self
            .surround(&mut Command::new(launcher))
            .arg(std::process::id().to_string())
            .args([limits.time, limits.patience].map(|time| time.as_millis().to_string()))
            .args([limits.memory_kib, limits.stack_kib].map(|kib| kib.to_string()))
            .args(words)
            .process_group(0)
            .stdin(stdin)
            .stdout(stdout.try_clone()?)
            .stderr(Stdio::piped())
            .spawn()
            .context("cannot start the launcher")?;
        let errors = start_and_end(launcher.stderr.take().expect("it is piped"))?;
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
        Ok(Outcome {
            status: ExitStatus::from_raw(status as i32),
            wall_time: Duration::from_nanos(wall),
            cpu_time: Duration::from_nanos(cpu),
            peak_kib,
            was_idle: was_idle != 0,
            output,
            missing_file: None,
            errors: errors.to_owned(),
            written_files: Vec::new(),
        })
    }
}

fn start_and_end(mut stream: impl Read) -> Result<String> {
    let mut kept = Vec::new();
    while stream.by_ref().take(ERRORS_KEPT as u64).read_to_end(&mut kept)? > 0 {
        if kept.len() > 3 * ERRORS_KEPT {
            kept.drain(ERRORS_KEPT..kept.len() - ERRORS_KEPT);
        }
    }
    Ok(String::from_utf8_lossy(&kept).into_owned())
}
