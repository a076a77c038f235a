//! What `--run` and `--checker` take: a source file, a program or a shell command.

use crate::compile::{compile, Language};
use crate::host::read;
use crate::working_folder::WorkingFolder;
use crate::{Problem, Program, Workspace};
use anyhow::{ensure, Result};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Judging,
    /// A compiled program gets debug information and frame pointers.
    Profiling,
    /// A shell command is passed the arguments of each run.
    Checking,
}

/// A user's solution to `problem`, compiled if need be.
pub fn solution(
    text: &str,
    workspace: &Workspace,
    problem: &Problem,
    purpose: Purpose,
) -> Result<Program> {
    program_in(&std::env::current_dir()?, text, workspace, problem, purpose)
}

/// The program that `text` names, as typed in `folder`.
pub(crate) fn program_in(
    folder: &Path,
    text: &str,
    workspace: &Workspace,
    problem: &Problem,
    purpose: Purpose,
) -> Result<Program> {
    ensure!(!text.trim().is_empty(), "the command is empty");
    let words = shlex::split(text).unwrap_or_default();
    let as_one_word = words.first().filter(|_| words.len() == 1).map(String::as_str);
    let file = [Some(text), as_one_word]
        .into_iter()
        .flatten()
        .map(|name| folder.join(name))
        .find(|path| path.is_file());
    let is_executable =
        |path: &Path| path.metadata().is_ok_and(|file| file.permissions().mode() & 0o111 != 0);
    let is_script =
        |path: &Path| is_executable(path) && read(path).is_ok_and(|bytes| bytes.starts_with(b"#!"));
    let source = file
        .as_deref()
        .filter(|path| !is_script(path))
        .and_then(|path| Some((path, Language::of(path)?)));

    let mut program = match (source, &file) {
        (Some((path, language)), _) => compile(path, language, &problem.judge, purpose)?,
        (None, Some(path)) if is_executable(path) => Program::new(path),
        _ => {
            require_scripts(folder, text, &words)?;
            let command = match purpose {
                Purpose::Checking => format!("{} \"$@\"", text.trim_end()),
                _ => text.to_owned(),
            };
            Program::new("sh").with("-c").with(command).with("sh")
        }
    };
    program.folder = Some(match source {
        Some(_) => WorkingFolder::empty()?,
        None => WorkingFolder::like(folder, workspace.root())?,
    });
    // Last on the path, the folder lends its programs without hiding any other.
    let mut path = std::env::var_os("PATH").unwrap_or_default();
    path.extend([":".as_ref(), folder.as_os_str()]);
    let variables =
        problem.judge.environment.iter().map(|(name, value)| (name.into(), value.into()));
    program.environment = variables.chain([("PATH".into(), path)]).collect();
    program.has_freopen = file.is_some_and(|path| {
        read(&path).is_ok_and(|bytes| bytes.windows(7).any(|word| word == b"freopen"))
    });
    Ok(program)
}

/// An interpreter that cannot find its script would look like a solution that crashes.
fn require_scripts(folder: &Path, text: &str, words: &[String]) -> Result<()> {
    if text.contains(|letter| ";&|<>$`~*?(\n".contains(letter)) {
        return Ok(());
    }
    let is_script = |word: &&String| {
        let endings = [".sh", ".js", ".rb", ".pl", ".jar"];
        Language::of(word.as_ref()).is_some() || endings.iter().any(|ending| word.ends_with(ending))
    };
    let interpreted = words.get(1).filter(is_script);
    let compiled = words.first().filter(|word| {
        words.len() == 1 && Language::of(word.as_ref()).is_some() && !is_on_path(word)
    });
    for script in interpreted.into_iter().chain(compiled) {
        ensure!(folder.join(script).exists(), "cannot run the command: there is no file {script}");
    }
    Ok(())
}

fn is_on_path(name: &str) -> bool {
    std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())
        .any(|folder| folder.join(name).is_file())
}
