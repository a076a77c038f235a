//! All contact with the operating system.
//!
//! On the C route, `wasm.rs` takes this file's place.

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
pub(crate) use cli::open;

use std::io::{self, Read, Write};

pub type Input = Box<dyn Read>;
pub type Output = Box<dyn Write>;

/// The streams, and whether to wait for the input's end so as to see all extra data.
///
/// A bundle uses the plain standard ones: a judge's sandbox may forbid any other system call.
#[cfg(not(feature = "cli"))]
pub(crate) fn open(_name: &str, _help: &str) -> (Input, Output, bool) {
    (Box::new(io::stdin()), Box::new(io::stdout()), false)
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
