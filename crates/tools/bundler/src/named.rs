//! Leaving out the dependencies that the code never names, as rustc does.
//!
//! A contest's package often lists every crate that its judge offers, and many cannot be bundled.

use crate::crates::Crate;
use crate::modules;
use crate::tokens::{is_punct, is_word, leaves};
use anyhow::{bail, Result};
use std::collections::{BTreeMap, BTreeSet};

/// The first crate and those that it leads to, in the same order, and the code of each.
pub fn load(mut crates: Vec<Crate>, is_c_route: bool) -> Result<(Vec<Crate>, Vec<syn::File>)> {
    let mut files = BTreeMap::new();
    let mut pending = vec![0];
    while let Some(place) = pending.pop() {
        let krate = &mut crates[place];
        if let Some(refusal) = &krate.refusal {
            bail!("{refusal}");
        }
        let file = modules::load(krate, is_c_route)?;
        let names = possible_crates(&file);
        krate.externs.retain(|name, _| names.contains(name));
        files.insert(place, file);
        pending.extend(krate.externs.values());
        pending.retain(|place| !files.contains_key(place));
    }
    let mut kept = Vec::new();
    for (_, mut krate) in (0..).zip(crates).filter(|(place, _)| files.contains_key(place)) {
        krate.externs.values_mut().for_each(|place| *place = files.range(..*place).count());
        kept.push(krate);
    }
    Ok((kept, files.into_values().collect()))
}

/// The words that are imported or that `::` follows, but not `num` in `std::num`.
fn possible_crates(file: &syn::File) -> BTreeSet<String> {
    let tokens = leaves(file);
    let mut names = BTreeSet::new();
    let mut is_import = false;
    for (index, token) in tokens.iter().enumerate() {
        let at = |offset| tokens.get(index.wrapping_add_signed(offset));
        let is_separator = |offset| is_punct(at(offset), ':') && is_punct(at(offset + 1), ':');
        is_import |= is_word(at(0), "use") || is_word(at(0), "extern");
        is_import &= !is_punct(at(0), ';');
        let is_in_std = is_word(at(-3), "std") && is_separator(-2);
        if (is_import || is_separator(1)) && !is_in_std {
            names.insert(token.to_string());
        }
    }
    names
}
