//! Dropping what a bundle does not use.
//!
//! rustc knows best what is unused, but it sees only one platform's code. So:
//!
//! ```text
//! repeat, on the whole file:                       (usually twice)
//!     shield the items that unseen code needs, and ask rustc what is unused
//!     follow names from the rest into unseen code  (see `unseen`)
//! until that finds no new name
//! drop the unseen items that were not reached
//! repeat, on what is left:
//!     ask rustc, and drop what it reports
//! until nothing goes
//! ```
//!
//! The second loop is there because rustc does not report the impls and imports that go with a
//! dropped item. They show up in the next round as dangling names.

use crate::compiler::{check, Findings, Places};
use crate::mentions::unmentioned_types;
use crate::platform::Platform;
use crate::tokens::{
    bound_names, impl_header, item_attrs, item_name, leaves, retain_imports, words,
};
use crate::unseen::{Names, Reach, SkippedParts};
use anyhow::{bail, Result};
use proc_macro2::{Ident, TokenTree};
use syn::visit::Visit;
use syn::visit_mut::{self, VisitMut};
use syn::{parse_quote, Attribute, ImplItem, Item, TraitItem, UseTree};

/// How rustc is asked. The first that can compile the whole file is used.
#[derive(Clone, Copy)]
struct Oracle {
    platform: Platform,
    edition: &'static str,
}

const ORACLES: [Oracle; 4] = [
    Oracle { platform: Platform::AnyCpu, edition: "--edition=2021" },
    Oracle { platform: Platform::X86, edition: "--edition=2021" },
    Oracle { platform: Platform::AnyCpu, edition: "--edition=2024" },
    Oracle { platform: Platform::X86, edition: "--edition=2024" },
];

pub fn prune(whole: syn::File) -> Result<syn::File> {
    let mut first_errors = None;
    for oracle in ORACLES {
        let reach = Reach::new(&whole, oracle.platform);
        let (remains, errors) = oracle.without_unused(whole.clone(), &reach)?;
        if !errors.is_empty() {
            first_errors.get_or_insert(errors);
            continue;
        }
        let pruned = oracle.finish(&whole, remains, reach)?;
        // Unseen code is followed only by name. If that goes wrong, nothing is dropped.
        let flags = [oracle.edition, "--cfg=ONLINE_JUDGE"];
        let compiles = check(&prettyplease::unparse(&pruned), &flags)?.errors.is_empty();
        return Ok(if compiles { pruned } else { whole });
    }
    bail!("it does not compile as one file:\n{}", first_errors.unwrap_or_default())
}

impl Oracle {
    /// `file` is `whole` after one round.
    fn finish(self, whole: &syn::File, mut file: syn::File, mut reach: Reach) -> Result<syn::File> {
        while reach.extend(&file) {
            (file, _) = self.without_unused(whole.clone(), &reach)?;
        }
        reach.sweep(&mut file.items, false);
        // Words, unlike the text, ignore the commas and braces that the printer adds.
        let mut length = words(&file).len();
        loop {
            (file, _) = self.without_unused(file, &reach)?;
            if std::mem::replace(&mut length, words(&file).len()) == length {
                return Ok(file);
            }
        }
    }

    /// One round. Also returns rustc's errors.
    fn without_unused(self, mut file: syn::File, reach: &Reach) -> Result<(syn::File, String)> {
        let Self { platform, edition } = self;
        Shield { reach: Some(reach), platform, imports_matter: true }.visit_file_mut(&mut file);
        // Parsed afresh, the file's spans are those of the text that rustc sees.
        let text = prettyplease::unparse(&file);
        let mut file = syn::parse_file(&text)?;
        let (text, conditions) = platform.disguise(&text);
        let findings = check(&text, &[&[edition], conditions].concat())?;
        Shield { reach: None, platform, imports_matter: false }.visit_file_mut(&mut file);
        let unmentioned = unmentioned_types(&file);
        Dropper { findings: &findings, unmentioned }.visit_file_mut(&mut file);
        Ok((file, findings.errors))
    }
}

/// Makes rustc take the items that unseen code needs as used, and lifts that from all others.
struct Shield<'a> {
    reach: Option<&'a Reach>,
    platform: Platform,
    /// Whether skipped code can see the current module's private imports.
    imports_matter: bool,
}

impl Shield<'_> {
    fn is_needed(&self, name: &Ident) -> bool {
        self.reach.is_some_and(|reach| reach.needed.contains(name))
    }

    fn has_skipped_code(&self, item: &Item) -> bool {
        if self.reach.is_none() {
            return false;
        }
        let mut skipped = Names::new();
        SkippedParts(self.platform, &mut skipped).visit_item(item);
        !skipped.is_empty()
    }
}

fn set_shield(attrs: &mut Vec<Attribute>, is_on: bool) {
    set_attribute(attrs, parse_quote!(#[allow(dead_code, unused_macros, bundler)]), is_on);
}

fn set_attribute(attrs: &mut Vec<Attribute>, shield: Attribute, is_on: bool) {
    attrs.retain(|attr| *attr != shield);
    attrs.extend(is_on.then_some(shield));
}

impl VisitMut for Shield<'_> {
    fn visit_file_mut(&mut self, file: &mut syn::File) {
        self.imports_matter = file.items.iter().any(|item| {
            !matches!(item, Item::Mod(_)) && self.has_skipped_code(item)
                || self.platform.skips(item)
        });
        visit_mut::visit_file_mut(self, file);
    }

    fn visit_item_mut(&mut self, item: &mut Item) {
        let outer = self.imports_matter;
        let names = bound_names(item);
        let is_needed = names.iter().any(|name| self.is_needed(name));
        let is_on = match &*item {
            Item::Mod(_) => {
                self.imports_matter = self.has_skipped_code(item);
                false
            }
            Item::Use(import) if import.vis == syn::Visibility::Inherited => {
                let may_bring_trait = |reach: &Reach| {
                    names.is_empty() || names.iter().any(|name| reach.may_be_trait(name))
                };
                outer && (is_needed || self.reach.is_some_and(may_bring_trait))
            }
            _ => is_needed,
        };
        match item {
            // Allowing dead code here would keep everything that the import names.
            Item::Use(import) => set_attribute(
                &mut import.attrs,
                parse_quote!(#[allow(unused_imports, bundler)]),
                is_on,
            ),
            _ => item_attrs(item).into_iter().for_each(|attrs| set_shield(attrs, is_on)),
        }
        visit_mut::visit_item_mut(self, item);
        self.imports_matter = outer;
    }

    fn visit_item_impl_mut(&mut self, block: &mut syn::ItemImpl) {
        // Without this, a `new` in unseen code would keep every type that has one.
        let is_live = self.reach.is_some_and(|reach| reach.is_live_impl(block));
        for item in &mut block.items {
            if let ImplItem::Fn(syn::ImplItemFn {
                attrs, sig: syn::Signature { ident, .. }, ..
            })
            | ImplItem::Const(syn::ImplItemConst { attrs, ident, .. }) = item
            {
                set_shield(attrs, is_live && self.is_needed(ident));
            }
        }
        visit_mut::visit_item_impl_mut(self, block);
    }

    fn visit_item_trait_mut(&mut self, definition: &mut syn::ItemTrait) {
        let is_live = self.reach.is_some_and(|reach| reach.live.contains(&definition.ident));
        for item in &mut definition.items {
            if let TraitItem::Fn(syn::TraitItemFn {
                attrs,
                sig: syn::Signature { ident, .. },
                ..
            })
            | TraitItem::Const(syn::TraitItemConst { attrs, ident, .. }) = item
            {
                set_shield(attrs, is_live && self.is_needed(ident));
            }
        }
        visit_mut::visit_item_trait_mut(self, definition);
    }
}

struct Dropper<'a> {
    findings: &'a Findings,
    unmentioned: Names,
}

impl Dropper<'_> {
    fn is_dead(&self, name: &Ident) -> bool {
        self.findings.unused.cover(name.span()) || self.findings.dangling.cover(name.span())
    }

    fn keep(&self, item: &mut Item) -> bool {
        match item {
            Item::Use(import) => retain_imports(&mut import.tree, &|tree| {
                let start = leaves(tree).first().map(TokenTree::span);
                let is_reported = |places: &Places| start.is_some_and(|start| places.cover(start));
                matches!(tree, UseTree::Group(_))
                    || !is_reported(&self.findings.unused) && !is_reported(&self.findings.dangling)
            }),
            Item::Impl(block) => {
                let dangles = leaves(&impl_header(block))
                    .iter()
                    .any(|token| self.findings.dangling.cover(token.span()));
                block.items.retain(|item| match item {
                    ImplItem::Fn(item) => !self.is_dead(&item.sig.ident),
                    ImplItem::Const(item) => !self.is_dead(&item.ident),
                    ImplItem::Type(item) => !self.is_dead(&item.ident),
                    _ => true,
                });
                !dangles && (block.trait_.is_some() || !block.items.is_empty())
            }
            Item::Trait(definition) => {
                definition.items.retain(|item| match item {
                    TraitItem::Fn(item) => !self.is_dead(&item.sig.ident),
                    TraitItem::Const(item) => !self.is_dead(&item.ident),
                    _ => true,
                });
                !self.is_dead(&definition.ident)
            }
            Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) if items.is_empty() => false,
            Item::Mod(_) => true,
            _ => !item_name(item)
                .is_some_and(|name| self.is_dead(name) || self.unmentioned.contains(name)),
        }
    }
}

impl VisitMut for Dropper<'_> {
    fn visit_file_mut(&mut self, file: &mut syn::File) {
        visit_mut::visit_file_mut(self, file);
        file.items.retain_mut(|item| self.keep(item));
    }

    fn visit_item_mod_mut(&mut self, module: &mut syn::ItemMod) {
        visit_mut::visit_item_mod_mut(self, module);
        module.content.iter_mut().for_each(|(_, items)| items.retain_mut(|item| self.keep(item)));
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        visit_mut::visit_block_mut(self, block);
        block.stmts.retain_mut(|stmt| match stmt {
            syn::Stmt::Item(item) => self.keep(item),
            _ => true,
        });
    }
}
