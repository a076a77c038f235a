//! The code within an item that rustc does not see, as it is for another platform.

use super::mentions::mentions;
use crate::platform::Platform;
use syn::visit::{self, Visit};
use syn::{Item, Stmt};

pub trait SkippedNames {
    /// The names in the parts of it that `platform` skips.
    fn skipped_names(&self, platform: Platform) -> Vec<String>;
}

struct Skipped(Platform, Vec<String>);

macro_rules! skipped_names {
    ($($visit:ident: $node:ident,)*) => {$(
        impl SkippedNames for syn::$node {
            fn skipped_names(&self, platform: Platform) -> Vec<String> {
                let mut skipped = Skipped(platform, Vec::new());
                skipped.$visit(self);
                skipped.1
            }
        }
    )*};
}

skipped_names! {
    visit_item: Item,
    visit_item_impl: ItemImpl,
    visit_item_trait: ItemTrait,
    visit_impl_item: ImplItem,
    visit_trait_item: TraitItem,
}

macro_rules! note_skipped {
    ($($visit:ident: $node:ident,)*) => {$(
        fn $visit(&mut self, node: &syn::$node) {
            if self.0.skips(node) {
                self.1.extend(mentions(node));
            } else {
                visit::$visit(self, node);
            }
        }
    )*};
}

impl Visit<'_> for Skipped {
    /// An import within a function is never dropped, so what it names has to stay too.
    fn visit_block(&mut self, block: &syn::Block) {
        let imports = block.stmts.iter().filter(|it| matches!(it, Stmt::Item(Item::Use(_))));
        self.1.extend(imports.flat_map(mentions));
        visit::visit_block(self, block);
    }

    /// Its arguments are not parsed, so a condition among them may hide any of them.
    fn visit_macro(&mut self, call: &syn::Macro) {
        let names = mentions(call);
        if names.iter().any(|name| name == "cfg") && !call.path.is_ident("cfg") {
            self.1.extend(names);
        }
    }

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
