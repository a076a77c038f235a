//! What every `main` does around its solver.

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
    mut answer: impl FnMut(&mut Scanner<os::Input>, &mut Writer<os::Output>) -> Result<()>,
) -> ! {
    let (input, output, await_end) = os::open(name, help);
    let (mut input, mut output) = (Scanner::new(input), Writer::new(output));
    let mut answer_all = || {
        while cases == Cases::One || !input.at_end()? {
            answer(&mut input, &mut output)?;
            if cases == Cases::One {
                break;
            }
            // Someone at a terminal wants this answer before typing the next case.
            if !input.skip_buffered_blanks() || output.outcome.is_err() {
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
    if input.skip_buffered_blanks() || await_end && matches!(input.at_end(), Ok(false)) {
        exit_with(0, name, &input.error(&["warning: extra data after the case is ignored"]).0);
    }
    os::exit(0)
}

pub(crate) fn exit_if_failed(name: &str, written: io::Result<()>) {
    match written {
        Ok(()) => {}
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => os::exit(0),
        Err(error) => exit_with(1, name, &("cannot write: ".to_owned() + &os::describe(&error))),
    }
}

#[inline(never)]
pub(crate) fn exit_with(code: i32, name: &str, message: &str) -> ! {
    [name, ": ", message, "\n"].into_iter().for_each(os::write_error);
    os::exit(code)
}
