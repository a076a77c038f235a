//! Finds problems and cases, runs programs under limits, and gives verdicts. It knows no game.
//!
//! Every script goes through it, so they all agree. It serves them, and is not a stable library.
#![allow(missing_docs)]

pub mod cases;
pub mod check;
mod checker;
pub mod cli;
mod compare;
mod compile;
mod crash;
mod helper;
pub mod host;
pub mod launcher;
mod limits;
mod problem;
mod program;
pub mod report;
mod rules;
mod scratch;
mod shell;
mod solution;
mod verdict;
mod working_folder;
mod workspace;

pub use compare::plain_text;
pub use compile::Purpose;
pub use helper::{Helper, Role};
pub use limits::{milliseconds, Limits};
pub use problem::{Judge, Problem, UNNAMED};
pub use program::{Outcome, Program};
pub use rules::{seconds, Rules};
pub use solution::solution;
pub use verdict::{breakdown, Failure, Referee, Verdict};
pub use workspace::{cargo, Workspace};
