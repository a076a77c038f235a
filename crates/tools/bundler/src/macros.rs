//! Exported macros, which would otherwise all land in the bundle's root, and procedural ones.

use crate::crates::Crate;
use crate::tokens::{ident, is_punct, is_word, leaves, names_in, Names};
use anyhow::Result;
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{format_ident, quote};
use syn::{parse_quote, Attribute, Item};

/// Makes each `#[macro_export]` macro an item of its own crate's root, and returns their names.
pub fn unexport(root: &mut Vec<Item>) -> Vec<Ident> {
    let exported = pass_up(root);
    for (name, conditions) in &exported {
        let alias = alias_of(name);
        root.push(parse_quote!(#(#conditions)* pub(crate) use self::#alias as #name;));
    }
    exported.into_iter().map(|(name, _)| name).collect()
}

/// An alias cannot clash with a function that has the macro's name.
fn alias_of(name: &Ident) -> Ident {
    format_ident!("{name}_macro")
}

/// Imports every macro exported within `items` under its alias. Returns their names and `cfg`s.
fn pass_up(items: &mut Vec<Item>) -> Vec<(Ident, Vec<Attribute>)> {
    let conditions_in = |attrs: &[Attribute]| -> Vec<Attribute> {
        let conditions = attrs.iter().filter(|attr| attr.path().is_ident("cfg"));
        conditions.map(|attr| Attribute { style: syn::AttrStyle::Outer, ..attr.clone() }).collect()
    };
    let is_export = |attr: &Attribute| attr.path().is_ident("macro_export");
    let mut exported = Vec::new();
    for mut item in std::mem::take(items) {
        let mut imports: Vec<Item> = Vec::new();
        match &mut item {
            Item::Macro(syn::ItemMacro { ident: Some(name), attrs, .. })
                if attrs.iter().any(is_export) =>
            {
                attrs.retain(|attr| !is_export(attr));
                let (name, conditions) = (name.clone(), conditions_in(attrs));
                // An import takes all that has the name. In this module, that is only the macro.
                let (scope, alias) = (format_ident!("{name}_scope"), alias_of(&name));
                item = parse_quote!(#(#conditions)* #[macro_use] mod #scope {
                    #item
                    pub(crate) use #name;
                });
                imports.push(
                    parse_quote!(#(#conditions)* pub(crate) use self::#scope::#name as #alias;),
                );
                exported.push((name, conditions));
            }
            Item::Mod(syn::ItemMod { ident: child, attrs, content: Some((_, inner)), .. }) => {
                for (name, mut conditions) in pass_up(inner) {
                    conditions.extend(conditions_in(attrs));
                    let alias = alias_of(&name);
                    imports
                        .push(parse_quote!(#(#conditions)* pub(crate) use self::#child::#alias;));
                    exported.push((name, conditions));
                }
            }
            _ => {}
        }
        items.push(item);
        items.extend(imports);
    }
    exported
}

/// Whether a macro that `earlier` defines has the name of one that `later` calls.
pub fn would_capture(earlier: &[TokenTree], later: &TokenStream) -> bool {
    let definitions = earlier.windows(3).filter(|run| is_word(run.first(), "macro_rules"));
    let defined: Names = definitions.map(|run| run[2].to_string()).collect();
    let is_call =
        |run: &[TokenTree]| is_punct(run.get(1), '!') && defined.contains(&run[0].to_string());
    // After `$`, the name may be any.
    defined.contains("$") || !defined.is_empty() && leaves(later).windows(2).any(is_call)
}

/// The macros of a crate of procedural ones, each with the attribute that declares it.
pub fn procedural(krate: &Crate) -> Result<Vec<(Ident, String)>> {
    let file = syn::parse_file(&std::fs::read_to_string(&krate.root_file)?)?;
    let declared = |item: &Item| {
        let Item::Fn(function) = item else { return None };
        function.attrs.iter().find_map(|attr| {
            let words = names_in(&attr.meta);
            let name = words.get(1).map_or(function.sig.ident.clone(), |name| ident(name));
            words.first().filter(|kind| kind.starts_with("proc_macro")).map(|it| (name, it.clone()))
        })
    };
    Ok(file.items.iter().filter_map(declared).collect())
}

/// A crate in which each of those can be imported, but fails to compile if it is used. A derive
/// macro stands for an attribute, and the other way round.
pub fn stand_in(krate: &Crate) -> Result<syn::File> {
    let items = procedural(krate)?.into_iter().map(|(name, kind)| match &*kind {
        "proc_macro_derive" => quote!(pub use ::core::prelude::v1::global_allocator as #name;),
        "proc_macro_attribute" => quote!(pub use ::core::prelude::v1::Copy as #name;),
        _ => quote! {
            #[macro_export]
            macro_rules! #name { () => { compile_error!("a procedural macro cannot be bundled") }; }
        },
    });
    Ok(parse_quote!(#(#items)*))
}
