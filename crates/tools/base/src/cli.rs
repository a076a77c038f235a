//! What the scripts' command lines have in common.

use crate::scratch::{self, Scratch};
use anyhow::Result;
use nix::sys::signal::{signal, SigHandler, Signal};
use std::fmt;
use std::process::ExitCode;

/// The compiler's message. It is the solution's fault, unlike a compiler that is missing.
#[derive(Debug)]
pub struct CompileError(pub String);

impl fmt::Display for CompileError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for CompileError {}

/// Reads the command line, or exits with the script's help or a complaint.
fn parse<T: clap::Args>() -> T {
    let binary = std::env::current_exe().unwrap_or_default();
    let name = format!("scripts/{}.sh", binary.file_name().unwrap_or_default().display());
    let command = T::augment_args(clap::Command::new("script")).bin_name(&name).display_name(name);
    let matches = command.version(env!("CARGO_PKG_VERSION")).get_matches();
    T::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}

/// Gives 0 if `script` passes, 1 if a solution fails, and 2 on misuse.
pub fn main<T: clap::Args>(script: impl FnOnce(T) -> Result<bool>) -> ExitCode {
    // SAFETY: no handler is installed. The default lets `| head` end us without a panic.
    let _ = unsafe { signal(Signal::SIGPIPE, SigHandler::SigDfl) };
    let options = parse();
    match Scratch::claim().and_then(|_scratch| script(options)) {
        Ok(passed) => ExitCode::from(u8::from(!passed)),
        Err(error) if error.is::<CompileError>() => {
            println!("  {}  {error}", console::style("CE").red().bold());
            ExitCode::from(1)
        }
        Err(error) => {
            eprintln!("error: {:#}", scratch::explained(error));
            ExitCode::from(2)
        }
    }
}
