//! What the scripts' command lines have in common.

use crate::compile::CompileError;
use crate::scratch::Scratch;
use anyhow::Result;
use nix::sys::signal::{signal, SigHandler, Signal};
use std::ffi::OsString;
use std::process::ExitCode;

/// Reads the arguments of `scripts/SCRIPT.sh`, or exits with its help or a complaint.
pub fn parse<T: clap::Args>(script: &str, arguments: impl Iterator<Item = OsString>) -> T {
    let name = format!("scripts/{script}.sh");
    let command = T::augment_args(clap::Command::new("script")).bin_name(&name).display_name(name);
    let matches =
        command.version(env!("CARGO_PKG_VERSION")).no_binary_name(true).get_matches_from(arguments);
    T::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}

/// Gives 0 if `script` passes, 1 if a solution fails, and 2 on misuse.
pub fn main(script: impl FnOnce() -> Result<bool>) -> ExitCode {
    // SAFETY: no handler is installed. The default lets `| head` end us without a panic.
    let _ = unsafe { signal(Signal::SIGPIPE, SigHandler::SigDfl) };
    match Scratch::claim().and_then(|_scratch| script()) {
        Ok(passed) => ExitCode::from(u8::from(!passed)),
        Err(error) if error.is::<CompileError>() => {
            println!("  {}  {error}", console::style("CE").red().bold());
            ExitCode::from(1)
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
