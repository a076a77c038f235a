//! Turns a binary crate into one Rust file, which needs only `std` and what its judge provides.
//!
//! Each library that the binary uses becomes a module. Tests are off, and features are Cargo's.
//! Conditions on the platform stay in the file, for its compiler.
//!
//! `main` stays an ordinary one. `no_main` would start 0.13 ms sooner, but no spelling of
//! `no_mangle` suits both Rust 1.63 and edition 2024, and a closed pipe would kill the program.
//!
//! It serves `scripts/bundle.sh`, and is not a stable library.

mod attributes;
mod blame;
mod casts;
mod cfg;
mod comments;
mod compact;
mod compiler;
mod contested;
mod crates;
mod demand;
mod draft;
mod editions;
mod layout;
mod macros;
mod modules;
mod named;
mod paths;
mod platform;
mod print;
mod provided;
mod prune;
mod rename;
mod tokens;
mod visibility;
mod widths;

use anyhow::{bail, Result};
use base::UsersBinary;
use draft::{library_of, Draft, Form};
use layout::Layout;
use std::path::Path;
use syn::visit_mut::VisitMut;

pub use compiler::JUDGE_FLAGS;

/// What to bundle, and how.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// Its workspace need not list the dependencies.
    pub binary: &'a UsersBinary,
    /// Cargo and `rustc` are started there, since rustup chooses them by the folder.
    pub rustc_folder: &'a Path,
    /// The file's first line.
    pub heading: &'a str,
    /// Other packages' code is squeezed if the file would be longer.
    pub bytes: usize,
    /// Squeezing stops short of their names.
    pub keeps_names: bool,
    /// The crates to leave out, by name, or `all` for those from a registry.
    pub provided: &'a [String],
    /// What Cargo builds those with.
    pub judges_flags: &'a [String],
}

impl<'a> Request<'a> {
    /// With no heading and no limit.
    pub fn of(binary: &'a UsersBinary) -> Self {
        Self {
            binary,
            rustc_folder: binary.folder(),
            heading: "",
            bytes: usize::MAX,
            keeps_names: false,
            provided: &[],
            judges_flags: &[],
        }
    }
}

/// A binary as one file.
pub struct Bundle {
    /// The very text that has been compiled.
    pub source: String,
    /// The editions in which it does what its source does.
    pub editions: Vec<&'static str>,
    /// What was done to the libraries to make it shorter, if anything.
    pub squeezed: Option<String>,
    /// The name of each other package in it, and its bytes.
    pub libraries: Vec<(String, usize)>,
    /// The name and version of each crate that the judge must provide.
    pub provided: Vec<String>,
    /// If what is unused is still there, rustc's first error without it.
    pub unpruned: Option<String>,
}

/// Drops what is unused, and all wasm-only code.
pub fn bundle(request: Request) -> Result<Bundle> {
    let too_long = match attempt(&Draft::new(request, Form::Full)?, None, request)? {
        Outcome::Done(bundle) => return Ok(bundle),
        Outcome::TryScalar(file) => file,
    };
    let scalar = Draft::new(request, Form::Scalar)?;
    match attempt(&scalar, Some(scalar.with_others_from(too_long)), request)? {
        Outcome::Done(bundle) => Ok(bundle),
        Outcome::TryScalar(_) => bail!("there is no shorter form"),
    }
}

enum Outcome {
    Done(Bundle),
    /// This is too long, and a library in it has a scalar form.
    TryScalar(syn::File),
}

/// `start` is a part of the draft that is quicker to prune than the whole.
fn attempt(draft: &Draft, start: Option<syn::File>, request: Request) -> Result<Outcome> {
    let start = demand::without_unasked_impls(start.as_ref().unwrap_or(&draft.file), &draft.crates);
    let pruned = |file, edition| finish(prune::prune(file, edition, draft)?, draft, request);
    if let Ok(outcome) = pruned(start.as_ref().unwrap_or(&draft.file), draft.editions()[0]) {
        return Ok(outcome);
    }
    let whole = |bytes| finish(draft.file.clone(), draft, Request { bytes, ..request });
    // The likeliest cause is a mistake in the source, and the next is that it needs a later edition.
    let edition = match whole(usize::MAX).map_err(|error| blame::macros(error, &draft.crates))? {
        Outcome::Done(bundle) => bundle.editions[0],
        Outcome::TryScalar(_) => draft.editions()[0],
    };
    let mut failure = String::new();
    for file in start.iter().filter(|_| edition != draft.editions()[0]).chain([&draft.file]) {
        match pruned(file, edition) {
            Ok(outcome) => return Ok(outcome),
            Err(error) => failure = error.root_cause().to_string(),
        }
    }
    // Code that rustc does not see is followed only by name, and that has gone wrong.
    let mut outcome = whole(request.bytes)?;
    if let Outcome::Done(bundle) = &mut outcome {
        bundle.unpruned = failure.split("\n\n").next().map(str::to_owned);
    }
    Ok(outcome)
}

/// Lays it out and compiles it, with the binary as it was typed if that will do.
fn finish(file: syn::File, draft: &Draft, request: Request) -> Result<Outcome> {
    let compiled = |layout: &Layout| {
        let mut editions = draft.editions().to_vec();
        // The header names the editions, so a wrong guess means another text to compile.
        while let Some(bundle) = layout.within(request, &editions)? {
            editions = editions::suited(&bundle.source, &editions, draft)?;
            if editions == bundle.editions {
                return Ok(Some(bundle));
            }
        }
        anyhow::Ok(None)
    };
    let layout = Layout::of(file.clone(), draft);
    let as_typed = layout.as_typed().and_then(|typed| compiled(&typed).ok());
    let bundle = as_typed.map_or_else(|| compiled(&layout), Ok)?;
    Ok(bundle.map_or(Outcome::TryScalar(file), Outcome::Done))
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

/// With the code that is marked `cfg(c_route)`. No crate is left out.
pub fn bundle_for_wasm(request: Request) -> Result<WasmBundle> {
    let draft = Draft::new(Request { provided: &[], ..request }, Form::C)?;
    let edition = draft.editions()[0];
    let Draft { mut file, crates, .. } = draft;
    let checks_overflow = request.binary.package.metadata["bundle"]["overflow-checks"] != false;
    if checks_overflow {
        widths::refuse_arithmetic(&mut file, &crates)?;
        // Published crates are written for 32 bits too, so they cut on purpose.
        let is_published =
            |item: &syn::Item| library_of(item, &crates).is_some_and(|it| it.credit.is_some());
        for item in file.items.iter_mut().filter(|item| !is_published(item)) {
            casts::CheckCasts.visit_item_mut(item);
        }
        file.items.push(casts::checker());
    }
    let credits = crates.into_iter().filter_map(|krate| krate.credit).collect();
    Ok(WasmBundle { source: print::print(&file), edition, credits, checks_overflow })
}
