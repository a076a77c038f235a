//! Leaving out the dependencies that the code never names, as rustc does.
//!
//! A contest's package often lists every crate that its judge offers, and many cannot be bundled.

use crate::crates::Crate;
use crate::draft::Form;
use crate::tokens::{bare_words, is_punct, is_word, leaves, Names};
use crate::{blame, modules};
use anyhow::Result;
use proc_macro2::TokenTree;
use std::collections::{BTreeMap, BTreeSet};
use syn::visit::Visit;

/// The first crate and those that it leads to, in the same order, and the code of each.
pub fn load(mut crates: Vec<Crate>, form: Form) -> Result<(Vec<Crate>, Vec<syn::File>)> {
    let mut files = BTreeMap::new();
    let mut mentions = BTreeMap::new();
    let mut pending = BTreeSet::from([0]);
    let mut path_makers = Names::new();
    while let Some(place) = pending.pop_last() {
        let krate = &mut crates[place];
        let file = modules::load(krate, form).map_err(|error| blame::outside(error, krate))?;
        let mut found = Mentions::default();
        found.visit_file(&file);
        if !crates[place].externs.is_empty() {
            found.names = possible_crates(&file);
        }
        path_makers.extend(found.path_makers.drain());
        mentions.insert(place, found);
        files.insert(place, file);
        for (place, found) in &mentions {
            let externs = crates[*place].externs.iter();
            let named = externs.filter(|(name, _)| found.include(name, &path_makers));
            let new: Vec<_> = named.map(|it| *it.1).filter(|it| !files.contains_key(it)).collect();
            for next in new.into_iter().filter(|next| pending.insert(*next)) {
                let own_name = crates[next].is_outside.then(|| crates[next].package.clone());
                crates[next].asked_as = crates[*place].asked_as.clone().or(own_name);
            }
        }
    }
    for (place, found) in &mentions {
        crates[*place].externs.retain(|name, _| found.include(name, &path_makers));
    }
    let mut kept = Vec::new();
    for (_, mut krate) in (0..).zip(crates).filter(|(place, _)| files.contains_key(place)) {
        krate.externs.values_mut().for_each(|place| *place = files.range(..*place).count());
        kept.push(krate);
    }
    Ok((kept, files.into_values().collect()))
}

/// How one crate may name others.
#[derive(Default)]
struct Mentions {
    names: Names,
    /// Each macro that it calls, with a word that it gives.
    arguments: Vec<(String, String)>,
    /// Its macros that may make a path of an argument.
    path_makers: Names,
}

impl Mentions {
    /// Any other macro's argument, as in `println!("{}", num)`, is far likelier to be a variable.
    fn include(&self, name: &str, path_makers: &Names) -> bool {
        self.names.contains(name)
            || self.arguments.iter().any(|(to, word)| word == name && path_makers.contains(to))
    }
}

impl Visit<'_> for Mentions {
    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        let Some(name) = &item.ident else { return self.visit_macro(&item.mac) };
        let makes_path = |run: &[TokenTree]| {
            let is_separator = is_punct(run.get(3), ':') && is_punct(run.get(4), ':');
            is_punct(run.get(1), '$')
                && !is_word(run.get(2), "crate")
                && (is_word(run.first(), "use") || is_separator)
        };
        if leaves(&item.mac.tokens).windows(5).any(makes_path) {
            self.path_makers.insert(name.to_string());
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let name = call.path.segments.last().map(|it| it.ident.to_string()).unwrap_or_default();
        let words = bare_words(call.tokens.clone()).into_iter();
        self.arguments.extend(words.map(|word| (name.clone(), word)));
    }
}

/// The words that are imported or that `::` follows, but not `num` in `std::num`.
pub fn possible_crates(file: &impl quote::ToTokens) -> Names {
    let tokens = leaves(file);
    let mut names = Names::new();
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
