//! Holding Cargo's builds of a user's own crates to the contents of their sources.
//!
//! Cargo goes by times of change, and knows a package by its path within its workspace. So it takes
//! an older file for the one that it replaced, and one package for another of the same name. Beside
//! each thing that it builds, we keep a sum of what that was built from.

use crate::host::prerequisites;
use anyhow::Result;
use cargo_metadata::Artifact;
use compare::digest;
use std::fs;
use std::path::{Path, PathBuf};

/// Records what has just been built. Returns the packages that Cargo wrongly took to be up to date.
pub fn stale_packages(artifacts: &[Artifact], root: &Path) -> Result<Vec<String>> {
    let mut stale = Vec::new();
    for artifact in artifacts.iter().filter(|it| it.package_id.repr.contains("path+file:")) {
        let Some(built) = artifact.filenames.first().map(|it| it.as_std_path()) else { continue };
        let (record, sum) = (built.with_extension("sum"), sum(artifact, built, root));
        if !artifact.fresh {
            fs::write(record, sum.unwrap_or_default())?;
        } else if sum.is_none() || fs::read_to_string(record).ok() != sum {
            // An older Cargo puts the version and the path after a space.
            stale.extend(artifact.package_id.repr.split(' ').next().map(str::to_owned));
        }
    }
    Ok(stale)
}

/// It includes the time of the build, in case a later one was stopped before it was recorded.
fn sum(artifact: &Artifact, built: &Path, root: &Path) -> Option<String> {
    let sources = prerequisites(&fs::read_to_string(list_of_sources(artifact, built)?).ok()?);
    let files = sources.iter().map(|source| root.join(source)).filter(|it| !it.is_dir());
    let sums: String = files.map(|it| Some(digest(&fs::read(it).ok()?))).collect::<Option<_>>()?;
    let manifest = artifact.manifest_path.canonicalize().ok()?;
    Some(format!("{manifest:?} {:?} {sums}", built.metadata().ok()?.modified().ok()?))
}

/// `a` has `a.d`, `liba.rlib` has `a.d`, and a build script has the only one in its folder.
fn list_of_sources(artifact: &Artifact, built: &Path) -> Option<PathBuf> {
    if artifact.target.is_custom_build() {
        let mut beside = built.parent()?.read_dir().ok()?.flatten().map(|entry| entry.path());
        return beside.find(|path| path.extension() == Some("d".as_ref()));
    }
    let stem = built.file_stem()?.to_str()?;
    let name = if artifact.executable.is_some() { stem } else { stem.strip_prefix("lib")? };
    Some(built.with_file_name(format!("{name}.d")))
}
