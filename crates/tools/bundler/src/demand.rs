//! Leaving out the impls for types that no other crate spells, such as `impl Readable for f64`.
//!
//! rustc never calls such an impl unused. A library may name one trait for this, if nothing could
//! take a missing impl's place. A program that needs one by inference alone then fails to compile,
//! and is bundled again with them all.

use crate::crates::Crate;
use crate::draft::library_of;
use crate::tokens::{names_in, Names};
use syn::{Item, Type};

/// `None` if there are none.
pub fn without_unasked_impls(whole: &syn::File, crates: &[Crate]) -> Option<syn::File> {
    let mut file = whole.clone();
    let mut any_went = false;
    for (index, item) in file.items.iter_mut().enumerate() {
        if let Some(name) = library_of(item, crates).and_then(|it| it.on_demand.as_ref()) {
            let others = [&whole.items[..index], &whole.items[index + 1..]];
            let spelt = others.into_iter().flatten().flat_map(names_in).collect();
            any_went |= drop_from(item, name, &spelt);
        }
    }
    any_went.then_some(file)
}

fn drop_from(module: &mut Item, of_trait: &str, spelt: &Names) -> bool {
    let Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) = module else { return false };
    let is_unasked = |item: &Item| {
        let Item::Impl(syn::ItemImpl { trait_: Some((path, _)), self_ty, .. }) = item else {
            return false;
        };
        let is_plain = matches!(**self_ty, Type::Path(_));
        path.segments.last().is_some_and(|it| it.ident == of_trait)
            && is_plain
            && !names_in(self_ty).iter().any(|it| spelt.contains(it))
    };
    let count = items.len();
    items.retain(|item| !is_unasked(item));
    let any_went = items.len() < count;
    items.iter_mut().fold(any_went, |any_went, item| drop_from(item, of_trait, spelt) | any_went)
}
