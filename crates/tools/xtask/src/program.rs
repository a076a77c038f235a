//! Which build of our solver to run.

use crate::run::Program;
use crate::workspace::{Problem, Workspace};
use crate::{c_file, rust_file};
use anyhow::Result;

#[derive(clap::Args, Default)]
#[group(multiple = false)]
pub struct Build {
    /// Run the single-file Rust bundle, compiled as Luogu does by $BUNDLE_RUSTC or rustc
    #[arg(long)]
    bundle: bool,
    /// Run the C file, compiled with -O2 by $CC or cc
    #[arg(long)]
    c: bool,
}

impl Build {
    pub fn program(&self, workspace: &Workspace, problem: &Problem) -> Result<Program> {
        if !self.bundle && !self.c {
            return Ok(Program::new(workspace.build(
                &problem.name,
                &problem.name,
                &["--release"],
            )?));
        }
        let folder = tempfile::tempdir_in(workspace.output_folder("submissions")?)?;
        let path = if self.c {
            c_file::compile(&c_file::source(workspace, problem)?, folder.path())?
        } else {
            rust_file::compile(&rust_file::source(workspace, problem)?, folder.path())?
        };
        Ok(Program::new(path).keeping(folder))
    }
}
