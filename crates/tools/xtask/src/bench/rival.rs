//! The program that ours is timed beside.

use crate::submission;
use anyhow::{ensure, Context, Result};
use runner::check::Build;
use runner::host::{capture, shown};
use runner::{solution, Problem, Program, Purpose, Workspace};
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(clap::Args)]
#[group(multiple = false)]
pub struct Rival {
    /// Compare with the program DIR/PROBLEM [default: the textbook solver]
    #[arg(long, value_name = "DIR")]
    against: Option<PathBuf>,
    /// Compare with your own solution to one problem, as check.sh takes it
    #[arg(long, value_name = "CMD")]
    run: Option<String>,
    /// Compare with our solver as it was at this git commit
    #[arg(long, value_name = "REV")]
    since: Option<String>,
}

impl Rival {
    pub fn is_users(&self) -> bool {
        self.run.is_some()
    }

    pub fn program(
        &self,
        workspace: &Workspace,
        problem: &Problem,
        build: Build,
    ) -> Result<Program> {
        if let Some(folder) = &self.against {
            let path = folder.join(&problem.name);
            ensure!(path.is_file(), "there is no program {}", shown(&path));
            Ok(Program::new(path))
        } else if let Some(text) = &self.run {
            solution(text, workspace, problem, Purpose::Judging)
        } else if let Some(revision) = &self.since {
            earlier_solver(workspace, &problem.name, revision, build)
                .with_context(|| format!("--since {revision}"))
        } else {
            Ok(Program::new(workspace.build("testkit", "textbook", &["--release"])?)
                .with(&problem.name))
        }
    }
}

/// Builds a commit in a copy under `target/`, so the checkout and its git data stay as they are.
fn earlier_solver(
    workspace: &Workspace,
    name: &str,
    revision: &str,
    build: Build,
) -> Result<Program> {
    let git = |arguments: &[&str]| {
        capture(Command::new("git").args(arguments).current_dir(workspace.root()))
    };
    let commit = git(&[
        "rev-parse",
        "--verify",
        "--quiet",
        "--end-of-options",
        &format!("{revision}^{{commit}}"),
    ]);
    let commit = commit.ok().context("git knows no such commit")?.trim().to_owned();
    let copies = workspace.output_folder("since")?;
    let copy = copies.join(&commit);
    if !copy.exists() {
        let scratch = tempfile::tempdir_in(&copies)?;
        let archive = scratch.path().join("commit.tar");
        git(&["archive", "--output", &archive.to_string_lossy(), &commit])?;
        let unpacked = scratch.path().join("tree");
        std::fs::create_dir(&unpacked)?;
        capture(Command::new("tar").arg("-xf").arg(archive).current_dir(&unpacked))?;
        std::fs::rename(unpacked, &copy)?;
    }
    ensure!(copy.join("Cargo.toml").is_file(), "that commit has no Cargo workspace");
    if build.bundle || build.c {
        return earlier_submission(&copy, name, build);
    }
    let earlier = Workspace::load_from(&copy)?;
    let path = earlier.build_with(name, name, |cargo| {
        cargo.arg("--release").env("CARGO_TARGET_DIR", copy.join("target"))
    })?;
    Ok(Program::new(path))
}

/// The commit's own bundler makes it, since today's may read the manifests differently.
fn earlier_submission(copy: &Path, name: &str, build: Build) -> Result<Program> {
    eprintln!("Bundling {name} with that commit's own tools, which take a minute to build the first time.");
    let mut script = Command::new(copy.join("scripts/bundle.sh"));
    capture(
        script
            .arg(name)
            .args(build.c.then_some("--c"))
            .env("CARGO_TARGET_DIR", copy.join("target")),
    )?;
    let source =
        std::fs::read_to_string(copy.join("dist").join(name).with_extension(if build.c {
            "c"
        } else {
            "rs"
        }))?;
    submission::compiled(&source, build, &copy.join("target"))
}
