//! A binary of a Cargo package, which Cargo builds by the user's own settings.

use super::job::{Facts, Job, Purpose};
use super::rust;
use crate::kept::keep_newest;
use crate::Program;
use anyhow::{bail, Result};
use base::{cargo, UsersBinary, UsersFolder};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::Message;

pub fn compile(job: &Job, binary: &UsersBinary) -> Result<Program> {
    let root = binary.workspace.root();
    let folder = UsersFolder::for_cargo(root)?;
    // Cargo knows a package by its path within its workspace, so no two may share a folder.
    let packages = job.workspace.output_folder("packages")?;
    let key = format!("{root:?} {} {:?}", job.purpose as u8, job.judge.rust_flags);
    let target = packages.join(compare::digest(key.as_bytes()));
    std::fs::create_dir_all(&target)?;
    std::fs::File::open(&target)?.set_modified(std::time::SystemTime::now())?;
    keep_newest(&packages)?;

    let mut command = cargo();
    let package = binary.package.manifest_path.with_file_name("");
    command.current_dir(folder.path().join(package.strip_prefix(root)?));
    command.args(["rustc", "--release", "--message-format=json", "--bin", &binary.target.name]);
    command.args(folder.cargo_flag());
    command.arg(format!("--features={}", binary.target.required_features.join(",")));
    command.env("CARGO_TARGET_DIR", &target).env("CARGO_BUILD_BUILD_DIR", &target);
    let settings: &[_] = match job.purpose {
        Purpose::Sanitizing => &["DEBUG", "OVERFLOW_CHECKS", "DEBUG_ASSERTIONS"],
        Purpose::Profiling => &["DEBUG"],
        _ => &[],
    };
    command.envs(settings.iter().map(|name| (format!("CARGO_PROFILE_RELEASE_{name}"), "true")));
    command.arg("--").args(&job.judge.rust_flags).args(rust::QUIET);
    command.args((job.purpose == Purpose::Profiling).then_some("-Cforce-frame-pointers=yes"));

    let ran = job.capture(&mut command)?;
    let (mut said, mut executable) = (Vec::new(), None);
    for message in Message::parse_stream(ran.output.as_bytes()).flatten() {
        match message {
            Message::CompilerMessage(it) => {
                let is_own = it.target.name == binary.target.name;
                said.extend(
                    (is_own || it.message.level != DiagnosticLevel::Warning).then_some(it.message),
                );
            }
            Message::CompilerArtifact(it) => executable = it.executable.or(executable),
            _ => {}
        }
    }
    let errors = rust::errors(&said);
    let Some(executable) = executable.filter(|_| ran.status.success()) else {
        if errors.is_empty() {
            bail!("Cargo cannot build {}:\n{}", job.name, ran.errors.trim_end());
        }
        return Err(job.failure(&errors, true));
    };
    let path = job.built.join("solution");
    std::fs::copy(executable, &path)?;
    let facts = Facts { warnings: rust::warnings(job, said.iter()), ..Facts::default() };
    Ok(rust::program(job, path, facts))
}
