//! This machine's paths and tools.

use anyhow::{ensure, Context, Result};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

/// What our C files are held to, unless `CC` says otherwise.
pub const STRICT_CC: &str = "cc -ansi -pedantic-errors -Wno-long-long";

/// `path` as short as it can be written from the working directory.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let relative = path.strip_prefix(here).ok().filter(|rest| !rest.as_os_str().is_empty());
    relative.unwrap_or(path).display().to_string()
}

/// How a tool ended, and what it printed.
pub struct Captured {
    name: String,
    pub status: ExitStatus,
    pub output: String,
    pub errors: String,
}

/// The one way to run a tool to its end. Fails only if it cannot be started.
pub fn capture(command: &mut Command) -> Result<Captured> {
    let name = command.get_program().to_string_lossy().into_owned();
    let ran = command.output().with_context(|| format!("cannot start {name}"))?;
    let [output, errors] = [ran.stdout, ran.stderr].map(|it| String::from_utf8_lossy(&it).into());
    Ok(Captured { name, status: ran.status, output, errors })
}

impl Captured {
    /// Its output. A failure carries its messages.
    pub fn success(self) -> Result<String> {
        let Self { name, status, output, errors } = self;
        ensure!(status.success(), "{name} failed ({status}):\n{}", errors.trim_end());
        Ok(output)
    }
}

/// The file that `name` means as a command.
pub fn on_path(name: &Path) -> Option<PathBuf> {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let paths = std::env::split_paths(&folders).map(|folder| folder.join(name));
    paths.chain([name.to_owned()]).find(|path| path.is_file())
}

/// The program that an environment variable names, in a form that works from any folder.
pub fn tool(variable: &str, default: &str) -> PathBuf {
    let name = std::env::var_os(variable).filter(|name| !name.is_empty());
    from_anywhere(name.unwrap_or(default.into()).into())
}

/// The command, flags included, that an environment variable such as `CC` holds.
pub fn command_from(variable: &str, default: &str) -> Result<Command> {
    let text = std::env::var(variable).ok().filter(|text| !text.trim().is_empty());
    let words = shlex::split(text.as_deref().unwrap_or(default)).unwrap_or_default();
    let (name, flags) =
        words.split_first().with_context(|| format!("{variable} is not a command"))?;
    let mut command = Command::new(from_anywhere(name.into()));
    command.args(flags);
    Ok(command)
}

fn from_anywhere(name: PathBuf) -> PathBuf {
    match std::path::absolute(&name) {
        Ok(path) if name.components().count() > 1 => path,
        _ => name,
    }
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", shown(path)))
}
