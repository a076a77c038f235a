//! What each kind of part needs in order to stay.
//!
//! | This | stays when |
//! |---|---|
//! | a named item or member | it is named, and by unseen code if rustc calls it unused |
//! | a trait | it or one of its members would |
//! | an impl | each of our types and traits in its header stays |
//! | a macro call that makes only impls | one of our types or traits that they are about stays |
//! | an import | what it binds would, or it brings a trait that may be needed |

use super::index::{is_type_or_trait, Index};
use super::mentions::{as_implemented, as_member, mentions};
use super::reach::{Need, Part, NEVER, NOTHING};
use super::skipped::SkippedNames;
use crate::attributes::Attributed;
use crate::compiler::Findings;
use crate::platform::Platform;
use crate::tokens::{item_name, leaves, member_name, name_of, names_in, trait_member_name};
use proc_macro2::Ident;
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{Item, ItemImpl, ItemTrait, UseTree};

/// These make an item matter though nothing names it.
const LINKED: [&str; 5] = ["global_allocator", "no_mangle", "export_name", "used", "unsafe"];

/// Meets a file's parts, always in the same order.
pub struct Cutter<'a> {
    platform: Platform,
    findings: &'a Findings,
    index: Index,
}

/// Is shown how to describe each part, and tells whether it stays.
type Judge<'a> = &'a mut dyn FnMut(&dyn Fn() -> Part) -> bool;

/// What is known of one branch of an import from the steps before it.
#[derive(Clone, Default)]
struct Branch {
    path: Vec<String>,
    is_skipped: bool,
    /// Whether skipped code can see what it binds.
    serves_skipped_code: bool,
    is_unused: bool,
    dangles: bool,
}

impl<'a> Cutter<'a> {
    pub fn new(file: &syn::File, platform: Platform, findings: &'a Findings) -> Self {
        let mut index = Index::default();
        index.add(&file.items, &findings.unused);
        Self { platform, findings, index }
    }

    /// `file` is left as it is.
    pub fn list(&self, file: &mut syn::File) -> Vec<Part> {
        let mut parts = Vec::new();
        self.module(&mut file.items, false, &mut |describe| {
            parts.push(describe());
            true
        });
        parts
    }

    /// `is_live` has an entry for each part of the list.
    pub fn retain(&self, file: &mut syn::File, is_live: &[bool]) {
        let mut is_live = is_live.iter();
        self.module(&mut file.items, false, &mut |_| is_live.next() == Some(&true));
    }

    fn module(&self, items: &mut Vec<Item>, is_skipped: bool, judge: Judge) {
        let has_skipped_code = items.iter().any(|it| !it.skipped_names(self.platform).is_empty());
        items.retain_mut(|item| {
            let is_skipped = is_skipped || self.platform.skips(item);
            match item {
                Item::Mod(module) => {
                    let content = module.content.iter_mut();
                    content.for_each(|(_, items)| self.module(items, is_skipped, judge));
                    true
                }
                Item::Use(import) => {
                    let is_shared = import.vis != syn::Visibility::Inherited;
                    let serves_skipped_code = is_skipped || has_skipped_code || is_shared;
                    let branch = Branch { is_skipped, serves_skipped_code, ..Branch::default() };
                    self.import(&mut import.tree, branch, judge)
                }
                Item::Impl(block) => self.implementation(block, is_skipped, judge),
                Item::Trait(definition) => self.definition(definition, is_skipped, judge),
                _ => judge(&|| self.item(item, is_skipped)),
            }
        });
    }

    fn is_unused(&self, name: &Ident) -> bool {
        self.findings.unused.cover(name.span())
    }

    fn part(&self, node: &(impl ToTokens + SkippedNames), need: Need, is_unseen: bool) -> Part {
        let names = mentions(node);
        let unseen = if is_unseen { names.clone() } else { node.skipped_names(self.platform) };
        Part { need, names, unseen, keeps: None, stands_for_names: None, is_import: false }
    }

    fn item(&self, item: &Item, is_skipped: bool) -> Part {
        let is_linked = |it: &syn::Attribute| LINKED.iter().any(|name| it.path().is_ident(name));
        let is_unused = item_name(item).is_some_and(|name| self.is_unused(name));
        let need = match (item_name(item), item) {
            _ if item.attributes().iter().any(is_linked) => NOTHING,
            (Some(name), _) => named(name_of(name), is_unused),
            (None, Item::Macro(_)) => match self.index.subjects(item) {
                subjects if subjects.is_empty() => NOTHING,
                subjects => Need::Any(subjects.into_iter().map(Need::Kept).collect()),
            },
            (None, _) => NOTHING,
        };
        let keeps = item_name(item).filter(|_| is_type_or_trait(item)).map(name_of);
        let is_unseen = is_skipped || is_unused || matches!(item, Item::Macro(_));
        Part { keeps, ..self.part(item, need, is_unseen) }
    }

    fn definition(&self, definition: &mut ItemTrait, is_skipped: bool, judge: Judge) -> bool {
        let mut members = std::mem::take(&mut definition.items);
        let is_unused = self.is_unused(&definition.ident);
        let is_unseen = is_skipped || is_unused;
        let name = name_of(&definition.ident);
        let stays = judge(&|| {
            let members = members.iter().filter_map(trait_member_name);
            let names = members.map(|it| as_member(&name_of(it))).chain([name.clone()]);
            let need = Need::Any(names.map(|name| named(name, is_unused)).collect());
            Part { keeps: Some(name.clone()), ..self.part(definition, need, is_unseen) }
        });
        members.retain(|member| {
            judge(&|| {
                let doubt = self.doubt_of_member(&name, trait_member_name(member));
                let is_unseen = is_unseen || doubt.is_some();
                let need = Need::All(doubt.into_iter().chain([Need::Kept(name.clone())]).collect());
                self.part(member, need, is_unseen)
            })
        });
        definition.items = members;
        stays
    }

    /// What more a member of a trait needs, there and in each impl, if rustc calls it unused.
    fn doubt_of_member(&self, of_trait: &str, member: Option<&Ident>) -> Option<Need> {
        let member = name_of(member?);
        let ways = [as_member(&member), as_implemented(&member)];
        let is_used = self.index.trait_members.get(&[of_trait.to_owned(), member])?;
        (!is_used).then(|| Need::Any(ways.map(Need::NamedUnseen).into()))
    }

    fn implementation(&self, block: &mut ItemImpl, is_skipped: bool, judge: Judge) -> bool {
        let mut members = std::mem::take(&mut block.items);
        let path = block.trait_.as_ref().map(|(path, _)| path);
        let of_trait = path.and_then(|it| it.segments.last()).map(|it| name_of(&it.ident));
        let mut subjects = [names_in(&path), names_in(&block.self_ty)].concat();
        let is_parameter = |name: &String| block.generics.type_params().any(|it| it.ident == name);
        subjects.retain(|name| self.index.types_and_traits.contains(name) && !is_parameter(name));
        let is_unseen = is_skipped || subjects.iter().any(|name| !self.index.used.contains(name));
        let dangles = leaves(block).iter().any(|it| self.findings.dangling.cover(it.span()));
        let kept = Need::All(subjects.into_iter().map(Need::Kept).collect());
        let kept = if dangles { NEVER } else { kept };

        let mut own_needs = Vec::new();
        members.retain(|member| {
            let name = member_name(member);
            let (own_need, is_unseen) = match (&of_trait, name) {
                (None, Some(name)) => {
                    let is_unused = self.is_unused(name);
                    (named(as_member(&name_of(name)), is_unused), is_skipped || is_unused)
                }
                (Some(of_trait), _) => match self.doubt_of_member(of_trait, name) {
                    Some(doubt) => (doubt, true),
                    None => (NOTHING, is_unseen),
                },
                (None, None) => (NOTHING, true),
            };
            own_needs.push(own_need.clone());
            judge(&|| self.part(member, Need::All(vec![kept.clone(), own_need.clone()]), is_unseen))
        });
        let has_purpose = if of_trait.is_some() { NOTHING } else { Need::Any(own_needs) };
        let need = Need::All(vec![kept, has_purpose]);
        let stays = judge(&|| self.part(block, need.clone(), is_unseen));
        block.items = members;
        stays
    }

    fn import(&self, tree: &mut UseTree, mut branch: Branch, judge: Judge) -> bool {
        if let UseTree::Group(group) = tree {
            let trees = std::mem::take(&mut group.items).into_iter();
            let stays = |mut tree| self.import(&mut tree, branch.clone(), judge).then_some(tree);
            group.items = trees.filter_map(stays).collect();
            return !group.items.is_empty();
        }
        let (step, binds) = match &*tree {
            UseTree::Path(syn::UsePath { ident, .. }) | UseTree::Name(syn::UseName { ident }) => {
                (Some(ident), None)
            }
            UseTree::Rename(leaf) => (Some(&leaf.ident), Some(name_of(&leaf.rename))),
            _ => (None, None),
        };
        let start = step.map_or_else(|| tree.span(), Ident::span);
        branch.is_unused |= self.findings.unused.cover(start);
        branch.dangles |= self.findings.dangling.cover(start);
        branch.path.extend(step.filter(|it| *it != "self" || branch.path.is_empty()).map(name_of));
        match tree {
            UseTree::Path(step) => self.import(&mut step.tree, branch, judge),
            UseTree::Glob(_) => judge(&|| self.leaf(&branch, None)),
            _ => judge(&|| self.leaf(&branch, binds.as_ref().or(branch.path.last()))),
        }
    }

    /// `binds` is `None` for a glob.
    fn leaf(&self, branch: &Branch, binds: Option<&String>) -> Part {
        let Branch { path, is_skipped, serves_skipped_code, is_unused, dangles } = branch;
        let target = path.last().cloned().unwrap_or_default();
        let is_std = path.first().is_some_and(|it| ["std", "core", "alloc"].contains(&&**it));
        // A trait's import is needed though nothing names it.
        let may_be_foreign_trait = !target.starts_with(char::is_lowercase)
            && (is_std || !self.index.all.contains(&target));
        let need = match binds {
            _ if *dangles || *is_unused && !serves_skipped_code => NEVER,
            None => NOTHING,
            _ if may_be_foreign_trait => NOTHING,
            _ if self.index.traits.contains(&target) => Need::Kept(target),
            Some(name) if *is_unused => Need::NamedUnseen(name.clone()),
            Some(name) if self.index.types_and_traits.contains(&target) && *name == target => {
                Need::Kept(target)
            }
            Some(name) => Need::Named(name.clone()),
        };
        // A glob may bring an enum's variants, with nothing else to name the enum.
        let unseen = path.iter().filter(|_| binds.is_none() && (*is_skipped || *is_unused));
        Part {
            need,
            names: path.clone(),
            unseen: unseen.cloned().collect(),
            keeps: None,
            stands_for_names: binds.cloned(),
            is_import: true,
        }
    }
}

fn named(name: String, is_unused: bool) -> Need {
    if is_unused {
        Need::NamedUnseen(name)
    } else {
        Need::Named(name)
    }
}
