//! Telling a mistyped shell command from a solution that fails.

use anyhow::{bail, Result};
use std::process::{Command, ExitStatus};

/// Our shell signs its messages with this name. One that a solution starts signs with `sh`.
pub const NAME: &str = "the shell of --run";

/// Has the shell read `command` without running it.
pub fn check_syntax(command: &str) -> Result<()> {
    let output = Command::new("sh").args(["-n", "-c", "--", command]).output()?;
    if !output.status.success() {
        bail!(
            "cannot run the command: there is no file {command}, and as a command it gives {}",
            String::from_utf8_lossy(&output.stderr).trim_end()
        );
    }
    Ok(())
}

/// What our shell said of a program that it could not find or start.
pub fn complaint<'a>(status: ExitStatus, output: &[u8], errors: &'a str) -> Option<&'a str> {
    let said = errors.lines().rev().find_map(|line| line.strip_prefix(NAME)?.strip_prefix(": "))?;
    // In a pipeline, only the last command's exit code is seen.
    let causes = ["not found", "No such file", "Permission denied"];
    let never_started = output.is_empty() && causes.iter().any(|cause| said.contains(cause));
    (matches!(status.code(), Some(126 | 127)) || never_started).then_some(said)
}
