//! Turns a workspace binary into one std-only Rust file.
//!
//! The binary's items come first, and each library that it uses follows as a module. Tests and
//! default features are off. Conditions on the platform stay in the file, for its compiler.

mod cfg;
mod compiler;
mod crates;
mod macros;
mod modules;
mod paths;
mod platform;
mod print;
mod prune;
mod tokens;

use anyhow::{Context, Result};
use cargo_metadata::Metadata;
use print::ShortenDocs;
use syn::parse_quote;
use syn::visit_mut::VisitMut;

pub use compiler::JUDGE_FLAGS;

/// The binary of `package`, formatted, with unused items dropped and no wasm-only code.
///
/// It needs `rustc` on the path, whose diagnostics tell what is unused.
pub fn bundle(metadata: &Metadata, package: &str) -> Result<String> {
    let file = prune::prune(flatten(metadata, package, false)?)
        .with_context(|| format!("cannot bundle {package}"))?;
    Ok(print::print(&file))
}

/// The binary of `package` for a wasm compiler, which does its own pruning.
pub fn bundle_for_wasm(metadata: &Metadata, package: &str) -> Result<String> {
    Ok(print::print(&flatten(metadata, package, true)?))
}

fn flatten(metadata: &Metadata, package: &str, wasm: bool) -> Result<syn::File> {
    let mut crates = crates::resolve(metadata, package)?;
    let mut files =
        crates.iter().map(|krate| modules::load(krate, wasm)).collect::<Result<Vec<_>>>()?;
    paths::name_modules(&mut crates, &files[0]);
    let exported: Vec<_> = files.iter_mut().map(|file| macros::unexport(&mut file.items)).collect();
    let mut needs_alloc = false;
    for (index, file) in files.iter_mut().enumerate() {
        needs_alloc |= paths::rewrite(file, index, &crates, &exported);
    }

    let mut files = files.into_iter();
    let mut bundle = files.next().context("there is no binary")?;
    ShortenDocs { whole: true }.visit_file_mut(&mut bundle);
    if needs_alloc {
        bundle.items.insert(
            0,
            parse_quote!(
                extern crate alloc;
            ),
        );
    }
    for (mut library, krate) in files.zip(&crates[1..]) {
        ShortenDocs { whole: false }.visit_file_mut(&mut library);
        let is_crate_wide = |attr: &syn::Attribute| attr.path().is_ident("recursion_limit");
        let (crate_wide, attrs): (Vec<_>, Vec<_>) =
            library.attrs.into_iter().partition(is_crate_wide);
        bundle.attrs.extend(crate_wide);
        let (name, items) = (tokens::ident(&krate.module), library.items);
        bundle.items.push(parse_quote!(mod #name { #(#attrs)* #(#items)* }));
    }
    Ok(bundle)
}
