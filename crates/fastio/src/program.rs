//! What every `main` does around its solver.

use crate::about::{About, EarlyExit, Streams};
use crate::{os, Error, Result, Scanner, Writer};
use std::io;

/// How many cases one input holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cases {
    /// Exactly one. Anything after it draws a warning, but a pipe or a terminal is not waited for.
    One,
    /// Any number, none included.
    UntilEnd,
}

/// A program's name: a string, or a pair of strings that adds the version for `--version`.
pub struct Name<'a>(&'a str, Option<&'a str>);

impl<'a, T: AsRef<str> + ?Sized> From<&'a T> for Name<'a> {
    fn from(name: &'a T) -> Self {
        Self(name.as_ref(), None)
    }
}

impl<'a> From<(&'a str, &'a str)> for Name<'a> {
    fn from((name, version): (&'a str, &'a str)) -> Self {
        Self(name, Some(version))
    }
}

/// Calls `answer` once, on standard input and output, then ends the process as [`run`] does.
pub fn solve(
    answer: impl FnOnce(&mut Scanner<os::Input>, &mut Writer<os::Output>) -> Result<()>,
) -> ! {
    let mut answer = Some(answer);
    run("solution", "", Cases::One, |input, output| {
        answer.take().map_or(Ok(()), |it| it(input, output))
    })
}

/// Calls `answer` for each case of the input, then ends the process.
///
/// The exit code is 0 on success or a closed pipe, 1 on any other failed write, and 2 on bad
/// input. Messages go to standard error and start with `name`. With the `cli` feature, an
/// argument names the input file, and `--help` prints `help`.
///
/// A failed write ends the process at once. If `answer` calls [`std::process::exit`], what it has
/// written still arrives, unless the call is from another thread: there, flush first.
pub fn run<'a>(
    name: impl Into<Name<'a>>,
    help: &str,
    cases: Cases,
    mut answer: impl FnMut(&mut Scanner<os::Input>, &mut Writer<os::Output>) -> Result<()>,
) -> ! {
    let Name(name, version) = name.into();
    let about = About { name, version, help };
    let Streams { input, output, await_end } = match os::open(about) {
        Ok(streams) => streams,
        Err(EarlyExit::Misuse(message)) => exit_with(2, name, &message),
        Err(EarlyExit::Replied(written)) => {
            exit_if_failed(name, written);
            os::exit(0)
        }
    };
    let mut input = Scanner::new(input);
    #[cfg(not(c_route))]
    let output: os::Output = Box::new(ExitOnFailure { name: name.to_owned(), output });
    let mut output = Writer::new(output);
    // SAFETY: `os::Output` is not `Send`.
    #[cfg(not(c_route))]
    unsafe {
        crate::unwritten::write_at_exit(output.held.clone());
    }
    let mut answer_all = || {
        while cases == Cases::One || !input.at_end()? {
            answer(&mut input, &mut output)?;
            if cases == Cases::One {
                break;
            }
            // Someone at a terminal wants this answer before typing the next case.
            if !input.has_buffered_word() || output.outcome.is_err() {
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
    if input.has_buffered_word() || await_end && matches!(input.at_end(), Ok(false)) {
        exit_with(0, name, &input.error(&["warning: extra data after the case is ignored"]).0);
    }
    os::exit(0)
}

/// Stops a program that would otherwise write for ever. A C file's own calls do the same.
#[cfg(not(c_route))]
struct ExitOnFailure {
    name: String,
    output: os::Output,
}

#[cfg(not(c_route))]
impl io::Write for ExitOnFailure {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        exit_if_failed(&self.name, self.output.write_all(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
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
