//! The workspace's problems, as their manifests describe them, and Cargo builds.

use anyhow::{ensure, Context, Result};
use cargo_metadata::{Message, Metadata, MetadataCommand};
use serde::Deserialize;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// A crate's `[package.metadata.judge]`.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Judge {
    pub name: String,
    pub id: String,
    pub url: String,
    pub takes_rust: bool,
    pub time_limit_ms: u64,
    pub memory_limit_mib: u64,
}

pub struct Problem {
    pub name: String,
    pub judge: Judge,
}

impl Problem {
    pub fn kit(&self) -> Result<&'static dyn testkit::Kit> {
        testkit::kit(&self.name).with_context(|| format!("{} has no testkit module", self.name))
    }

    /// Each family's name and its input at the judge's limits.
    pub fn benchmarks(&self) -> Result<Vec<(String, Vec<u8>)>> {
        let kit = self.kit()?;
        let input =
            |family: &str| Some((family.to_owned(), kit.benchmark(family, 1)?.into_bytes()));
        Ok(kit.families().into_iter().filter_map(|(family, _)| input(family)).collect())
    }
}

pub struct Workspace {
    pub metadata: Metadata,
    problems: Vec<Problem>,
}

impl Workspace {
    pub fn load() -> Result<Self> {
        // Cargo sets this at run time too, which stays right if the checkout has moved.
        let folder =
            std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
        let metadata = MetadataCommand::new().current_dir(folder).no_deps().exec()?;
        let mut problems = Vec::new();
        for package in &metadata.packages {
            if let Some(judge) = package.metadata.get("judge") {
                let judge = Judge::deserialize(judge).with_context(|| {
                    format!("{}: [package.metadata.judge]", package.manifest_path)
                })?;
                problems.push(Problem { name: package.name.to_string(), judge });
            }
        }
        Ok(Self { metadata, problems })
    }

    pub fn root(&self) -> &Path {
        self.metadata.workspace_root.as_std_path()
    }

    /// A folder under `target/`, which is created if need be.
    pub fn output_folder(&self, name: &str) -> Result<PathBuf> {
        let folder = self.metadata.target_directory.as_std_path().join(name);
        std::fs::create_dir_all(&folder)?;
        Ok(folder)
    }

    pub fn problem(&self, name: &str) -> Result<&Problem> {
        self.problems.iter().find(|problem| problem.name == name).with_context(|| {
            let known: Vec<&str> = self.problems.iter().map(|problem| &*problem.name).collect();
            format!("there is no problem {name:?}: choose from {}", known.join(", "))
        })
    }

    /// The named problems, or all if none is named.
    pub fn select(&self, names: &[String]) -> Result<Vec<&Problem>> {
        if names.is_empty() {
            return Ok(self.problems.iter().collect());
        }
        names.iter().map(|name| self.problem(name)).collect()
    }

    /// Builds one binary and returns its path.
    pub fn build(&self, package: &str, binary: &str, flags: &[&str]) -> Result<PathBuf> {
        let output = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
            .args([
                "build",
                "--quiet",
                "--message-format=json-render-diagnostics",
                "--manifest-path",
            ])
            .arg(self.root().join("Cargo.toml"))
            .args(["--package", package, "--bin", binary])
            .args(flags)
            .stderr(Stdio::inherit())
            .output()
            .context("cannot start cargo")?;
        ensure!(output.status.success(), "{package} does not build");
        let executable =
            Message::parse_stream(&output.stdout[..]).find_map(|message| match message {
                Ok(Message::CompilerArtifact(artifact)) => artifact.executable,
                _ => None,
            });
        Ok(executable.context("cargo built no program")?.into())
    }
}

/// `path` as short as it can be written from the working directory.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

/// Runs a tool to its end and returns what it printed. A failure carries its messages.
pub fn capture(command: &mut Command) -> Result<String> {
    let name = command.get_program().to_string_lossy().into_owned();
    let output = command.output().with_context(|| format!("cannot start {name}"))?;
    let messages = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{name} failed ({}):\n{}", output.status, messages.trim_end());
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The program that an environment variable names, in a form that works from any folder.
pub fn tool(variable: &str, default: &str) -> PathBuf {
    let name = PathBuf::from(
        std::env::var_os(variable).filter(|name| !name.is_empty()).unwrap_or(default.into()),
    );
    match std::path::absolute(&name) {
        Ok(path) if name.components().count() > 1 => path,
        _ => name,
    }
}
