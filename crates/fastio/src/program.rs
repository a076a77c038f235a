//! What every `main` does around its solver.

use crate::{os, Result, Scanner, Writer};
use std::io::ErrorKind;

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
    let streams = os::open(name, help);
    let mut input = Scanner::new(streams.input);
    let mut output = Writer::new(streams.output);
    let outcome = loop {
        if cases == Cases::UntilEnd {
            match input.at_end() {
                Ok(false) => {}
                ended => break ended.map(drop),
            }
        }
        let outcome = answer(&mut input, &mut output);
        if outcome.is_err() || cases == Cases::One {
            break outcome;
        }
        // Someone at a terminal wants this answer before typing the next case.
        if !input.skip_buffered_blanks() || output.outcome.is_err() {
            flush(name, &mut output);
        }
    };
    flush(name, &mut output);
    if let Err(error) = outcome {
        report(name, &error.message);
        os::exit(2);
    }
    if cases == Cases::One {
        let more = streams.await_end && matches!(input.at_end(), Ok(false));
        if more || input.skip_buffered_blanks() {
            report(name, &input.error("warning: extra data after the case is ignored").message);
        }
    }
    os::exit(0)
}

fn flush(name: &str, output: &mut Writer<os::Output>) {
    if let Err(error) = output.flush() {
        exit_on_failed_write(name, error);
    }
}

pub(crate) fn exit_on_failed_write(name: &str, error: std::io::Error) -> ! {
    if error.kind() == ErrorKind::BrokenPipe {
        os::exit(0);
    }
    report(name, format!("cannot write: {error}").as_bytes());
    os::exit(1)
}

#[inline(never)]
pub(crate) fn report(name: &str, message: &[u8]) {
    for part in [name.as_bytes(), b": ", message, b"\n"] {
        os::write_error(part);
    }
}
