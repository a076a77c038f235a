//! What each kind of part needs in order to stay.
//!
//! | This | stays when |
//! |---|---|
//! | a named item or member | it is named, and by unseen code if rustc calls it unused |
//! | a trait | it or one of its members would |
//! | a macro call that makes only impls | one of our types or traits that they are about stays |
//! | an impl | see `impls` |
//! | an import | see `imports` |

use super::index::Index;
use super::mentions::{as_implemented, as_member, as_subject, mentions};
use super::reach::{Need, Part, NOTHING};
use super::scope::Scope;
use super::skipped::SkippedNames;
use crate::attributes::Attributed;
use crate::compiler::Findings;
use crate::platform::Platform;
use crate::tokens::{item_name, name_of, trait_member_name};
use proc_macro2::Ident;
use quote::ToTokens;
use syn::{Item, ItemTrait};

/// These make an item matter though nothing names it.
const LINKED: [&str; 5] = ["global_allocator", "no_mangle", "export_name", "used", "unsafe"];

/// Meets a file's parts, always in the same order.
pub struct Cutter<'a> {
    platform: Platform,
    pub findings: &'a Findings,
    pub index: Index,
}

/// Is shown how to describe each part, and tells whether it stays.
pub type Judge<'a> = &'a mut dyn FnMut(&dyn Fn() -> Part) -> bool;

impl<'a> Cutter<'a> {
    pub fn new(file: &syn::File, platform: Platform, findings: &'a Findings) -> Self {
        let mut index = Index::default();
        index.add(&file.items);
        Self { platform, findings, index }
    }

    /// `file` is left as it is.
    pub fn list(&self, file: &mut syn::File) -> Vec<Part> {
        let mut parts = Vec::new();
        self.module(&mut file.items, Scope::default(), &mut |describe| {
            parts.push(describe());
            true
        });
        parts
    }

    /// `is_live` has an entry for each part of the list.
    pub fn retain(&self, file: &mut syn::File, is_live: &[bool]) {
        let mut is_live = is_live.iter();
        self.module(&mut file.items, Scope::default(), &mut |_| is_live.next() == Some(&true));
    }

    fn module(&self, items: &mut Vec<Item>, mut scope: Scope, judge: Judge) {
        items.iter().for_each(|item| scope.add(item, self.findings));
        scope.has_skipped_code = items.iter().any(|it| !it.skipped_names(self.platform).is_empty());
        items.retain_mut(|item| {
            let is_skipped = scope.is_skipped || self.platform.skips(item);
            match item {
                Item::Mod(syn::ItemMod { ident, content: Some((_, items)), .. }) => {
                    let mut inner = Scope::default();
                    (inner.path, inner.is_skipped) =
                        (format!("{}::{ident}", scope.path), is_skipped);
                    self.module(items, inner, judge);
                    true
                }
                Item::Use(import) => self.import(import, &scope, is_skipped, judge),
                Item::Impl(block) => self.implementation(block, &scope, is_skipped, judge),
                Item::Trait(definition) => self.definition(definition, &scope, is_skipped, judge),
                _ => judge(&|| self.item(item, &scope, is_skipped)),
            }
        });
    }

    pub fn is_unused(&self, name: &Ident) -> bool {
        self.findings.unused.cover(name.span())
    }

    pub fn part(&self, node: &(impl ToTokens + SkippedNames), need: Need, is_unseen: bool) -> Part {
        let names = mentions(node);
        let unseen = if is_unseen { names.clone() } else { node.skipped_names(self.platform) };
        Part { need, names, unseen, keeps: Vec::new(), stands_for_names: None, is_import: false }
    }

    fn item(&self, item: &Item, scope: &Scope, is_skipped: bool) -> Part {
        let is_linked = |it: &syn::Attribute| LINKED.iter().any(|name| it.path().is_ident(name));
        let is_unused = item_name(item).is_some_and(|name| self.is_unused(name));
        let name = item_name(item).map(name_of);
        let need = match (name.clone(), item) {
            _ if item.attributes().iter().any(is_linked) => NOTHING,
            // Its type may outlive it, so an impl that is written for it must not dangle.
            (Some(name), Item::Type(_)) => {
                Need::Any(vec![Need::Named(as_subject(&name)), Need::named(name, is_unused)])
            }
            (Some(name), _) => Need::named(name, is_unused),
            (None, Item::Macro(_)) => match self.index.subjects(item, scope) {
                subjects if subjects.is_empty() => NOTHING,
                subjects => Need::Any(subjects.into_iter().map(Need::Kept).collect()),
            },
            (None, _) => NOTHING,
        };
        let is_unseen = is_skipped || is_unused || matches!(item, Item::Macro(_));
        let keeps = name.map_or(Vec::new(), |name| kept_as(name, scope));
        Part { keeps, ..self.part(item, need, is_unseen) }
    }

    fn definition(
        &self,
        it: &mut ItemTrait,
        scope: &Scope,
        is_skipped: bool,
        judge: Judge,
    ) -> bool {
        let mut members = std::mem::take(&mut it.items);
        let (name, is_unused) = (name_of(&it.ident), self.is_unused(&it.ident));
        let is_unseen = is_skipped || is_unused;
        let keeps = kept_as(name.clone(), scope);
        let stays = judge(&|| {
            let members = members.iter().filter_map(trait_member_name);
            let names = members.map(|it| as_member(&name_of(it))).chain([name.clone()]);
            let need = Need::Any(names.map(|name| Need::named(name, is_unused)).collect());
            Part { keeps: keeps.clone(), ..self.part(it, need, is_unseen) }
        });
        members.retain(|member| {
            judge(&|| {
                let doubt = doubt_of_member(scope, &name, trait_member_name(member));
                let is_unseen = is_unseen || doubt.is_some();
                let needs = keeps.iter().cloned().map(Need::Kept).chain(doubt);
                self.part(member, Need::All(needs.collect()), is_unseen)
            })
        });
        it.items = members;
        stays
    }
}

/// A type or a trait is kept under its name, and under its full one.
fn kept_as(name: String, scope: &Scope) -> Vec<String> {
    scope.full_name(&name).map_or(Vec::new(), |full_name| vec![name, full_name])
}

/// What more a member of a trait needs, there and in its module's impls, if rustc calls it unused.
pub fn doubt_of_member(scope: &Scope, of_trait: &str, member: Option<&Ident>) -> Option<Need> {
    let member = name_of(member?);
    let ways = [as_member(&member), as_implemented(&member)].map(Need::NamedUnseen);
    scope.is_unused_member(of_trait, &member).then(|| Need::Any(ways.into()))
}
