//! What the scripts' command lines have in common.

use crate::compile::CompileError;
use anyhow::Result;
use nix::sys::signal::{signal, SigHandler, Signal};
use std::ffi::OsString;
use std::process::ExitCode;

/// Implements `clap::Args` from a list of arguments and a way to read them back.
///
/// Deriving it would add a fifth to the time of a first `scripts/check.sh`.
macro_rules! arguments {
    ($type:ty, $add:expr, $read:expr) => {
        impl clap::Args for $type {
            fn augment_args(command: clap::Command) -> clap::Command {
                let add: fn(clap::Command) -> clap::Command = $add;
                add(command)
            }

            fn augment_args_for_update(command: clap::Command) -> clap::Command {
                Self::augment_args(command)
            }
        }

        impl clap::FromArgMatches for $type {
            fn from_arg_matches(matches: &clap::ArgMatches) -> Result<Self, clap::Error> {
                let read: fn(&clap::ArgMatches) -> Result<Self, clap::Error> = $read;
                read(matches)
            }

            fn update_from_arg_matches(
                &mut self,
                matches: &clap::ArgMatches,
            ) -> Result<(), clap::Error> {
                Self::from_arg_matches(matches).map(|read| *self = read)
            }
        }
    };
}
pub(crate) use arguments;

/// `--NAME VALUE`.
pub(crate) fn option(name: &'static str, value: &'static str, help: &'static str) -> clap::Arg {
    clap::Arg::new(name).long(name).value_name(value).help(help)
}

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
    match script() {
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
