//! Checked, streaming input and buffered output for judge programs.
//!
//! A [`Scanner`] reads numbers and words from any reader, and a [`Writer`] collects the answers:
//!
//! ```
//! use fastio::{Scanner, Writer};
//!
//! let mut input = Scanner::new(&b"3\r\n10 -4 7\r\n"[..]);
//! let mut sum = 0;
//! for _ in 0..input.number("count", 0..=100)? {
//!     sum += input.number("term", -1000..=1000)?;
//! }
//!
//! let mut text = Vec::new();
//! let mut output = Writer::new(&mut text);
//! output.number(sum);
//! output.text("\n");
//! output.flush()?;
//! drop(output);
//! assert_eq!(text, b"13\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every value has a name and a range, so bad input explains itself:
//!
//! ```
//! let mut input = fastio::Scanner::new(&b"\n\n12"[..]);
//! let error = input.number("colour", 1..=10).unwrap_err();
//! assert_eq!(error.to_string(), "line 3: colour 12 is outside 1..=10");
//! ```
//!
//! A `main` hands one case's work to [`run`], which deals with the streams and the exit code:
//!
//! ```no_run
//! fastio::run("double", "Doubles numbers.\n", fastio::Cases::UntilEnd, |input, output| {
//!     output.number(2 * input.number("value", 0..=1_000_000)?);
//!     output.text("\n");
//!     Ok(())
//! });
//! ```

mod about;
mod error;
mod integer;
mod lanes;
#[cfg_attr(c_route, path = "os/c_route.rs")]
mod os;
mod program;
mod scanner;
mod twins;
mod writer;

pub use error::{Error, Result};
pub use integer::Integer;
pub use program::{run, run_versioned, Cases};
pub use scanner::Scanner;
pub use writer::Writer;
