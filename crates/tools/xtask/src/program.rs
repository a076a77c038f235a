//! Which build of our solver to run.

use crate::run::Program;
use crate::workspace::{Problem, Workspace};
use anyhow::Result;

#[derive(clap::Args, Default)]
pub struct Build {}

impl Build {
    pub fn program(&self, workspace: &Workspace, problem: &Problem) -> Result<Program> {
        Ok(Program::new(workspace.build(&problem.name, &problem.name, &["--release"])?))
    }
}
