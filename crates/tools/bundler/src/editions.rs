//! Which editions a bundle may be compiled in.
//!
//! Edition 2024 drops some temporaries sooner than 2021 does, so a file that compiles in both may
//! still not do the same in both. rustc can point those places out, but only in code for 2021.

use crate::compiler::{check, JUDGE_FLAGS};
use crate::crates::Crate;
use anyhow::{bail, ensure, Result};
use syn::spanned::Spanned;

/// Those of `claimed` in which `source`, a bundle of `crates`, compiles and does what they do.
pub fn suited(source: &str, claimed: &[&str], crates: &[Crate]) -> Result<Vec<&'static str>> {
    let [flags_2024, flags_2021] = JUDGE_FLAGS;
    let drop_order = ["--force-warn=if_let_rescope", "--force-warn=tail_expr_drop_order"];
    let in_2021 = check(source, &[flags_2021, &drop_order].concat())?;
    let in_2024 = check(source, flags_2024)?;

    let is_in_2021_crate = |item: &&syn::Item| {
        let is_it = |krate: &&Crate| matches!(item, syn::Item::Mod(it) if it.ident == krate.module);
        !crates[1..].iter().find(is_it).unwrap_or(&crates[0]).is_2024
    };
    let items = if in_2021.changed_in_2024.is_empty() {
        Vec::new()
    } else {
        syn::parse_file(source)?.items
    };
    let changes = |item: &syn::Item| in_2021.changed_in_2024.within(item.span());
    let change = items.iter().filter(is_in_2021_crate).find_map(changes);

    let mut editions = Vec::new();
    if in_2021.errors.is_empty() && claimed.contains(&"2021") {
        editions.push("2021");
    }
    if in_2024.errors.is_empty() && change.is_none() && claimed.contains(&"2024") {
        editions.push("2024");
    }
    if let Some(place) = change.filter(|_| editions.is_empty()) {
        bail!(
            "one file has one edition, and this needs 2024. But `{}`, from a crate in an earlier \
             edition, would drop a value at another time there. Keep that value in a variable",
            &source[place]
        );
    }
    let errors = if claimed.contains(&"2021") { in_2021.errors } else { in_2024.errors };
    ensure!(!editions.is_empty(), "it does not compile as one file:\n{errors}");
    Ok(editions)
}
