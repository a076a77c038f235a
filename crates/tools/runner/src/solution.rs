//! What `--run` and its kin take: a source file, a program or a shell command.

use crate::cases::is_named_as_input;
use crate::compile::{compile, Language, Purpose};
use crate::host::read;
use crate::working_folder::WorkingFolder;
use crate::{shell, Judge, Problem, Program, Workspace};
use anyhow::{ensure, Result};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

/// A user's solution to `problem`, compiled if need be.
pub fn solution(
    text: &str,
    workspace: &Workspace,
    problem: &Problem,
    purpose: Purpose,
) -> Result<Program> {
    program_in(&std::env::current_dir()?, text, workspace, &problem.judge, purpose)
}

/// The program that `text` names, as typed in `folder`.
pub(crate) fn program_in(
    folder: &Path,
    text: &str,
    workspace: &Workspace,
    judge: &Judge,
    purpose: Purpose,
) -> Result<Program> {
    ensure!(!text.trim().is_empty(), "the command is empty");
    let file = named_file(folder, text);
    let source = file.as_deref().and_then(|path| Some((path, language_to_compile(path)?)));
    ensure!(
        purpose != Purpose::Sanitizing || matches!(source, Some((_, Language::C | Language::Cpp))),
        "--sanitize needs a C or C++ source file, and {text} is not one"
    );
    let mut program = match (source, &file) {
        (Some((path, language)), _) => compile(path, language, workspace, judge, purpose)?,
        (None, Some(path)) if is_executable(path) => Program::new(path),
        _ => shell_command(folder, text, purpose)?,
    };
    // A judge shows a source file no other file. One with a `#!` line is a program too.
    program.folder = Some(match source {
        Some((path, _)) if !is_script(path) => WorkingFolder::empty()?,
        // A forgotten `freopen("in.txt")` must fail here as it does on the judge.
        None if file.as_deref().is_some_and(|path| is_executable(path) && !is_script(path)) => {
            WorkingFolder::like(folder, text)?.without(is_named_as_input)
        }
        _ => WorkingFolder::like(folder, text)?,
    });
    // Last on the path, the folder lends its programs without hiding any other.
    let mut path = std::env::var_os("PATH").unwrap_or_default();
    path.extend([":".as_ref(), folder.as_os_str()]);
    let variables = judge.environment.iter().map(|(name, value)| (name.into(), value.into()));
    program.environment.extend(variables.chain([("PATH".into(), path)]));
    Ok(program)
}

/// The file whose name is all of `text`, with or without a shell's quotes.
fn named_file(folder: &Path, text: &str) -> Option<PathBuf> {
    let unquoted = shlex::split(text).filter(|words| words.len() == 1).unwrap_or_default();
    let mut paths = vec![folder.join(text)];
    paths.extend(unquoted.iter().map(|name| folder.join(name)));
    paths.into_iter().find(|path| path.is_file())
}

/// A script says for itself how it is run, except that we see to Python's.
fn language_to_compile(path: &Path) -> Option<Language> {
    Language::of(path).filter(|&language| language == Language::Python || !is_script(path))
}

fn is_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.permissions().mode() & 0o111 != 0)
}

fn is_script(path: &Path) -> bool {
    is_executable(path) && read(path).is_ok_and(|bytes| bytes.starts_with(b"#!"))
}

fn shell_command(folder: &Path, text: &str, purpose: Purpose) -> Result<Program> {
    let is_folder = folder.join(text.trim()).is_dir() && !is_on_path(text.trim());
    ensure!(!is_folder, "cannot run the command: {text} is a folder. Name a file in it");
    shell::check_syntax(text)?;
    if let Some(script) = script_named_by(text) {
        let exists = folder.join(&script).exists() || is_on_path(&script);
        ensure!(exists, "cannot run the command: there is no file {script}");
    }
    let command = match purpose {
        Purpose::TakingArguments => format!("{} \"$@\"", text.trim_end()),
        _ => text.to_owned(),
    };
    Ok(Program::new("sh").with("-c").with("--").with(command).with(shell::NAME))
}

/// The source file that a plain command starts with, or gives to an interpreter. An interpreter
/// that cannot find it would look like a solution that crashes.
fn script_named_by(command: &str) -> Option<String> {
    const OTHER_SCRIPTS: [&str; 5] = [".sh", ".js", ".rb", ".pl", ".jar"];
    if command.contains(|letter| ";&|<>$`~*?[\n".contains(letter)) {
        return None;
    }
    let words = shlex::split(command)?.into_iter().filter(|word| !word.starts_with('-'));
    words.take(2).filter(|word| !word.contains('=')).find(|word| {
        let is_source = Language::of(word.as_ref()).is_some();
        let is_code = word.contains(char::is_whitespace) && command.contains(" -c ");
        !is_code && (is_source || OTHER_SCRIPTS.iter().any(|ending| word.ends_with(ending)))
    })
}

fn is_on_path(name: &str) -> bool {
    std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())
        .any(|folder| folder.join(name).is_file())
}
