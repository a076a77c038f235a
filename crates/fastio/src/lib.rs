//! Checked, streaming input and buffered output for judge programs.
//!
//! ```no_run
//! fastio::solve(|input, output| {
//!     let (n, k): (usize, i64) = input.read()?;
//!     let terms: Vec<i64> = input.list(n)?;
//!     let edges: Vec<[u32; 2]> = input.list(n - 1)?;
//!     let (word, x): (String, f64) = input.read()?;
//!     output.list(terms.iter().map(|term| term * k));
//!     writeln!(output, "{} {word} {x}", edges[0][0]);
//!     Ok(())
//! })
//! ```
//!
//! [`solve`] deals with the streams and the exit code. `input` is a [`Scanner`], and `output` a
//! [`Writer`]. Bad input ends the program with its line and what was expected. In an interactive
//! problem, call [`Writer::flush`] after each question.
//!
//! # Names, limits and `--help`
//!
//! ```no_run
//! fastio::run("add", "T, then T pairs.\n", fastio::Cases::One, |input, output| {
//!     for case in 1..=input.number("case count", 1..=100)? {
//!         let a: i64 = input.number("a", -1000..=1000)?;
//!         let b: i64 = input.number("b", -1000..=1000)?;
//!         writeln!(output, "Case {case}: {}", a + b);
//!     }
//!     Ok(())
//! });
//! ```
//!
//! Where cases run until the end of the input, give [`Cases::UntilEnd`] and read one case.
//!
//! With a name and a range for each value, bad input explains itself:
//!
//! ```
//! let mut input = fastio::Scanner::new(&b"\n\n12"[..]);
//! let error = input.number("colour", 1..=10).unwrap_err();
//! assert_eq!(error.to_string(), "line 3: colour 12 is outside 1..=10");
//! ```
//!
//! # Edges, counted from 0 or 1
//!
//! ```
//! # let mut input = fastio::Scanner::new(&b"3 2\n1 2\n3 1\n"[..]);
//! const FIRST: usize = 1; // or 0
//! let nodes: usize = input.number("node count", 1..=100_000)?;
//! let mut neighbours = vec![Vec::new(); nodes];
//! for _ in 0..input.number("edge count", 0..=200_000)? {
//!     let from = input.number("node", FIRST..=FIRST + nodes - 1)? - FIRST;
//!     let to = input.number("node", FIRST..=FIRST + nodes - 1)? - FIRST;
//!     neighbours[from].push(to);
//! }
//! assert_eq!(neighbours, [vec![1], vec![], vec![0]]);
//! # Ok::<(), fastio::Error>(())
//! ```
//!
//! # A grid
//!
//! ```
//! # let mut input = fastio::Scanner::new(&b"2\n.#.\n##.\n"[..]);
//! let mut grid = Vec::new();
//! for _ in 0..input.number("row count", 1..=1000)? {
//!     grid.push(input.token("row")?.to_vec());
//! }
//! assert_eq!(grid[0][1], b'#');
//! # Ok::<(), fastio::Error>(())
//! ```
//!
//! # Lines and floats
//!
//! ```
//! # let mut input = fastio::Scanner::new(&b"0.25\nto be or not\n"[..]);
//! assert_eq!(input.float("chance", 0.0..=1.0)?, 0.25);
//! assert_eq!(input.line("question")?, b"to be or not");
//! # Ok::<(), fastio::Error>(())
//! ```
//!
//! # The rest
//!
//! Those are all that most problems need. The other methods are for one shape each:
//!
//! | Method | For |
//! |---|---|
//! | [`Writer::number`], [`Writer::text`], [`Writer::bytes`] | output that is quicker than `write!`, and smaller in a C file |
//! | [`Scanner::pairs`], [`Scanner::mixed_pairs`] | many pairs of numbers that count from 1 |
//! | [`Scanner::small_numbers`] | many numbers from 1 to 99 |
//! | [`Scanner::bit_row`], [`Scanner::wide_bit_row`] | a grid of two symbols, as bits |

mod about;
mod error;
mod fallbacks;
mod integer;
mod lanes;
#[cfg_attr(c_route, path = "os/c_route.rs")]
mod os;
mod program;
mod scanner;
#[cfg(not(c_route))]
mod unwritten;
mod writer;

pub use error::{Error, Result};
pub use integer::Integer;
pub use program::{run, solve, Cases, Name};
pub use scanner::{Readable, Scanner};
pub use writer::{Writable, Writer};
