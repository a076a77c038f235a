//! Code for other platforms, which rustc skips here and so cannot judge.

use crate::cfg::{arguments, Condition};
use crate::tokens::{bound_names, words};
use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;
use std::collections::BTreeSet;
use syn::visit::{self, Visit};
use syn::{Attribute, Item};

/// The conditions that hold on this machine.
pub struct Platform(pub BTreeSet<String>);

impl Platform {
    /// Whether a `cfg` on `node` is false here.
    pub fn skips(&self, node: &impl ToTokens) -> bool {
        let leading = |input: syn::parse::ParseStream| {
            let attrs = Attribute::parse_outer(input)?;
            input.parse::<TokenStream>().map(|_| attrs)
        };
        let attrs = syn::parse::Parser::parse2(leading, node.to_token_stream()).unwrap_or_default();
        attrs.iter().filter_map(|attr| arguments(attr, "cfg")).flatten().any(|predicate| {
            matches!(
                Condition::of(predicate, &|atom| Some(self.0.contains(atom))),
                Condition::Known(false)
            )
        })
    }

    pub fn skips_part_of(&self, item: &Item) -> bool {
        let mut census = self.census();
        census.visit_item(item);
        !census.used.is_empty()
    }

    fn census(&self) -> Census<'_> {
        Census {
            platform: self,
            is_skipped: false,
            used: BTreeSet::new(),
            defined: BTreeSet::new(),
        }
    }

    /// The names that skipped code uses without defining them. Their items have to stay.
    pub fn names_needed_elsewhere(&self, file: &syn::File) -> BTreeSet<Ident> {
        let mut census = self.census();
        census.visit_file(file);
        &census.used - &census.defined
    }

    /// Whether `item` is a skipped module whose name is nowhere else among the file's words.
    pub fn is_forgotten_module(&self, item: &Item, file_words: &[Ident]) -> bool {
        let Item::Mod(module) = item else { return false };
        file_words.iter().filter(|&word| *word == module.ident).count() == 1
            && self.skips(module)
            && !words(module).iter().any(|word| word == "impl")
    }
}

struct Census<'a> {
    platform: &'a Platform,
    is_skipped: bool,
    used: BTreeSet<Ident>,
    defined: BTreeSet<Ident>,
}

macro_rules! note_conditions {
    ($($visit:ident: $node:ident,)*) => {$(
        fn $visit(&mut self, node: &syn::$node) {
            self.within(node, |census| visit::$visit(census, node));
        }
    )*};
}

impl Census<'_> {
    fn within(&mut self, node: &impl ToTokens, visit: impl FnOnce(&mut Self)) {
        let outer = self.is_skipped;
        if !outer && self.platform.skips(node) {
            self.is_skipped = true;
            self.used.extend(words(node));
        }
        visit(self);
        self.is_skipped = outer;
    }
}

impl Visit<'_> for Census<'_> {
    fn visit_item(&mut self, item: &Item) {
        self.within(item, |census| {
            if census.is_skipped && !matches!(item, Item::Use(_)) {
                census.defined.extend(bound_names(item));
            }
            visit::visit_item(census, item);
        });
    }

    note_conditions! {
        visit_stmt: Stmt,
        visit_impl_item: ImplItem,
        visit_trait_item: TraitItem,
        visit_arm: Arm,
        visit_field: Field,
        visit_field_value: FieldValue,
        visit_variant: Variant,
    }
}
