//! Names that may mean a crate in one place, and a module or a type in another.
//!
//! A crate is what a name means when nothing else in scope has it, and with glob imports only rustc
//! knows what is in scope. So such a name is left as it is, until rustc finds nothing by it.

use crate::draft::{library_of, Draft};
use crate::paths;
use crate::tokens::{bound_names, leaves, name_of, names_in, Names};
use anyhow::Result;
use std::collections::BTreeSet;
use syn::visit::{self, Visit};
use syn::Item;

/// All that the files give to a module, a type or an import.
pub fn names(files: &[syn::File]) -> Names {
    let mut found = Found(Names::new());
    files.iter().for_each(|file| found.visit_file(file));
    found.0
}

struct Found(Names);

impl Visit<'_> for Found {
    fn visit_item(&mut self, item: &Item) {
        let names = bound_names(item).into_iter().map(|name| name_of(&name));
        match item {
            Item::Fn(_) | Item::Const(_) | Item::Static(_) => {}
            Item::Macro(_) => {
                let words = names_in(item);
                self.0.extend(words.windows(2).filter(|it| it[0] == "mod").map(|it| it[1].clone()));
            }
            // `use name::name` must still find the crate.
            Item::Use(import) => {
                let root = leaves(&import.tree).first().map(ToString::to_string);
                self.0.extend(names.filter(|name| Some(name) != root.as_ref()));
            }
            Item::ExternCrate(it) => self.0.extend(it.rename.iter().map(|it| name_of(&it.1))),
            _ => self.0.extend(names),
        }
        visit::visit_item(self, item);
    }
}

/// Points each path that starts with one of `names` at the crate, if it leads nowhere else.
pub fn settle(draft: &mut Draft, names: &Names) -> Result<()> {
    let of_crates = draft.crates.iter().flat_map(|krate| krate.externs.keys());
    let names: Names = of_crates.filter(|name| names.contains(*name)).cloned().collect();
    // An import that fails hides other errors, so this takes a few rounds.
    loop {
        if names.is_empty() {
            return Ok(());
        }
        let mut text = prettyplease::unparse(&draft.file);
        let mut starts = BTreeSet::new();
        for condition in ["--cfg=ONLINE_JUDGE", "--cfg=here"] {
            let findings =
                draft.rustc.check(&text, &["--edition", draft.editions()[0], condition])?;
            starts.extend(findings.dangling.0.into_iter().filter_map(|place| {
                let first = text[place.clone()].split([':', ' ']).next()?;
                (names.contains(first) && !text[..place.start].ends_with("::"))
                    .then_some(place.start)
            }));
        }
        if starts.is_empty() {
            return Ok(());
        }
        starts.into_iter().rev().for_each(|start| text.insert_str(start, "::"));
        draft.file = syn::parse_file(&text)?;
        for item in &mut draft.file.items {
            let krate = library_of(item, &draft.crates).unwrap_or(&draft.crates[0]);
            paths::rewrite_global(item, krate, &draft.crates);
        }
    }
}
