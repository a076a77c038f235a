//! Dropping what a bundle does not use.
//!
//! ```text
//! repeat:
//!     list the file's parts, and what each needs in order to stay   (`parts`)
//!     follow names from `main` to the parts that are live           (`reach`)
//!     drop the others
//!     stop if that cannot have left anything dangling
//!     ask rustc what is unused, and what dangles                    (two to five times in all)
//! ```
//!
//! Names are quick and see every platform's code, but cannot tell one `new` from another. rustc
//! can, but sees only one platform. So a part stays if both keep it, or if it is named by *unseen*
//! code: another platform's, a macro's, or a part that stays against rustc's word.

mod impls;
mod imports;
mod index;
mod leftovers;
mod mentions;
mod parts;
mod reach;
mod scope;
mod skipped;

use crate::compiler::Findings;
use crate::draft::{library_of, Draft};
use crate::platform::Platform;
use anyhow::{bail, Result};
pub use mentions::{as_implemented, as_member, mentions};
use parts::Cutter;
use reach::Reach;

/// A user's own `allow` must not hide anything.
const LINTS: [&str; 3] =
    ["--force-warn=dead_code", "--force-warn=unused_imports", "--force-warn=unused_macros"];

/// `whole` is all or most of the draft's file. An error is rustc's first.
pub fn prune(whole: &syn::File, edition: &str, draft: &Draft) -> Result<syn::File> {
    let for_platform = |platform| prune_for(platform, edition, whole.clone(), draft);
    for_platform(Platform::AnyCpu).or_else(|error| for_platform(Platform::X86).map_err(|_| error))
}

fn prune_for(
    platform: Platform,
    edition: &str,
    mut file: syn::File,
    draft: &Draft,
) -> Result<syn::File> {
    // The first round keeps all that the binary names, so that a mistake in its unused code is found.
    let own_items = file.items.iter().filter(|item| library_of(item, &draft.crates).is_none());
    let mut roots = own_items.flat_map(mentions).collect();
    let mut findings = Findings::default();
    for round in 0.. {
        let cutter = Cutter::new(&file, platform, &findings);
        let parts = cutter.list(&mut file);
        let reach = Reach::follow(&parts, std::mem::take(&mut roots));
        cutter.retain(&mut file, &reach.is_live);
        let local_went = leftovers::drop_from(&mut file, &findings, &reach.unseen);

        // An error hides rustc's other findings, so then even a dropped import is progress.
        let error = findings.errors.first();
        let mut gone = parts.iter().zip(&reach.is_live).filter(|(_, &is_live)| !is_live);
        let has_progress = local_went || gone.any(|(part, _)| !part.is_import || error.is_some());
        match error {
            // Only what rustc has called unused may leave anything dangling.
            Some(error) if round == 1 || !has_progress => bail!("{error}"),
            None if round > 0 && !has_progress => break,
            _ => {}
        }
        // Parsed afresh, the file's spans are those of the text that rustc sees.
        let text = prettyplease::unparse(&file);
        file = syn::parse_file(&text)?;
        let (text, conditions) = platform.disguise(&text);
        findings =
            draft.rustc.check(&text, &[&["--edition", edition], conditions, &LINTS].concat())?;
    }
    Ok(file)
}
