//! The Cargo workspace: its problems, and building them.

use crate::host::capture;
use crate::problem::{Judge, Problem};
use anyhow::{bail, ensure, Context, Result};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub struct Workspace {
    root: PathBuf,
    target: PathBuf,
    problems: Vec<Problem>,
}

impl Workspace {
    /// The workspace that the running tool belongs to.
    pub fn load() -> Result<Self> {
        // Cargo sets this at run time too, which stays right if the checkout has moved.
        let folder =
            std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
        Self::load_from(Path::new(&folder))
    }

    pub fn load_from(folder: &Path) -> Result<Self> {
        let json = capture(
            cargo().args(["metadata", "--no-deps", "--format-version=1"]).current_dir(folder),
        )?;
        let metadata: Value = serde_json::from_str(&json)?;
        let text = |value: &Value| {
            value.as_str().map(str::to_owned).context("cargo's metadata is incomplete")
        };
        let mut problems = Vec::new();
        for package in metadata["packages"].as_array().into_iter().flatten() {
            if let Some(table) = package["metadata"].get("judge") {
                let manifest = text(&package["manifest_path"])?;
                let judge = Judge::from_table(table)
                    .with_context(|| format!("{manifest}: [package.metadata.judge]"))?;
                let folder = Path::new(&manifest).with_file_name("");
                problems.push(Problem { name: text(&package["name"])?, folder, judge });
            }
        }
        let (root, target) =
            (text(&metadata["workspace_root"])?, text(&metadata["target_directory"])?);
        Ok(Self { root: root.into(), target: target.into(), problems })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// A folder under `target/`, which is created if need be.
    pub fn output_folder(&self, name: &str) -> Result<PathBuf> {
        let folder = self.target.join(name);
        std::fs::create_dir_all(&folder)?;
        Ok(folder)
    }

    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The problem with this crate name, judge id or address.
    pub fn problem(&self, name: &str) -> Result<&Problem> {
        let exact = self.problems.iter().find(|problem| problem.name == name);
        let matches: Vec<_> =
            self.problems.iter().filter(|problem| problem.answers_to(name)).collect();
        let known =
            self.problems.iter().map(|problem| format!("{} ({})", problem.name, problem.judge));
        let known = Vec::from_iter(known).join(", ");
        match (exact, &matches[..]) {
            (Some(problem), _) | (None, &[problem]) => Ok(problem),
            (None, []) => bail!("there is no problem {name:?}: choose from {known}"),
            (None, _) => bail!("{name:?} fits several problems: choose from {known}"),
        }
    }

    /// The named problems, or all if none is named.
    pub fn select(&self, mut names: &[String]) -> Result<Vec<&Problem>> {
        if names.is_empty() {
            return Ok(self.problems.iter().collect());
        }
        let mut problems = Vec::new();
        while let Some(name) = names.first() {
            // Unquoted, `UVa 12530` arrives as two names.
            let joined = names.get(..2).and_then(|two| self.problem(&two.join(" ")).ok());
            problems.push(joined.map_or_else(|| self.problem(name), Ok)?);
            names = &names[1 + usize::from(joined.is_some())..];
        }
        Ok(problems)
    }

    /// Builds one binary and returns its path.
    pub fn build(&self, package: &str, binary: &str, flags: &[&str]) -> Result<PathBuf> {
        self.build_with(package, binary, |cargo| cargo.args(flags))
    }

    pub fn build_with(
        &self,
        package: &str,
        binary: &str,
        adjust: impl FnOnce(&mut Command) -> &mut Command,
    ) -> Result<PathBuf> {
        let mut cargo = cargo();
        cargo.args([
            "build",
            "--quiet",
            "--message-format=json-render-diagnostics",
            "--manifest-path",
        ]);
        cargo.arg(self.root.join("Cargo.toml")).args(["--package", package, "--bin", binary]);
        let output =
            adjust(&mut cargo).stderr(Stdio::inherit()).output().context("cannot start cargo")?;
        ensure!(output.status.success(), "{package} does not build");
        let executable = |line: &str| {
            Some(serde_json::from_str::<Value>(line).ok()?["executable"].as_str()?.into())
        };
        String::from_utf8_lossy(&output.stdout)
            .lines()
            .find_map(executable)
            .context("cargo built no program")
    }
}

fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}
