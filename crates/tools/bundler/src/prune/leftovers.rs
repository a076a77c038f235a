//! What is not a part, and yet may go: items within functions, and emptied modules.

use crate::compiler::Findings;
use crate::tokens::{impl_header, item_name, leaves, name_of, Names};
use proc_macro2::Ident;
use syn::visit_mut::{self, VisitMut};
use syn::{Item, Stmt, UseTree, Visibility};

/// Tells whether anything went from a function.
pub fn drop_from(file: &mut syn::File, findings: &Findings, unseen: &Names) -> bool {
    let mut locals = Locals { findings, unseen, imported: Names::new(), any_went: false };
    locals.visit_file_mut(file);
    drop_empty_modules(&mut file.items, &locals.imported);
    locals.any_went
}

struct Locals<'a> {
    findings: &'a Findings,
    unseen: &'a Names,
    /// What other modules import whole, or import all from.
    imported: Names,
    any_went: bool,
}

impl Locals<'_> {
    fn is_dead(&self, item: &Item) -> bool {
        let Findings { unused, dangling, .. } = self.findings;
        match item {
            Item::Impl(it) => leaves(&impl_header(it)).iter().any(|it| dangling.cover(it.span())),
            _ => item_name(item)
                .is_some_and(|it| unused.cover(it.span()) && !self.unseen.contains(&name_of(it))),
        }
    }
}

impl VisitMut for Locals<'_> {
    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        let before = block.stmts.len();
        block.stmts.retain(|it| !matches!(it, Stmt::Item(item) if self.is_dead(item)));
        self.any_went |= block.stmts.len() < before;
        visit_mut::visit_block_mut(self, block);
    }

    fn visit_item_use_mut(&mut self, import: &mut syn::ItemUse) {
        last_steps(&import.tree, None, &mut self.imported);
    }
}

fn last_steps(tree: &UseTree, before: Option<&Ident>, names: &mut Names) {
    match tree {
        UseTree::Path(step) => last_steps(&step.tree, Some(&step.ident), names),
        UseTree::Group(group) => group.items.iter().for_each(|it| last_steps(it, before, names)),
        UseTree::Name(syn::UseName { ident }) | UseTree::Rename(syn::UseRename { ident, .. })
            if ident != "self" =>
        {
            names.insert(name_of(ident));
        }
        _ => names.extend(before.map(name_of)),
    }
}

fn drop_empty_modules(items: &mut Vec<Item>, imported: &Names) {
    items.retain_mut(|item| {
        let Item::Mod(syn::ItemMod { ident, content: Some((_, items)), .. }) = item else {
            return true;
        };
        drop_empty_modules(items, imported);
        let offers_nothing = |item: &Item| match item {
            Item::Use(syn::ItemUse { vis, .. })
            | Item::ExternCrate(syn::ItemExternCrate { vis, .. }) => *vis == Visibility::Inherited,
            _ => false,
        };
        !items.iter().all(offers_nothing) || imported.contains(&name_of(ident))
    });
}
