//! Zips, read in memory.

use super::files::{decode_name, is_hidden, Content, File, MOST_ENTRIES};
use crate::host::shown;
use anyhow::{ensure, Context, Result};
use std::io::{BufReader, Read};
use std::path::Path;
use zip::ZipArchive;

const MOST_UNPACKED_MIB: u64 = 1024;

pub fn is_zip(path: &Path) -> bool {
    let mut start = [0; 4];
    let has_mark =
        |mut file: std::fs::File| file.read_exact(&mut start).is_ok() && start == *b"PK\x03\x04";
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
        || path.is_file() && std::fs::File::open(path).is_ok_and(has_mark)
}

pub fn unpack(path: &Path) -> Result<Vec<File>> {
    let reader = BufReader::new(std::fs::File::open(path)?);
    let mut zip = ZipArchive::new(reader).context("it is not a whole zip file")?;
    ensure!(
        zip.len() <= MOST_ENTRIES,
        "it has {} entries, and the limit is {MOST_ENTRIES}",
        zip.len()
    );
    let mut total = 0_u64;
    for index in 0..zip.len() {
        total = total.saturating_add(zip.by_index_raw(index).context("the zip is broken")?.size());
    }
    ensure!(
        total <= MOST_UNPACKED_MIB << 20,
        "it unpacks to {} MiB, and the limit is {MOST_UNPACKED_MIB} MiB",
        total.div_ceil(1 << 20)
    );

    let mut files = Vec::new();
    for index in 0..zip.len() {
        let name = decode_name(zip.by_index_raw(index)?.name_raw()).replace('\\', "/");
        if name.ends_with('/') || name.split('/').any(is_hidden) {
            continue;
        }
        let mut unpack = || {
            let entry = zip.by_index(index)?;
            let (size, mut bytes) = (entry.size(), Vec::new());
            // One byte more shows whether the size is a lie, and lets the checksum be tested.
            entry.take(size + 1).read_to_end(&mut bytes)?;
            ensure!(bytes.len() as u64 == size, "it is not of the size that the zip states");
            Ok(bytes)
        };
        let content =
            Content::Unpacked(unpack().with_context(|| format!("cannot unpack {name}"))?.into());
        let place = format!("{name} in {}", shown(path));
        files.push(File { path: name.trim_start_matches("./").to_owned(), place, content });
    }
    Ok(files)
}
