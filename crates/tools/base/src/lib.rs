//! What every script needs: its command line, a scratch folder, the workspace and its problems.
//!
//! It serves the scripts, and is not a stable library.
#![allow(missing_docs)]

pub mod cli;
pub mod host;
mod package;
mod problem;
pub mod scratch;
mod working_folder;
mod workspace;

pub use package::{UsersBinary, UsersFolder};
pub use problem::{tolerance, Judge, Problem, UNNAMED};
pub use working_folder::WorkingFolder;
pub use workspace::{cargo, Workspace};
