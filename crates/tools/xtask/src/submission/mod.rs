//! Our solvers as single files.

pub mod c_file;
pub mod rust_file;

use anyhow::Result;
use cargo_metadata::{Metadata, MetadataCommand};
use runner::check::Build;
use runner::{Problem, Program, Workspace};
use std::path::Path;

/// The C file or the Rust bundle, compiled.
pub fn program(workspace: &Workspace, problem: &Problem, build: Build) -> Result<Program> {
    let source = if build.c { c_file::source } else { rust_file::source };
    compiled(&source(workspace, problem)?, build, &workspace.output_folder("submissions")?)
}

/// Compiles `source` in a new folder within `home`.
pub fn compiled(source: &str, build: Build, home: &Path) -> Result<Program> {
    let folder = tempfile::tempdir_in(home)?;
    let compile = if build.c { c_file::compile } else { rust_file::compile };
    Ok(Program::new(compile(source, folder.path())?).keeping(folder))
}

fn metadata(workspace: &Workspace) -> Result<Metadata> {
    Ok(MetadataCommand::new().current_dir(workspace.root()).no_deps().exec()?)
}
