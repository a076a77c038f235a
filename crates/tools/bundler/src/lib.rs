//! Turns a workspace binary into one std-only Rust file.
//!
//! The binary's items come first, and each library that it uses follows as a module. Tests are
//! off, and features are Cargo's. Conditions on the platform stay in the file, for its compiler.

mod attributes;
mod cfg;
mod comments;
mod compiler;
mod crates;
mod macros;
mod mentions;
mod modules;
mod paths;
mod platform;
mod print;
mod prune;
mod tokens;
mod unseen;

use anyhow::{Context, Result};
use cargo_metadata::Metadata;
use crates::Crate;
use print::Docs;
use syn::parse_quote;
use syn::visit_mut::VisitMut;

pub use compiler::JUDGE_FLAGS;

/// No longer has any effect: a bundle is as long as its source.
#[deprecated = "a judge's limit is `source-limit-bytes` in the problem's metadata"]
pub const BUDGET: usize = 23_800;

/// The binary of `package`, formatted, with unused items dropped and no wasm-only code.
///
/// It needs `rustc` on the path, whose diagnostics tell what is unused. The workspace's own
/// crates keep their comments, and any other is credited at the top.
pub fn bundle(metadata: &Metadata, package: &str) -> Result<String> {
    let (file, crates) = flatten(metadata, package, false)?;
    let mut file = prune::prune(file).with_context(|| format!("cannot bundle {package}"))?;
    // What is left unused is needed on another platform, or is a field or a variant.
    file.attrs.push(parse_quote!(#![allow(unused)]));
    let mut credits = String::new();
    for item in &mut file.items {
        let syn::Item::Mod(module) = item else { continue };
        if let Some(credit) = crates[1..]
            .iter()
            .find(|it| module.ident == it.module)
            .and_then(|it| it.credit.as_ref())
        {
            credits += &format!("// Includes {credit}, as `mod {}`.\n", module.ident);
            // Cargo silences other people's crates too.
            module.attrs.push(parse_quote!(#[allow(warnings, unknown_lints, static_mut_refs)]));
        }
    }
    Ok(credits + &print::print(&file))
}

/// The binary of `package` for a wasm compiler, which does its own pruning.
pub fn bundle_for_wasm(metadata: &Metadata, package: &str) -> Result<String> {
    Ok(print::print(&flatten(metadata, package, true)?.0))
}

/// The name, version and licence of each crate from outside in [`bundle_for_wasm`].
pub fn credits_for_wasm(metadata: &Metadata, package: &str) -> Result<Vec<String>> {
    let crates = crates::resolve(metadata, package, platform::target(true))?;
    Ok(crates.into_iter().filter_map(|krate| krate.credit).collect())
}

fn flatten(
    metadata: &Metadata,
    package: &str,
    is_c_route: bool,
) -> Result<(syn::File, Vec<Crate>)> {
    let mut crates = crates::resolve(metadata, package, platform::target(is_c_route))?;
    let mut files =
        crates.iter().map(|krate| modules::load(krate, is_c_route)).collect::<Result<Vec<_>>>()?;
    paths::name_modules(&mut crates, &files[0]);
    let exported: Vec<_> = files.iter_mut().map(|file| macros::unexport(&mut file.items)).collect();
    let mut needs_alloc = false;
    for (index, file) in files.iter_mut().enumerate() {
        needs_alloc |= paths::rewrite(file, index, &crates, &exported);
    }

    let mut files = files.into_iter();
    let mut bundle = files.next().context("there is no binary")?;
    if needs_alloc {
        bundle.items.insert(
            0,
            parse_quote!(
                extern crate alloc;
            ),
        );
    }
    // The package's own library is what a reader is after, so it comes first.
    let mut libraries: Vec<_> = files.zip(&crates[1..]).collect();
    libraries.sort_by_key(|(_, krate)| krate.environment["CARGO_PKG_NAME"] != package);
    for (mut library, krate) in libraries {
        let mut docs = if krate.keeps_docs { Docs::Explanations } else { Docs::None };
        docs.visit_file_mut(&mut library);
        let is_crate_wide = |attr: &syn::Attribute| attr.path().is_ident("recursion_limit");
        let (crate_wide, attrs): (Vec<_>, Vec<_>) =
            library.attrs.into_iter().partition(is_crate_wide);
        bundle.attrs.extend(crate_wide);
        let name = tokens::ident(&krate.module);
        let items = library.items;
        bundle.items.push(parse_quote!(mod #name { #(#attrs)* #(#items)* }));
    }
    Ok((bundle, crates))
}
