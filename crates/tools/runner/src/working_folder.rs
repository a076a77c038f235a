//! Where a solution runs: a scratch folder, so that what it writes never reaches the user's files.

use anyhow::Result;
use std::collections::{BTreeMap, VecDeque};
use std::ffi::OsString;
use std::fs::{self, Metadata};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use tempfile::TempDir;

/// A stand-in copies this much, nearest first, so that it is quick even in a home folder.
const MOST_BYTES: u64 = 64 << 20;
const MOST_ENTRIES: usize = 4000;

/// An entry's size and time of change.
type Stamp = (u64, Option<SystemTime>);

pub struct WorkingFolder {
    path: PathBuf,
    /// The folder that it stands in for.
    real: Option<PathBuf>,
    at_first: BTreeMap<OsString, Stamp>,
    _scratch: TempDir,
}

impl WorkingFolder {
    pub fn empty() -> Result<Self> {
        let scratch = tempfile::tempdir()?;
        let path = scratch.path().to_owned();
        Ok(Self { path, real: None, at_first: BTreeMap::new(), _scratch: scratch })
    }

    /// A stand-in for `folder`, where the relative paths of `command` lead to copies.
    pub fn like(folder: &Path, command: &str) -> Result<Self> {
        let real = folder.canonicalize()?;
        let scratch = tempfile::tempdir()?;
        let mut mirror = Mirror {
            root: scratch.path(),
            command,
            bytes_left: MOST_BYTES,
            entries_left: MOST_ENTRIES,
        };
        let path = mirror.copy_of(&real);
        mirror.fill(&real)?;
        Ok(Self { at_first: stamps(&path), path, real: Some(real), _scratch: scratch })
    }

    /// Takes out the copies of these files from the folder itself.
    pub fn without(mut self, is_unwanted: impl Fn(&str) -> bool) -> Self {
        let remove = |name: &OsString| {
            let path = self.path.join(name);
            is_unwanted(&name.to_string_lossy()) && path.is_file() && fs::remove_file(path).is_ok()
        };
        self.at_first.retain(|name, _| !remove(name));
        self
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Undoes what a run wrote in the folder itself, as a judge does, and names those files.
    pub fn tidy(&self) -> Vec<OsString> {
        let now = stamps(&self.path);
        let mut written = Vec::new();
        for (name, stamp) in &now {
            let is_written = self.at_first.get(name) != Some(stamp);
            if is_written && fs::remove_file(self.path.join(name)).is_ok() {
                written.push(name.clone());
            }
        }
        if let Some(real) = &self.real {
            for (name, _) in self.at_first.iter().filter(|(name, old)| now.get(*name) != Some(old))
            {
                let _ = copy_file(&real.join(name), &self.path.join(name));
            }
        }
        written
    }
}

/// Builds a copy of part of the file system under `root`.
struct Mirror<'a> {
    root: &'a Path,
    command: &'a str,
    bytes_left: u64,
    entries_left: usize,
}

impl Mirror<'_> {
    fn copy_of(&self, real: &Path) -> PathBuf {
        self.root.join(real.strip_prefix("/").unwrap_or(real))
    }

    /// Copies the files of `start` and of the folders above it. Then it copies the folders below
    /// `start` and beside it, breadth first, while they fit. All other folders are linked.
    fn fill(&mut self, start: &Path) -> Result<()> {
        fs::create_dir_all(self.copy_of(start))?;
        let mut queue = VecDeque::new();
        for (height, ancestor) in start.ancestors().enumerate() {
            for folder in self.copy_files(entries(ancestor)) {
                if start.starts_with(&folder) {
                    continue;
                } else if height <= 1 && ancestor.parent().is_some() {
                    queue.push_back(folder);
                } else {
                    symlink(&folder, self.copy_of(&folder))?;
                }
            }
        }
        while let Some(folder) = queue.pop_front() {
            match self.entries_if_worth_copying(&folder) {
                Some(entries) => {
                    fs::create_dir(self.copy_of(&folder))?;
                    queue.extend(self.copy_files(entries));
                }
                None => symlink(&folder, self.copy_of(&folder))?,
            }
        }
        Ok(())
    }

    fn entries_if_worth_copying(&self, folder: &Path) -> Option<Vec<(PathBuf, Metadata)>> {
        // Hidden folders and caches belong to tools such as git and Cargo, which need the real ones.
        let is_hidden = folder.file_name()?.as_encoded_bytes().starts_with(b".");
        let is_cache = folder.join("CACHEDIR.TAG").exists();
        let holds_mirror = self.root.starts_with(folder.canonicalize().ok()?);
        if is_hidden || is_cache || holds_mirror || self.entries_left == 0 {
            return None;
        }
        let entries = entries(folder);
        let bytes: u64 = entries.iter().map(|(_, metadata)| metadata.len()).sum();
        (entries.len() <= self.entries_left && bytes <= self.bytes_left).then_some(entries)
    }

    /// Returns the folders among `entries`. A file that does not fit is left out, since a link
    /// would let it be overwritten.
    fn copy_files(&mut self, mut entries: Vec<(PathBuf, Metadata)>) -> Vec<PathBuf> {
        self.entries_left = self.entries_left.saturating_sub(entries.len().max(1));
        entries.sort_by_key(|(_, metadata)| metadata.len());
        let mut folders = Vec::new();
        for (path, metadata) in entries {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if metadata.is_dir() {
                folders.push(path);
            } else if !metadata.is_file() {
                // A pipe or a device holds nothing to lose.
                let _ = symlink(&path, self.copy_of(&path));
            } else if metadata.len() <= self.bytes_left || self.command.contains(&*name) {
                self.bytes_left = self.bytes_left.saturating_sub(metadata.len());
                // What we may not read, the solution may not either.
                let _ = copy_file(&path, &self.copy_of(&path));
            }
        }
        folders
    }
}

/// Keeps the time of change, which build tools go by.
fn copy_file(real: &Path, copy: &Path) -> std::io::Result<()> {
    let metadata = real.metadata()?;
    if metadata.is_file() {
        fs::copy(real, copy)?;
        fs::File::open(copy)?.set_modified(metadata.modified()?)?;
    }
    Ok(())
}

/// With links followed.
fn entries(folder: &Path) -> Vec<(PathBuf, Metadata)> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    entries.filter_map(|entry| Some((entry.path(), entry.path().metadata().ok()?))).collect()
}

/// With links not followed, so that what happens behind one changes nothing here.
fn stamps(folder: &Path) -> BTreeMap<OsString, Stamp> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let stamp = |metadata: Metadata| (metadata.len(), metadata.modified().ok());
    entries.filter_map(|entry| Some((entry.file_name(), stamp(entry.metadata().ok()?)))).collect()
}
