//! Code whose needs rustc does not report: other platforms' items, and items made by macros.
//!
//! It is followed by name alone, which keeps too much sooner than too little. Two sets of names
//! grow until they stop:
//!
//! ```text
//! for each item that rustc left, once it is live:
//!     live   += every name in it
//!     needed += every name in the parts of it that rustc skipped
//! ```
//!
//! An item that rustc saw is live at once. A skipped item or a macro is live when its name is, an
//! impl when all of our types in its header are, and an import when a name that it binds is.

use crate::attributes::Attributed;
use crate::platform::Platform;
use crate::tokens::{bound_names, impl_header, imported_names, item_name, retain_imports, words};
use proc_macro2::Ident;
use quote::ToTokens;
use std::collections::{BTreeMap, BTreeSet};
use syn::visit::{self, Visit};
use syn::{Item, UseTree};

pub type Names = BTreeSet<Ident>;

pub struct Reach {
    platform: Platform,
    /// The bundle's types and traits, and all its named items but traits.
    types: Names,
    non_traits: Names,
    macros: BTreeMap<Ident, Vec<Ident>>,
    /// The names in live code.
    pub live: Names,
    /// The names in live code that rustc does not see. Their items have to stay.
    pub needed: Names,
}

/// Visits the items of all modules, and tells whether the platform skips each.
fn for_each_item<'a>(
    items: &'a [Item],
    platform: Platform,
    is_skipped: bool,
    visit: &mut impl FnMut(&'a Item, bool),
) {
    for item in items {
        let is_skipped = is_skipped || platform.skips(item);
        match item {
            Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) => {
                for_each_item(items, platform, is_skipped, visit)
            }
            _ => visit(item, is_skipped),
        }
    }
}

impl Reach {
    pub fn new(file: &syn::File, platform: Platform) -> Self {
        let mut types = Names::new();
        let mut non_traits = Names::new();
        let mut macros = BTreeMap::<_, Vec<_>>::new();
        for_each_item(&file.items, platform, false, &mut |item, _| {
            let Some(name) = item_name(item) else { return };
            if matches!(
                item,
                Item::Struct(_) | Item::Enum(_) | Item::Union(_) | Item::Trait(_) | Item::Type(_)
            ) {
                types.insert(name.clone());
            }
            if !matches!(item, Item::Trait(_)) {
                non_traits.insert(name.clone());
            }
            if matches!(item, Item::Macro(_)) {
                macros.entry(name.clone()).or_default().extend(words(item));
            }
        });
        Self { platform, types, non_traits, macros, live: Names::new(), needed: Names::new() }
    }

    /// Follows names from `remains`, a bundle less what rustc calls unused.
    ///
    /// Tells whether more names are needed or more types live, in which case rustc must be asked again.
    pub fn extend(&mut self, remains: &syn::File) -> bool {
        let shielded = |reach: &Self| (reach.needed.len(), (&reach.live & &reach.types).len());
        let before = shielded(self);
        let mut pending = Vec::new();
        for_each_item(&remains.items, self.platform, false, &mut |item, is_skipped| {
            pending.push((item, is_skipped))
        });
        while let Some(index) =
            pending.iter().position(|(item, is_skipped)| self.is_live(item, *is_skipped))
        {
            // Live items come in runs, so take the whole run.
            let rest = pending.split_off(index);
            for (item, is_skipped) in rest {
                if self.is_live(item, is_skipped) {
                    self.mark(item, is_skipped);
                } else {
                    pending.push((item, is_skipped));
                }
            }
        }
        before != shielded(self)
    }

    fn mark(&mut self, item: &Item, is_skipped: bool) {
        if let Item::Use(import) = item {
            // An import uses no name, but a name may stand for another.
            let renamed = renames(&import.tree);
            self.live.extend(renamed.iter().cloned());
            self.needed.extend(renamed.into_iter().filter(|_| is_skipped));
            if is_skipped {
                let names =
                    bound_names(item).into_iter().filter(|name| self.is_wanted_import(name));
                let names: Vec<_> = names.into_iter().collect();
                self.live.extend(names.clone());
                self.needed.extend(names);
            }
            return;
        }
        self.live.extend(words(item));
        if is_skipped || matches!(item, Item::Macro(_)) {
            self.needed.extend(words(item));
        } else {
            SkippedParts(self.platform, &mut self.needed).visit_item(item);
        }
    }

    fn is_live(&self, item: &Item, is_skipped: bool) -> bool {
        match item {
            Item::Impl(block) => self.is_live_impl(block),
            Item::Macro(syn::ItemMacro { ident: None, .. }) => {
                let subjects = self.subjects(item);
                subjects.is_empty() || !subjects.is_disjoint(&self.live)
            }
            Item::Use(_) if is_skipped => {
                bound_names(item).iter().any(|name| self.is_wanted_import(name))
            }
            Item::Use(_) => bound_names(item).iter().any(|name| self.live.contains(name)),
            _ if is_skipped || matches!(item, Item::Macro(_)) => {
                item_name(item).is_none_or(|name| self.live.contains(name))
            }
            _ => true,
        }
    }

    pub fn is_live_impl(&self, block: &syn::ItemImpl) -> bool {
        words(&impl_header(block))
            .iter()
            .all(|word| !self.types.contains(word) || self.live.contains(word))
    }

    /// The types and traits of ours that a macro call is about: those that it implements if it makes
    /// nothing else, and otherwise all that it names. It goes by every macro that the call may reach.
    fn subjects(&self, call: &Item) -> Names {
        let mut seen = Names::new();
        let mut text = words(call);
        let mut next = 0;
        while let Some(word) = text.get(next).cloned() {
            if seen.insert(word.clone()) {
                text.extend(self.macros.get(&word).into_iter().flatten().cloned());
            }
            next += 1;
        }
        let before_for = text.windows(2).filter(|pair| pair[1] == "for");
        let traits: Names = before_for.map(|pair| pair[0].clone()).collect();
        let defines =
            |word: &Ident| ["struct", "enum", "pub"].iter().any(|keyword| word == keyword);
        if !traits.is_empty() && traits.is_subset(&self.types) && !seen.iter().any(defines) {
            traits
        } else {
            &seen & &self.types
        }
    }

    /// Whether `name` may be a trait, whose import is needed though nothing names it.
    pub fn may_be_trait(&self, name: &Ident) -> bool {
        !self.non_traits.contains(name) && !name.to_string().starts_with(char::is_lowercase)
    }

    fn is_wanted_import(&self, name: &Ident) -> bool {
        self.live.contains(name) || self.may_be_trait(name)
    }

    /// Drops the skipped items and the macro calls that are not live.
    pub fn sweep(&self, items: &mut Vec<Item>, is_skipped: bool) {
        items.retain_mut(|item| {
            let is_skipped = is_skipped || self.platform.skips(item);
            match item {
                Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) => {
                    let is_private_import = |item: &Item| matches!(item, Item::Use(import) if import.vis == syn::Visibility::Inherited);
                    self.sweep(items, is_skipped);
                    !is_skipped || !items.iter().all(is_private_import)
                }
                Item::Use(import) if is_skipped => retain_imports(&mut import.tree, &|tree| {
                    !matches!(tree, UseTree::Name(_) | UseTree::Rename(_)) || imported_names(tree, None).iter().all(|name| self.is_wanted_import(name))
                }),
                Item::Macro(syn::ItemMacro { ident: None, .. }) => self.is_live(item, is_skipped),
                _ => !is_skipped || self.is_live(item, true),
            }
        });
    }
}

fn renames(tree: &UseTree) -> Vec<Ident> {
    match tree {
        UseTree::Path(path) => renames(&path.tree),
        UseTree::Rename(rename) => vec![rename.ident.clone()],
        UseTree::Group(group) => group.items.iter().flat_map(renames).collect(),
        _ => Vec::new(),
    }
}

/// Collects the words in the parts of an item that the platform skips.
pub struct SkippedParts<'a>(pub Platform, pub &'a mut Names);

impl SkippedParts<'_> {
    fn note(&mut self, node: &(impl ToTokens + Attributed)) -> bool {
        let is_skipped = self.0.skips(node);
        if is_skipped {
            self.1.extend(words(node));
        }
        is_skipped
    }
}

macro_rules! note_skipped {
    ($($visit:ident: $node:ident,)*) => {$(
        fn $visit(&mut self, node: &syn::$node) {
            if !self.note(node) {
                visit::$visit(self, node);
            }
        }
    )*};
}

impl Visit<'_> for SkippedParts<'_> {
    note_skipped! {
        visit_item: Item,
        visit_stmt: Stmt,
        visit_impl_item: ImplItem,
        visit_trait_item: TraitItem,
        visit_arm: Arm,
        visit_field: Field,
        visit_field_value: FieldValue,
        visit_variant: Variant,
    }
}
