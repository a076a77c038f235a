//! Types that only their own impls mention. Older compilers count those as used.

use crate::tokens::{item_name, words};
use proc_macro2::Ident;
use std::collections::BTreeSet;
use syn::{Item, Type};

pub fn unmentioned_types(file: &syn::File) -> BTreeSet<Ident> {
    let mut types = BTreeSet::new();
    let mut mentioned = BTreeSet::new();
    collect(&file.items, &mut types, &mut mentioned);
    &types - &mentioned
}

fn collect(items: &[Item], types: &mut BTreeSet<Ident>, mentioned: &mut BTreeSet<Ident>) {
    for item in items {
        let owner = match item {
            Item::Mod(module) => {
                module.content.iter().for_each(|(_, items)| collect(items, types, mentioned));
                continue;
            }
            // An import is no use of a name, unless it goes on under another or is a variant's.
            Item::Use(import) => {
                mentioned.extend(inner_and_renamed(&import.tree));
                continue;
            }
            Item::Struct(_) | Item::Enum(_) => {
                types.extend(item_name(item).cloned());
                item_name(item)
            }
            Item::Impl(block) => match &*block.self_ty {
                Type::Path(ty) => ty.path.get_ident(),
                _ => None,
            },
            _ => None,
        };
        mentioned.extend(words(item).into_iter().filter(|word| Some(word) != owner));
    }
}

fn inner_and_renamed(tree: &syn::UseTree) -> Vec<Ident> {
    match tree {
        syn::UseTree::Path(path) => {
            [vec![path.ident.clone()], inner_and_renamed(&path.tree)].concat()
        }
        syn::UseTree::Rename(rename) => vec![rename.ident.clone()],
        syn::UseTree::Group(group) => group.items.iter().flat_map(inner_and_renamed).collect(),
        _ => Vec::new(),
    }
}
