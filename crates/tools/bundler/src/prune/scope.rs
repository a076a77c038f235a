//! What is sure of a name within one module: its own item or import hides any other of that name.

use crate::compiler::Findings;
use crate::tokens::{bound_names, item_name, name_of, trait_member_name, Names};
use proc_macro2::Ident;
use std::collections::HashMap;
use syn::Item;

#[derive(Default)]
pub struct Scope {
    pub path: String,
    /// Whether rustc sees none of it, and whether it misses some.
    pub is_skipped: bool,
    pub has_skipped_code: bool,
    types_and_traits: Names,
    /// For each trait, the members that rustc calls unused.
    traits: HashMap<String, Names>,
    /// What it imports that has gone.
    pub lost: Names,
}

pub fn is_type_or_trait(item: &Item) -> bool {
    matches!(item, Item::Struct(_) | Item::Enum(_) | Item::Union(_) | Item::Trait(_))
}

impl Scope {
    pub fn add(&mut self, item: &Item, findings: &Findings) {
        if let Item::Trait(definition) = item {
            let members = definition.items.iter().filter_map(trait_member_name);
            // rustc names no member of a trait that is unused as a whole.
            let is_unused = |name: &Ident| findings.unused.cover(name.span());
            let unused = members.filter(|it| is_unused(it) || is_unused(&definition.ident));
            self.traits.insert(name_of(&definition.ident), unused.map(name_of).collect());
        }
        self.types_and_traits
            .extend(item_name(item).filter(|_| is_type_or_trait(item)).map(name_of));
        let lost = bound_names(item).into_iter().filter(|it| findings.dangling.cover(it.span()));
        self.lost.extend(lost.map(|it| name_of(&it)));
    }

    /// What tells this module's type or trait from any other of that name, if it has one.
    pub fn full_name(&self, name: &str) -> Option<String> {
        self.types_and_traits.contains(name).then(|| format!("{}::{name}", self.path))
    }

    pub fn has_trait(&self, name: &str) -> bool {
        self.traits.contains_key(name)
    }

    pub fn is_unused_member(&self, of_trait: &str, member: &str) -> bool {
        self.traits.get(of_trait).is_some_and(|unused| unused.contains(member))
    }
}
