//! Dropping what rustc reports as unused, until it reports nothing.
//!
//! rustc does not report the impls and imports that go with a dropped item. They show up in the
//! next round as dangling names, and are dropped then.

use crate::compiler::{check, conditions, Findings, Places, JUDGE_FLAGS};
use crate::mentions::unmentioned_types;
use crate::platform::Platform;
use crate::tokens::{bound_names, imported_names, item_attrs, item_name, leaves, words};
use anyhow::{ensure, Result};
use proc_macro2::{Ident, TokenTree};
use std::collections::BTreeSet;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{parse_quote, Attribute, ImplItem, Item, TraitItem, UseTree};

pub fn prune(mut file: syn::File) -> Result<syn::File> {
    let platform = Platform(conditions(JUDGE_FLAGS[0])?);
    for round in 0.. {
        Shield::new(&platform, platform.names_needed_elsewhere(&file), &file)
            .visit_file_mut(&mut file);
        let findings = diagnose(&mut file, JUDGE_FLAGS[0])?;
        ensure!(
            round > 0 || findings.errors.is_empty(),
            "it does not compile as one file:\n{}",
            findings.errors
        );
        Shield::new(&platform, BTreeSet::new(), &file).visit_file_mut(&mut file);
        let (before, unmentioned) = (words(&file), unmentioned_types(&file));
        Dropper { findings: &findings, platform: &platform, words: &before, unmentioned }
            .visit_file_mut(&mut file);
        // Words, unlike the text, ignore the commas and braces that the printer adds.
        if words(&file).len() == before.len() {
            break;
        }
    }
    // What is left is not an item, or is made by a macro, or is needed on another platform.
    for flags in JUDGE_FLAGS {
        let Findings { excusable, errors, .. } = diagnose(&mut file, flags)?;
        ensure!(
            errors.is_empty(),
            "it does not compile with `rustc {}`:\n{errors}",
            flags.join(" ")
        );
        let mut excuser = Excuser(excusable);
        excuser.visit_file_mut(&mut file);
        if !excuser.0.is_empty() {
            file.attrs.push(parse_quote!(#![allow(unused)]));
        }
    }
    Ok(file)
}

/// Also parses `file` afresh, so that its spans are those of the text that rustc saw.
fn diagnose(file: &mut syn::File, flags: &[&str]) -> Result<Findings> {
    let text = prettyplease::unparse(file);
    *file = syn::parse_file(&text)?;
    check(&text, flags)
}

/// Makes rustc take the items with these names as used, and lifts that from all others.
struct Shield<'a> {
    platform: &'a Platform,
    names: BTreeSet<Ident>,
    /// Whether skipped code can see the current module's private imports.
    imports_matter: bool,
}

impl<'a> Shield<'a> {
    fn new(platform: &'a Platform, names: BTreeSet<Ident>, file: &syn::File) -> Self {
        Self {
            platform,
            names,
            imports_matter: file.items.iter().any(|item| platform.skips_part_of(item)),
        }
    }

    fn apply(&self, names: &[Ident], attrs: &mut Vec<Attribute>) {
        let shield: Attribute =
            parse_quote!(#[allow(dead_code, unused_imports, unused_macros, bundler)]);
        attrs.retain(|attr| *attr != shield);
        if names.iter().any(|name| self.names.contains(name)) {
            attrs.push(shield);
        }
    }
}

impl VisitMut for Shield<'_> {
    fn visit_item_mut(&mut self, item: &mut Item) {
        let outer = self.imports_matter;
        let names = match &*item {
            Item::Mod(_) => {
                self.imports_matter = self.platform.skips_part_of(item);
                Vec::new()
            }
            Item::Use(import) if import.vis == syn::Visibility::Inherited && !outer => Vec::new(),
            _ => bound_names(item),
        };
        item_attrs(item).into_iter().for_each(|attrs| self.apply(&names, attrs));
        visit_mut::visit_item_mut(self, item);
        self.imports_matter = outer;
    }

    fn visit_impl_item_mut(&mut self, item: &mut ImplItem) {
        if let ImplItem::Fn(syn::ImplItemFn { attrs, sig: syn::Signature { ident, .. }, .. })
        | ImplItem::Const(syn::ImplItemConst { attrs, ident, .. }) = item
        {
            self.apply(std::slice::from_ref(ident), attrs);
        }
        visit_mut::visit_impl_item_mut(self, item);
    }

    fn visit_trait_item_fn_mut(&mut self, item: &mut syn::TraitItemFn) {
        self.apply(std::slice::from_ref(&item.sig.ident), &mut item.attrs);
    }
}

struct Dropper<'a> {
    findings: &'a Findings,
    platform: &'a Platform,
    words: &'a [Ident],
    unmentioned: BTreeSet<Ident>,
}

impl Dropper<'_> {
    fn is_dead(&self, name: &Ident) -> bool {
        self.findings.unused.cover(name.span()) || self.findings.dangling.cover(name.span())
    }

    fn sweep(&self, items: &mut Vec<Item>) {
        let names = |items: &[Item]| -> BTreeSet<Ident> {
            items.iter().filter(|item| !self.platform.skips(item)).flat_map(bound_names).collect()
        };
        let before = names(items);
        items.retain_mut(|item| self.keep(item));
        // An item's twin for another platform goes with it.
        let gone = &before - &names(items);
        items.retain_mut(|item| match item {
            Item::Use(import) if self.platform.skips(import) => {
                retain_imports(&mut import.tree, &|tree| {
                    let names = imported_names(tree, None);
                    names.is_empty() || !names.iter().all(|name| gone.contains(name))
                })
            }
            _ => !item_name(item).is_some_and(|name| gone.contains(name)),
        });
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
                let mut header = syn::ItemImpl { items: Vec::new(), ..block.clone() };
                header.attrs.clear();
                let dangles =
                    leaves(&header).iter().any(|token| self.findings.dangling.cover(token.span()));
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
            Item::Mod(_) => !self.platform.is_forgotten_module(item, self.words),
            _ => !item_name(item)
                .is_some_and(|name| self.is_dead(name) || self.unmentioned.contains(name)),
        }
    }
}

/// Removes the branches that `keep` rejects, and tells whether any is left.
fn retain_imports(tree: &mut UseTree, keep: &dyn Fn(&UseTree) -> bool) -> bool {
    keep(tree)
        && match tree {
            UseTree::Path(path) => retain_imports(&mut path.tree, keep),
            UseTree::Group(group) => {
                let branches = std::mem::take(&mut group.items).into_iter();
                group.items = branches
                    .filter_map(|mut tree| retain_imports(&mut tree, keep).then_some(tree))
                    .collect();
                !group.items.is_empty()
            }
            _ => true,
        }
}

impl VisitMut for Dropper<'_> {
    fn visit_file_mut(&mut self, file: &mut syn::File) {
        visit_mut::visit_file_mut(self, file);
        self.sweep(&mut file.items);
    }

    fn visit_item_mod_mut(&mut self, module: &mut syn::ItemMod) {
        visit_mut::visit_item_mod_mut(self, module);
        module.content.iter_mut().for_each(|(_, items)| self.sweep(items));
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        visit_mut::visit_block_mut(self, block);
        block.stmts.retain_mut(|stmt| match stmt {
            syn::Stmt::Item(item) => self.keep(item),
            _ => true,
        });
    }
}

/// Puts `#[allow(unused)]` on the innermost item around each place, using the places up.
struct Excuser(Places);

impl VisitMut for Excuser {
    fn visit_item_mut(&mut self, item: &mut Item) {
        let span = item.span();
        visit_mut::visit_item_mut(self, item);
        // An attribute on a macro does not reach what it expands to.
        if !matches!(item, Item::Macro(_)) && self.0.take_within(span) {
            item_attrs(item)
                .into_iter()
                .for_each(|attrs| attrs.push(parse_quote!(#[allow(unused)])));
        }
    }
}
