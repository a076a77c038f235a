//! What every script needs: its command line, a scratch folder, the workspace and its problems.
//!
//! It serves the scripts, and is not a stable library.
#![allow(missing_docs)]

pub mod cli;
pub mod host;
pub mod kept;
mod package;
mod problem;
pub mod scratch;
mod working_folder;
mod workspace;

pub use package::{Build, UsersBinary, UsersFolder, QUIET_LINTS};
pub use problem::{tolerance, Judge, Problem, UNNAMED};
pub use working_folder::WorkingFolder;
pub use workspace::{cargo, Workspace};
