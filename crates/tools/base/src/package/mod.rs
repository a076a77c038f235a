//! A user's own Cargo package, of which nothing may be changed.

mod build;
mod sums;

use crate::host::capture;
use crate::{cargo, WorkingFolder, Workspace};
use anyhow::Result;
pub use build::{Build, QUIET_LINTS};
use cargo_metadata::{CrateType, Package, Target};
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct UsersBinary {
    pub workspace: Workspace,
    pub package: Package,
    pub target: Target,
}

impl UsersBinary {
    /// `None` unless Cargo builds `file` as a binary or an example.
    pub fn of(file: &Path) -> Result<Option<Self>> {
        let file = file.canonicalize()?;
        let Some(folder) = file.ancestors().find(|it| it.join("Cargo.toml").is_file()) else {
            return Ok(None);
        };
        let workspace = match Workspace::load_from(folder) {
            // A manifest that Cargo cannot read need not stop a file that only lies near it.
            Err(_) if !file.starts_with(folder.join("src")) => return Ok(None),
            loaded => loaded?,
        };
        let is_it = |it: &&Target| {
            let is_program = it.is_bin() || it.is_example() && it.crate_types == [CrateType::Bin];
            is_program && it.src_path.canonicalize().is_ok_and(|it| it == file)
        };
        let found = workspace.metadata().packages.iter().find_map(|package| {
            Some((package.clone(), package.targets.iter().find(is_it)?.clone()))
        });
        Ok(found.map(|(package, target)| Self { workspace, package, target }))
    }

    /// Cargo and rustup take their settings from here.
    pub fn folder(&self) -> &Path {
        self.package.manifest_path.parent().map_or(self.workspace.root(), |it| it.as_std_path())
    }
}

/// Where Cargo can resolve a user's workspace without writing their lock file.
pub enum UsersFolder {
    /// The lock file is complete, so Cargo has no reason to write it.
    Itself(PathBuf),
    /// Links to their manifests, sources and settings, beside a lock file that is ours.
    Links(WorkingFolder),
}

impl UsersFolder {
    pub fn for_cargo(root: &Path) -> Result<Self> {
        let mut locked = cargo();
        locked.args(["update", "--workspace", "--locked", "--offline"]).current_dir(root);
        if root.join("Cargo.lock").is_file() && capture(&mut locked)?.status.success() {
            return Ok(Self::Itself(root.to_owned()));
        }
        let links = WorkingFolder::linked_to(root)?;
        let lock = links.path().join("Cargo.lock");
        if lock.is_symlink() {
            let pinned = std::fs::read(&lock).unwrap_or_default();
            std::fs::remove_file(&lock)?;
            std::fs::write(&lock, pinned)?;
        }
        Ok(Self::Links(links))
    }

    pub fn path(&self) -> &Path {
        match self {
            Self::Itself(root) => root,
            Self::Links(links) => links.path(),
        }
    }

    /// What Cargo must be told, so that it never rewrites their lock file in a newer form.
    pub fn cargo_flag(&self) -> Option<&'static str> {
        matches!(self, Self::Itself(_)).then_some("--locked")
    }
}
