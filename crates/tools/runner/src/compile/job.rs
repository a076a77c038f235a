//! What compiling is in every language.

use crate::host::{read, shown};
use crate::{plain_text, Judge};
use anyhow::{Context, Result};
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Judging,
    /// C and C++ stop at the first memory error or undefined behaviour.
    Sanitizing,
    /// A compiled program gets debug information and frame pointers.
    Profiling,
    /// A shell command is passed the arguments of each run.
    TakingArguments,
}

/// The compiler's message. It is the solution's fault, unlike a compiler that is missing.
#[derive(Debug)]
pub struct CompileError(pub(super) String);

impl fmt::Display for CompileError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for CompileError {}

pub struct Job<'a> {
    /// The user's file, for messages.
    pub name: String,
    /// The user's file, or a copy in UTF-8 if it is in UTF-16.
    pub source: PathBuf,
    /// Where the results go.
    pub home: &'a Path,
    pub judge: &'a Judge,
    pub purpose: Purpose,
}

impl<'a> Job<'a> {
    pub fn new(path: &Path, home: &'a Path, judge: &'a Judge, purpose: Purpose) -> Result<Self> {
        let bytes = read(path)?;
        let mut source = path.to_owned();
        let mark = encoding_rs::Encoding::for_bom(&bytes);
        if mark.is_some_and(|(encoding, _)| encoding != encoding_rs::UTF_8) {
            source = home.join(path.file_name().unwrap_or_default());
            std::fs::write(&source, plain_text(&bytes))?;
        }
        Ok(Self { name: shown(path), source, home, judge, purpose })
    }

    /// Returns all that the compiler printed, or a [`CompileError`].
    pub fn run(&self, command: &mut Command) -> Result<String> {
        const LINES_SHOWN: usize = 40;
        let tool = command.get_program().to_string_lossy().into_owned();
        let output = command.envs(&self.judge.environment).env("TMPDIR", self.home).output();
        let output = output
            .with_context(|| format!("{} needs {tool}, which cannot be started", self.name))?;
        let message =
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        if output.status.success() {
            return Ok(message);
        }
        // Warnings must not crowd out the first error.
        let first_error = message.lines().position(|line| line.contains("error: ")).unwrap_or(0);
        let skipped = if first_error < LINES_SHOWN / 2 { 0 } else { first_error };
        let lines: Vec<_> = message.lines().skip(skipped).take(LINES_SHOWN).collect();
        Err(CompileError(format!("{} does not compile:\n{}", self.name, lines.join("\n"))).into())
    }
}
