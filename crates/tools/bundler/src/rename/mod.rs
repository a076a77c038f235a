//! Giving the libraries' own names a letter or two each, when they are still too long.
//!
//! Every word that is spelt alike gets the same new name, so nothing comes to mean anything else.
//! A word that is also one of `std`'s then fails to compile, and rustc says which: it keeps its name.

use crate::compiler::check;
use crate::platform::Platform;
use crate::tokens::{ident, item_name, with_stream, words};
use crate::unseen::{Names, SkippedParts};
use anyhow::Result;
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{quote, ToTokens};
use std::collections::BTreeMap;
use syn::visit::{self, Visit};
use syn::Item;

/// Each round finds the errors of one of rustc's stages, or those that earlier ones had hidden.
const MOST_ROUNDS: usize = 16;

/// `own` is the code that stays as it is. `None` if no new names can be found that compile.
pub fn shortened(own: &str, libraries: &[Item], edition: &str) -> Result<Option<String>> {
    let shows_debug = own.contains("?}") || own.contains("dbg!");
    let mut names = Found { defined: Names::new(), kept: unchecked_words(libraries), shows_debug };
    libraries.iter().for_each(|library| names.visit_item(library));
    names.kept.extend(words(&syn::parse_file(own)?));
    // `write!` calls this by name, on whatever has it.
    names.kept.insert(ident("write_fmt"));
    let all_words: Vec<_> = libraries.iter().flat_map(words).collect();
    for _ in 0..MOST_ROUNDS {
        let new_names = names.shorter(&all_words);
        let print = |library: &Item| {
            let library = renamed(library.to_token_stream(), &new_names);
            Ok(crate::compact::print(&syn::parse2(quote!(#[allow(warnings)] #library))?))
        };
        let source =
            own.to_owned() + "\n" + &libraries.iter().map(print).collect::<Result<String>>()?;
        let edition = format!("--edition={edition}");
        let mut findings = check(&source, &[&edition])?;
        if findings.errors.is_empty() {
            let (source, conditions) = Platform::AnyCpu.disguise(&source);
            findings = check(&source, &[&[&*edition], conditions].concat())?;
        }
        if findings.errors.is_empty() {
            return Ok(Some(source));
        }
        // A name within a format string is blamed by its old spelling.
        let is_blamed = |name: &Ident| findings.blamed.contains(&name.to_string());
        let blamed = new_names.iter().filter(|(old, new)| is_blamed(old) || is_blamed(new));
        let blamed: Names = blamed.map(|(old, _)| old.clone()).collect();
        if blamed.is_empty() {
            break;
        }
        names.kept.extend(blamed);
    }
    Ok(None)
}

/// The words of the code that rustc will not see, as it is for neither this processor nor any.
fn unchecked_words(libraries: &[Item]) -> Names {
    let skipped = |platform| {
        let mut names = Names::new();
        libraries.iter().for_each(|library| SkippedParts(platform, &mut names).visit_item(library));
        names
    };
    let own = if cfg!(target_arch = "x86_64") { Platform::X86 } else { Platform::AnyCpu };
    &skipped(Platform::AnyCpu) & &skipped(own)
}

fn renamed(stream: TokenStream, new_names: &BTreeMap<Ident, Ident>) -> TokenStream {
    let rename = |token| match token {
        TokenTree::Group(group) => with_stream(&group, renamed(group.stream(), new_names)),
        TokenTree::Ident(word) => new_names.get(&word).unwrap_or(&word).clone().into(),
        other => other,
    };
    stream.into_iter().map(rename).collect()
}

struct Found {
    /// What the libraries give names to.
    defined: Names,
    /// Those whose spelling may matter.
    kept: Names,
    shows_debug: bool,
}

impl Found {
    /// The commonest get the shortest.
    fn shorter(&self, all_words: &[Ident]) -> BTreeMap<Ident, Ident> {
        let mut counts = BTreeMap::<_, usize>::new();
        all_words.iter().for_each(|word| *counts.entry(word).or_default() += 1);
        let mut old: Vec<_> = self.defined.difference(&self.kept).collect();
        old.sort_by_key(|name| std::cmp::Reverse(counts.get(name)));
        let letters = || ('a'..='z').chain('A'..='Z');
        let pairs =
            letters().flat_map(|first| letters().map(move |second| format!("{first}{second}")));
        let is_free =
            |name: &Ident| !counts.contains_key(name) && !self.kept.contains(name) && name != "Ok";
        let new =
            letters().map(String::from).chain(pairs).filter_map(|it| syn::parse_str(&it).ok());
        old.into_iter().cloned().zip(new.filter(is_free)).collect()
    }
}

impl Visit<'_> for Found {
    fn visit_item(&mut self, item: &Item) {
        let is_debug =
            |attrs: &[syn::Attribute]| attrs.iter().flat_map(words).any(|word| word == "Debug");
        match item {
            // These may print their words, or link by them.
            Item::Struct(syn::ItemStruct { attrs, .. })
            | Item::Enum(syn::ItemEnum { attrs, .. })
                if self.shows_debug && is_debug(attrs) =>
            {
                self.kept.extend(words(item))
            }
            Item::Macro(syn::ItemMacro { ident: None, .. }) | Item::ForeignMod(_) => {
                self.kept.extend(words(item))
            }
            _ => self.defined.extend(item_name(item).cloned()),
        }
        visit::visit_item(self, item);
    }

    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        self.kept.extend(words(attribute));
    }

    fn visit_signature(&mut self, signature: &syn::Signature) {
        self.defined.insert(signature.ident.clone());
        visit::visit_signature(self, signature);
    }

    fn visit_field(&mut self, field: &syn::Field) {
        self.defined.extend(field.ident.clone());
        visit::visit_field(self, field);
    }

    /// With a capital, it may be `None` or the like, which would turn into a variable.
    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        let name = pattern.ident.to_string();
        let names =
            if name.starts_with(char::is_lowercase) { &mut self.defined } else { &mut self.kept };
        names.insert(pattern.ident.clone());
        visit::visit_pat_ident(self, pattern);
    }
}
