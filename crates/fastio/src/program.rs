//! What every `main` does around its solver.

use crate::about::{About, EarlyExit, Streams};
use crate::{os, Error, Result, Scanner, Writer};
use std::io;

/// How many cases one input holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cases {
    /// Exactly one. Anything after it draws a warning.
    One,
    /// Any number, none included.
    UntilEnd,
}

/// Calls `answer` for each case of the input, then ends the process.
///
/// The exit code is 0 on success or a closed pipe, 1 on any other failed write, and 2 on bad
/// input. Messages go to standard error and start with `name`. With the `cli` feature, an
/// argument names the input file, and `--help` prints `help`.
pub fn run(
    name: &str,
    help: &str,
    cases: Cases,
    answer: impl FnMut(&mut Scanner<os::Input>, &mut Writer<os::Output>) -> Result<()>,
) -> ! {
    run_program(About { name, version: None, help }, cases, answer)
}

/// [`run`] for a program that also answers `--version`.
pub fn run_versioned(
    name: &str,
    version: &str,
    help: &str,
    cases: Cases,
    answer: impl FnMut(&mut Scanner<os::Input>, &mut Writer<os::Output>) -> Result<()>,
) -> ! {
    run_program(About { name, version: Some(version), help }, cases, answer)
}

fn run_program(
    about: About,
    cases: Cases,
    mut answer: impl FnMut(&mut Scanner<os::Input>, &mut Writer<os::Output>) -> Result<()>,
) -> ! {
    let name = about.name;
    let Streams { input, output, await_end } = match os::open(about) {
        Ok(streams) => streams,
        Err(EarlyExit::Misuse(message)) => exit_with(2, name, &message),
        Err(EarlyExit::Replied(written)) => {
            exit_if_failed(name, written);
            os::exit(0)
        }
    };
    let mut input = Scanner::new(input);
    let mut output = Writer::new(output);
    let mut answer_all = || {
        while cases == Cases::One || !input.at_end()? {
            answer(&mut input, &mut output)?;
            if cases == Cases::One {
                break;
            }
            // Someone at a terminal wants this answer before typing the next case.
            if !input.skip_buffered_spaces() || output.outcome.is_err() {
                exit_if_failed(name, output.flush());
            }
        }
        Ok(())
    };
    let outcome = answer_all();
    exit_if_failed(name, output.flush());
    if let Err(Error(message)) = outcome {
        exit_with(2, name, &message);
    }
    if input.skip_buffered_spaces() || await_end && matches!(input.at_end(), Ok(false)) {
        exit_with(0, name, &input.error(&["warning: extra data after the case is ignored"]).0);
    }
    os::exit(0)
}

fn exit_if_failed(name: &str, written: io::Result<()>) {
    match written {
        Ok(()) => {}
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => os::exit(0),
        Err(error) => exit_with(1, name, &("cannot write: ".to_owned() + &os::describe(&error))),
    }
}

#[inline(never)]
fn exit_with(code: i32, name: &str, message: &str) -> ! {
    [name, ": ", message, "\n"].into_iter().for_each(os::write_error);
    os::exit(code)
}
