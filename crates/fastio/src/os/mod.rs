//! All contact with the operating system.

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
pub(crate) use cli::open;

use std::io::{self, Read, Write};

pub type Input = Box<dyn Read>;
pub type Output = Box<dyn Write>;

pub(crate) struct Streams {
    pub input: Input,
    pub output: Output,
    /// Whether to wait for the end of the input, so as to see all extra data.
    pub await_end: bool,
}

/// The plain standard streams: a judge's sandbox may forbid any other system call.
#[cfg(not(feature = "cli"))]
pub(crate) fn open(_name: &str, _help: &str) -> Streams {
    Streams { input: Box::new(io::stdin()), output: Box::new(io::stdout()), await_end: false }
}

pub(crate) fn write_error(bytes: &[u8]) {
    // There is nowhere left to report a failure.
    let _ = io::stderr().write_all(bytes);
}

pub(crate) fn exit(code: i32) -> ! {
    std::process::exit(code)
}
