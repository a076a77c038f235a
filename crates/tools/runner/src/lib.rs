//! Finds problems and cases, runs programs under limits, and gives verdicts. It knows no game.
//!
//! Every script goes through it, so they all agree. It serves them, and is not a stable library.
#![allow(missing_docs)]

pub mod cases;
pub mod check;
pub mod cli;
mod compare;
mod compile;
pub mod host;
pub mod launcher;
mod problem;
mod program;
pub mod report;
mod solution;
mod verdict;
mod working_folder;
mod workspace;

pub use compare::plain_text;
pub use problem::{Judge, Problem};
pub use program::{milliseconds, Limits, Outcome, Program};
pub use solution::{solution, Purpose};
pub use verdict::{breakdown, Failure, Referee, Rules, Verdict};
pub use workspace::Workspace;
