//! All contact with the operating system.
//!
//! On the C route, `c_route.rs` takes this file's place.

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
pub(crate) use cli::open;
#[cfg(test)]
mod heap;

#[cfg(not(feature = "cli"))]
use crate::about::{About, EarlyExit, Streams};
use std::io::{self, Read, Write};

pub type Input = Box<dyn Read>;
pub type Output = Box<dyn Write>;

/// The plain standard streams: a judge's sandbox may forbid any other system call.
#[cfg(not(feature = "cli"))]
pub(crate) fn open(_about: About) -> Result<Streams<Input, Output>, EarlyExit> {
    Ok(Streams { input: Box::new(io::stdin()), output: Box::new(io::stdout()), await_end: false })
}

pub(crate) fn describe(error: &io::Error) -> String {
    error.to_string()
}

pub(crate) fn write_error(text: &str) {
    // There is nowhere left to report a failure.
    let _ = io::stderr().write_all(text.as_bytes());
}

pub(crate) fn exit(code: i32) -> ! {
    std::process::exit(code)
}
