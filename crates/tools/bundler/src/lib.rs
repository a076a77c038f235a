//! Turns a binary crate into one std-only Rust file.
//!
//! The binary's items come first, and each library that it uses follows as a module. Tests are
//! off, and features are Cargo's. Conditions on the platform stay in the file, for its compiler.
//!
//! `main` stays an ordinary one. `no_main` would start 0.13 ms sooner, but no spelling of
//! `no_mangle` suits both Rust 1.63 and edition 2024, and a closed pipe would kill the program.
//!
//! It serves `scripts/bundle.sh`, and is not a stable library.

mod attributes;
mod casts;
mod cfg;
mod comments;
mod compact;
mod compiler;
mod crates;
mod editions;
mod macros;
mod mentions;
mod modules;
mod named;
mod paths;
mod platform;
mod print;
mod prune;
mod rename;
mod tokens;
mod unseen;

use anyhow::{Context, Result};
use cargo_metadata::{Metadata, Package, Target};
use crates::Crate;
use print::Docs;
use syn::visit_mut::VisitMut;
use syn::{parse_quote, Item};

pub use compiler::JUDGE_FLAGS;

/// What to bundle.
#[derive(Clone, Copy)]
pub struct Binary<'a> {
    /// Its workspace, which need not list the dependencies.
    pub workspace: &'a Metadata,
    /// Its package.
    pub package: &'a Package,
    /// The binary itself.
    pub target: &'a Target,
}

/// A binary as one file.
pub struct Bundle {
    /// With the comments of every crate that is not from a registry.
    pub readable: String,
    /// The editions in which it does what its source does.
    pub editions: Vec<&'static str>,
    /// The package's own code, and the other packages'.
    own: String,
    libraries: Vec<Item>,
}

impl Bundle {
    /// With no comments or layout in other packages' code. If that is over `bytes`, their names are
    /// shortened too.
    pub fn compact(&self, bytes: usize) -> Result<String> {
        let libraries: String = self.libraries.iter().map(compact::print).collect();
        let source = format!("{}\n{libraries}", self.own);
        if source.len() <= bytes {
            return Ok(source);
        }
        Ok(rename::shortened(&self.own, &self.libraries, self.editions[0])?.unwrap_or(source))
    }
}

/// Drops what is unused, and all wasm-only code. It needs `rustc` on the path to tell what that is.
pub fn bundle(binary: Binary) -> Result<Bundle> {
    let (file, crates) = flatten(binary, false)?;
    let mut file = prune::prune(file).map_err(|error| blame_macros(error, &crates))?;
    // What is left unused is needed on another platform, or is a field or a variant.
    file.attrs.push(parse_quote!(#![allow(unused)]));
    let mut credits = String::new();
    let (mut own_library, mut others, mut libraries) = (String::new(), String::new(), Vec::new());
    let (modules, own): (Vec<_>, _) =
        file.items.into_iter().partition(|it| library_of(it, &crates).is_some());
    for mut item in modules {
        let krate = library_of(&item, &crates).expect("it is a library");
        if let (Some(credit), Item::Mod(module)) = (&krate.credit, &mut item) {
            credits += &format!("// Includes {credit}, as `mod {}`.\n", module.ident);
            // Cargo silences other people's crates too.
            module.attrs.push(parse_quote!(#[allow(warnings, unknown_lints, static_mut_refs)]));
        }
        let laid_out = format!("\n{}", print::print(&parse_quote!(#item)));
        if krate.environment["CARGO_PKG_NAME"] == *binary.package.name {
            own_library += &laid_out;
        } else {
            others += &laid_out;
            libraries.push(item);
        }
    }
    file.items = own;
    let main = as_typed(&crates[0], &(own_library.clone() + &others));
    let own = credits + &main.unwrap_or_else(|| print::print(&file)) + &own_library;
    let readable = own.clone() + &others;
    Ok(Bundle { editions: editions::suited(&readable, &crates)?, readable, own, libraries })
}

/// The library that this item of the flattened file holds.
fn library_of<'a>(item: &Item, crates: &'a [Crate]) -> Option<&'a Crate> {
    match item {
        Item::Mod(module) => crates[1..].iter().find(|it| module.ident == it.module),
        _ => None,
    }
}

/// The binary's own text, if it needs no change to stand before `libraries`.
fn as_typed(binary: &Crate, libraries: &str) -> Option<String> {
    let text = std::fs::read_to_string(&binary.root_file).ok()?;
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let text = format!("#![allow(unused)]\n{}\n", text.trim_end());
    // These could compile, and yet mean something else.
    let may_differ = ["cfg", "env!"].iter().any(|word| text.contains(word));
    let edition = if binary.is_2024 { "--edition=2024" } else { "--edition=2021" };
    let compiles = || compiler::check(&(text.clone() + libraries), &[edition]);
    (!may_differ && compiles().ok()?.errors.is_empty()).then_some(text)
}

fn blame_macros(error: anyhow::Error, crates: &[Crate]) -> anyhow::Error {
    let message = error.to_string();
    let is_blamed = |krate: &&Crate| {
        let names = if krate.is_procedural { macros::procedural(krate) } else { Ok(Vec::new()) };
        names.is_ok_and(|names| names.iter().any(|(name, _)| message.contains(&name.to_string())))
    };
    match crates.iter().find(is_blamed) {
        Some(krate) => {
            let name = &krate.environment["CARGO_PKG_NAME"];
            error.context(format!("it uses a procedural macro of {name}, which cannot be bundled"))
        }
        None => error,
    }
}

/// A binary for a wasm compiler, which does its own pruning.
pub struct WasmBundle {
    /// The whole program.
    pub source: String,
    /// The one to compile it in.
    pub edition: &'static str,
    /// The name, version and licence of each crate from outside.
    pub credits: Vec<String>,
    /// Whether it should stop on an overflow, as it does unless its metadata opts out.
    pub checks_overflow: bool,
}

/// With the code that is marked `cfg(c_route)`.
pub fn bundle_for_wasm(binary: Binary) -> Result<WasmBundle> {
    let (mut file, crates) = flatten(binary, true)?;
    let checks_overflow = binary.package.metadata["bundle"]["overflow-checks"] != false;
    if checks_overflow {
        // Published crates are written for 32 bits too, so they cut on purpose.
        let is_published =
            |item: &Item| library_of(item, &crates).is_some_and(|it| it.credit.is_some());
        for item in file.items.iter_mut().filter(|item| !is_published(item)) {
            casts::CheckCasts.visit_item_mut(item);
        }
        file.items.push(casts::checker());
    }
    let edition = if crates.iter().any(|krate| krate.is_2024) { "2024" } else { "2021" };
    let credits = crates.into_iter().filter_map(|krate| krate.credit).collect();
    Ok(WasmBundle { source: print::print(&file), edition, credits, checks_overflow })
}

fn flatten(binary: Binary, is_c_route: bool) -> Result<(syn::File, Vec<Crate>)> {
    let listed = crates::resolve(binary, platform::target(is_c_route))?;
    let (mut crates, mut files) = named::load(listed, is_c_route)?;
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
    libraries.sort_by_key(|(_, krate)| krate.environment["CARGO_PKG_NAME"] != *binary.package.name);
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
