//! Putting back a case's files, which a solution can still reach by their full paths.

use super::case::Case;
use crate::host::shown;
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use tempfile::TempDir;

struct Saved {
    path: PathBuf,
    stamp: Stamp,
}

/// A file's size and time of change.
type Stamp = (u64, SystemTime);

/// When it is dropped, it restores every file that has changed.
pub struct Backup {
    copies: BTreeMap<PathBuf, Saved>,
    _folder: TempDir,
}

impl Backup {
    pub fn of<'a>(cases: impl Iterator<Item = &'a Case>) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let mut copies = BTreeMap::new();
        for (index, original) in cases.flat_map(Case::paths_on_disk).enumerate() {
            let path = folder.path().join(index.to_string());
            // A file that cannot be read is reported when its case comes up.
            if let Some(stamp) = stamp(original).filter(|_| std::fs::copy(original, &path).is_ok())
            {
                copies.insert(original.to_owned(), Saved { path, stamp });
            }
        }
        Ok(Self { copies, _folder: folder })
    }

    pub fn restore_case(&self, case: &Case) {
        case.paths_on_disk().for_each(|path| self.restore(path));
    }

    fn restore(&self, original: &Path) {
        let Some(copy) = self.copies.get(original) else { return };
        if stamp(original) == Some(copy.stamp) {
            return;
        }
        let name = shown(original);
        let restored = set_aside(original).and_then(|aside| {
            std::fs::copy(&copy.path, original)?;
            std::fs::File::open(original)?.set_modified(copy.stamp.1)?;
            Ok(aside)
        });
        match restored {
            Ok(aside) => {
                eprintln!("note: {name} was written to during the run, and is put back{aside}")
            }
            Err(error) => eprintln!("warning: cannot put back {name}: {error}"),
        }
    }
}

impl Drop for Backup {
    fn drop(&mut self) {
        self.copies.keys().for_each(|original| self.restore(original));
    }
}

fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok().filter(|metadata| metadata.is_file())?;
    Some((metadata.len(), metadata.modified().ok()?))
}

/// The writer may have been the user's editor, so its text is kept too. Says where.
fn set_aside(changed: &Path) -> std::io::Result<String> {
    if stamp(changed).is_none_or(|(size, _)| size == 0) {
        return Ok(String::new());
    }
    let aside = tempfile::Builder::new().prefix("set-aside-").tempfile_in(std::env::temp_dir())?;
    std::fs::copy(changed, &aside)?;
    Ok(format!(". The other version is {}", aside.keep()?.1.display()))
}
