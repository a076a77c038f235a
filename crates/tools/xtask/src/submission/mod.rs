//! Our solvers as single files.

pub mod c_file;
pub mod rust_file;

use anyhow::Result;
use runner::check::Build;
use runner::{Problem, Program, Workspace};

/// The C file or the Rust bundle, compiled.
pub fn program(workspace: &Workspace, problem: &Problem, build: Build) -> Result<Program> {
    let source = if build.c { c_file::source } else { rust_file::source };
    compiled(&source(workspace, problem)?, build)
}

pub fn compiled(source: &str, build: Build) -> Result<Program> {
    let folder = tempfile::tempdir()?;
    let compile = if build.c { c_file::compile } else { rust_file::compile };
    Ok(Program::new(compile(source, folder.path())?).keeping(folder))
}

/// The stand-in for a single file has one package, since a file's name may not suit Cargo.
fn package<'a>(workspace: &'a Workspace, problem: &'a Problem) -> &'a str {
    match &workspace.metadata().packages[..] {
        [only] => &only.name,
        _ => &problem.name,
    }
}
