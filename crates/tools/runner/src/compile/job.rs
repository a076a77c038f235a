//! What compiling is in every language.

use super::cache::Facts;
use crate::{plain_text, Program};
use anyhow::{Context, Result};
use base::cli::CompileError;
use base::host::{capture, read, shown, Captured};
use base::{scratch, Judge, Workspace};
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Judging,
    /// It stops at the first memory error, overflow or undefined behaviour.
    Sanitizing,
    /// A compiled program gets debug information and frame pointers.
    Profiling,
    /// A file that bundle.sh made, which must need nothing else.
    Submitting,
    /// A reference solution, which may import the files beside it.
    Answering,
    /// A generator or a checker, which may too. A shell command is passed each run's arguments.
    TakingArguments,
}

impl Purpose {
    pub fn has_neighbours(self) -> bool {
        matches!(self, Self::Answering | Self::TakingArguments)
    }
}

pub struct Job<'a> {
    /// The user's file, for messages.
    pub name: String,
    /// The user's file, or a copy in UTF-8 if it is in UTF-16.
    pub source: PathBuf,
    /// The folder of the user's file.
    pub folder: PathBuf,
    /// A scratch folder, and the one within it for what is worth keeping.
    pub home: &'a Path,
    pub built: PathBuf,
    pub workspace: &'a Workspace,
    pub judge: &'a Judge,
    pub purpose: Purpose,
}

impl<'a> Job<'a> {
    pub fn new(
        path: &Path,
        home: &'a Path,
        workspace: &'a Workspace,
        judge: &'a Judge,
        purpose: Purpose,
    ) -> Result<Self> {
        let bytes = read(path)?;
        let mut source = path.to_owned();
        let mark = encoding_rs::Encoding::for_bom(&bytes);
        let is_utf_16 = mark.is_some_and(|(encoding, _)| encoding != encoding_rs::UTF_8);
        // A submission is in a new folder each time, which the cache must not see.
        let is_submission = purpose == Purpose::Submitting;
        let own_name = path.file_name().unwrap_or_default();
        if is_utf_16 || is_submission {
            source = home.join(own_name);
            std::fs::write(&source, plain_text(&bytes))?;
        }
        let name = shown(if is_submission { own_name.as_ref() } else { path });
        let built = home.join("built");
        std::fs::create_dir(&built)?;
        let folder = path.with_file_name("");
        Ok(Self { name, source, folder, home, built, workspace, judge, purpose })
    }

    pub fn capture(&self, command: &mut Command) -> Result<Captured> {
        let tool = command.get_program().to_string_lossy().into_owned();
        // We read its messages, so they must be in English.
        command.envs(&self.judge.environment).env("TMPDIR", self.home).env("LANGUAGE", "C");
        capture(command).with_context(|| format!("{} needs {tool}", self.name))
    }

    /// Returns all that the compiler printed, or a [`CompileError`].
    pub fn run(&self, command: &mut Command) -> Result<String> {
        let ran = self.capture(command)?;
        let message = ran.output + &ran.errors;
        if ran.status.success() {
            Ok(message)
        } else {
            Err(self.failure(&message))
        }
    }

    /// A [`CompileError`], unless the compiler only had no room to write.
    pub fn failure(&self, message: &str) -> anyhow::Error {
        const LINES_SHOWN: usize = 40;
        if let Err(error) = scratch::require_room(self.home) {
            return error;
        } else if scratch::SIGNS_OF_NO_ROOM.iter().any(|sign| message.contains(sign)) {
            return std::io::Error::from(std::io::ErrorKind::StorageFull).into();
        }
        // Warnings must not crowd out the first error.
        let is_error = |line: &str| line.contains("error: ") || line.starts_with("error[");
        let first_error = message.lines().position(is_error).unwrap_or(0);
        let skipped = if first_error < LINES_SHOWN / 2 { 0 } else { first_error };
        let lines: Vec<_> = message.lines().skip(skipped).take(LINES_SHOWN).collect();
        let lines = lines.join("\n").replace(&*self.source.to_string_lossy(), &self.name);
        CompileError(format!("{} does not compile:\n{lines}", self.name)).into()
    }

    /// Gives `program` its warnings, and says what there is to say of it.
    pub fn program(&self, program: Program, facts: Facts) -> Program {
        facts.notes.iter().for_each(|note| eprintln!("note: {note}"));
        Program { warnings: facts.warnings, ..program }
    }
}
