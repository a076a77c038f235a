//! Rust, which may use this workspace's libraries.

use super::job::{Job, Purpose};
use crate::{Program, Workspace};
use anyhow::Result;
use std::process::Command;

const LIBRARIES: [&str; 2] = ["fastio", "flow"];
/// rustc's codes for an import, a path and a crate that it cannot find.
const UNRESOLVED: [&str; 3] = ["[E0432]", "[E0433]", "[E0463]"];

pub fn compile(job: &Job, workspace: &Workspace) -> Result<Program> {
    let path = job.home.join("solution");
    let mut command = Command::new("rustc");
    command.args(["--edition", &job.judge.rust_edition, "-Copt-level=2"]);
    command.args(&job.judge.rust_flags).args(["-Awarnings", "--crate-name=solution"]);
    if job.purpose == Purpose::Profiling {
        command.args(["-g", "-Cforce-frame-pointers=yes"]);
    }
    command.arg(&job.source).arg("-o").arg(&path);
    match job.run(&mut command) {
        Err(error) if UNRESOLVED.iter().any(|code| error.to_string().contains(code)) => {
            for name in LIBRARIES {
                let library = workspace.build_library(name)?;
                command.arg("--extern").arg(format!("{name}={}", library.display()));
                command.arg(format!("-Ldependency={}", library.with_file_name("deps").display()));
            }
            job.run(&mut command)?;
            if job.purpose == Purpose::Judging {
                let name = &job.name;
                eprintln!("note: {name} uses our libraries, so submit what bundle.sh makes of it");
            }
        }
        result => drop(result?),
    }
    Ok(Program::new(path))
}
