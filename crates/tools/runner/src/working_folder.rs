//! Where a solution runs, so that the files it makes stay out of the checkout.

use anyhow::Result;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

pub struct WorkingFolder {
    path: PathBuf,
    at_first: BTreeSet<OsString>,
    scratch: Option<TempDir>,
}

impl WorkingFolder {
    pub fn empty() -> Result<Self> {
        let scratch = tempfile::tempdir()?;
        Ok(Self {
            path: scratch.path().to_owned(),
            at_first: BTreeSet::new(),
            scratch: Some(scratch),
        })
    }

    /// `folder` itself or, inside `checkout`, a stand-in where every relative path still works.
    pub fn like(folder: &Path, checkout: &Path) -> Result<Self> {
        let folder = folder.canonicalize()?;
        if !folder.starts_with(checkout.canonicalize()?) {
            return Ok(Self { at_first: names_in(&folder), path: folder, scratch: None });
        }
        // Each folder from the root down is made anew, and links to all else that it holds.
        let scratch = tempfile::tempdir()?;
        let path = scratch.path().join(folder.strip_prefix("/")?);
        std::fs::create_dir_all(&path)?;
        for (real, copy) in folder.ancestors().zip(path.ancestors()) {
            for name in &names_in(real) - &names_in(copy) {
                std::os::unix::fs::symlink(real.join(&name), copy.join(name))?;
            }
        }
        Ok(Self { at_first: names_in(&path), path, scratch: Some(scratch) })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Names the files that have appeared. In a scratch folder they are removed, as on a judge.
    pub fn tidy(&self) -> Vec<OsString> {
        let mut names = Vec::from_iter(&names_in(&self.path) - &self.at_first);
        names.retain(|name| self.path.join(name).is_file());
        if self.scratch.is_some() {
            names.iter().for_each(|name| drop(std::fs::remove_file(self.path.join(name))));
        }
        names
    }
}

fn names_in(folder: &Path) -> BTreeSet<OsString> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name()).collect()
}
