//! Dropping what a bundle does not use.
//!
//! ```text
//! repeat:
//!     list the file's parts, and what each needs in order to stay   (`parts`)
//!     follow names from `main` to the parts that are live           (`reach`)
//!     drop the others
//!     stop if that cannot have left anything dangling
//!     ask rustc what is unused, and what dangles                    (two to four times in all)
//! ```
//!
//! Names are quick and see every platform's code, but cannot tell one `new` from another. rustc
//! can, but sees only one platform. So a part stays if both keep it, or if it is named by *unseen*
//! code: another platform's, a macro's, or a part that stays against rustc's word.

mod index;
mod leftovers;
mod mentions;
mod parts;
mod reach;
mod skipped;

use crate::compiler::{check, Findings};
use crate::platform::Platform;
use crate::tokens::Names;
use anyhow::Result;
pub use mentions::{as_implemented, as_member, mentions};
use parts::Cutter;
use reach::Reach;

/// `None` if `whole` does not compile. The first round keeps all that `own_names` name, so that
/// a mistake in the binary's own unused code is still found.
pub fn prune(whole: &syn::File, own_names: &Names, edition: &str) -> Result<Option<syn::File>> {
    match prune_for(Platform::AnyCpu, whole.clone(), own_names.clone(), edition)? {
        None => prune_for(Platform::X86, whole.clone(), own_names.clone(), edition),
        pruned => Ok(pruned),
    }
}

fn prune_for(
    platform: Platform,
    mut file: syn::File,
    mut roots: Names,
    edition: &str,
) -> Result<Option<syn::File>> {
    let mut findings = Findings::default();
    for round in 0.. {
        let cutter = Cutter::new(&file, platform, &findings);
        let parts = cutter.list(&mut file);
        let reach = Reach::follow(&parts, std::mem::take(&mut roots));
        cutter.retain(&mut file, &reach.is_live);
        let local_went = leftovers::drop_from(&mut file, &findings, &reach.unseen);

        // An error hides rustc's other findings, so then even a dropped import is progress.
        let has_errors = !findings.errors.is_empty();
        let mut gone = parts.iter().zip(&reach.is_live).filter(|(_, &is_live)| !is_live);
        if round > 0 && !local_went && !gone.any(|(part, _)| !part.is_import || has_errors) {
            break;
        }
        // Parsed afresh, the file's spans are those of the text that rustc sees.
        let text = prettyplease::unparse(&file);
        file = syn::parse_file(&text)?;
        let (text, conditions) = platform.disguise(&text);
        findings = check(&text, &[&["--edition", edition], conditions].concat())?;
        if round == 0 && !findings.errors.is_empty() {
            return Ok(None);
        }
    }
    Ok(Some(file))
}
