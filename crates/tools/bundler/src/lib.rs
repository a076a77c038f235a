//! Turns a workspace binary into one std-only Rust file.
//!
//! The binary's items come first, and each library that it uses follows as a module. Tests and
//! default features are off. Conditions on the platform stay in the file, for its compiler.

mod cfg;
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

use anyhow::{Context, Result};
use cargo_metadata::Metadata;
use print::KeepDocs;
use syn::parse_quote;
use syn::visit_mut::VisitMut;

pub use compiler::JUDGE_FLAGS;

/// The size that a bundle aims for, leaving room for a header within 24,000 bytes.
pub const BUDGET: usize = 23_800;

/// The binary of `package`, formatted, with unused items dropped and no wasm-only code.
///
/// It needs `rustc` on the path, whose diagnostics tell what is unused. The binary's module
/// documentation always stays, and the libraries' one-line summaries do if the budget allows.
pub fn bundle(metadata: &Metadata, package: &str) -> Result<String> {
    let (file, libraries) = flatten(metadata, package, false)?;
    let mut file = prune::prune(file).with_context(|| format!("cannot bundle {package}"))?;
    let text = print::print(&file);
    if text.len() <= BUDGET {
        return Ok(text);
    }
    for item in &mut file.items {
        if tokens::item_name(item).is_some_and(|name| libraries.contains(name)) {
            KeepDocs(0).visit_item_mut(item);
        }
    }
    Ok(print::print(&file))
}

/// The binary of `package` for a wasm compiler, which does its own pruning.
pub fn bundle_for_wasm(metadata: &Metadata, package: &str) -> Result<String> {
    Ok(print::print(&flatten(metadata, package, true)?.0))
}

/// One file, and the names of the modules that the libraries have become.
fn flatten(metadata: &Metadata, package: &str, wasm: bool) -> Result<(syn::File, Vec<syn::Ident>)> {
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
    KeepDocs(usize::MAX).visit_file_mut(&mut bundle);
    if needs_alloc {
        bundle.items.insert(
            0,
            parse_quote!(
                extern crate alloc;
            ),
        );
    }
    for (mut library, krate) in files.zip(&crates[1..]) {
        KeepDocs(1).visit_file_mut(&mut library);
        let is_crate_wide = |attr: &syn::Attribute| attr.path().is_ident("recursion_limit");
        let (crate_wide, attrs): (Vec<_>, Vec<_>) =
            library.attrs.into_iter().partition(is_crate_wide);
        bundle.attrs.extend(crate_wide);
        let (name, items) = (tokens::ident(&krate.module), library.items);
        bundle.items.push(parse_quote!(mod #name { #(#attrs)* #(#items)* }));
    }
    Ok((bundle, crates[1..].iter().map(|krate| tokens::ident(&krate.module)).collect()))
}
