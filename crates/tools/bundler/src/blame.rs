//! Telling which crate keeps a bundle from being made, and where.

use crate::crates::Crate;
use crate::draft::library_of;
use crate::macros;
use crate::tokens::leaves;
use anyhow::{anyhow, Error, Result};
use base::host::shown;
use proc_macro2::TokenStream;
use syn::spanned::Spanned;

/// Adds the way round it, if `krate` is from outside.
pub fn outside(error: Error, krate: &Crate) -> Error {
    match &krate.asked_as {
        Some(name) => anyhow!("{error:#}\nIf the judge has {name}, give `--provided {name}`"),
        None => error,
    }
}

pub fn macros(error: Error, crates: &[Crate]) -> Error {
    let message = error.root_cause().to_string();
    let is_blamed = |krate: &&Crate| {
        let names = if krate.is_procedural { macros::procedural(krate) } else { Ok(Vec::new()) };
        names.is_ok_and(|names| names.iter().any(|(name, _)| message.contains(&name.to_string())))
    };
    let Some(krate) = crates.iter().find(is_blamed) else { return error };
    let cause = format!("it uses a procedural macro of {}, which cannot be bundled", krate.package);
    outside(error.context(cause), krate)
}

/// The crate that each byte of a bundle's text is from.
pub fn owners<'a>(source: &str, crates: &'a [Crate]) -> Result<impl Fn(usize) -> &'a Crate> {
    let items = syn::parse_file(source)?.items;
    let span_of = |item| Some((library_of(item, crates)?, item.span().byte_range()));
    let spans: Vec<_> = items.iter().filter_map(span_of).collect();
    Ok(move |byte| spans.iter().find(|it| it.1.contains(&byte)).map_or(&crates[0], |it| it.0))
}

/// The file and line of `krate` whose tokens agree the furthest with those round `source[byte..]`.
pub fn origin(source: &str, byte: usize, krate: &Crate) -> Option<String> {
    let tokens = |text: &str| {
        let leaves = leaves(&text.parse::<TokenStream>().ok()?);
        let words: Vec<_> = leaves.iter().map(ToString::to_string).collect();
        Some((leaves, words))
    };
    let (ours, words) = tokens(source)?;
    let (before, after) =
        words.split_at(ours.partition_point(|it| it.span().byte_range().start < byte));
    let agree = |(ours, theirs): &(&String, &String)| ours == theirs;
    let mut places = Vec::new();
    for path in &krate.files {
        let (theirs, words) = tokens(&std::fs::read_to_string(path).ok()?)?;
        for index in (0..words.len()).filter(|&index| after.first() == Some(&words[index])) {
            let back = before.iter().rev().zip(words[..index].iter().rev()).take_while(agree);
            let length = back.count() + after.iter().zip(&words[index..]).take_while(agree).count();
            places.push((length, path, theirs[index].span().start().line));
        }
    }
    places.into_iter().max().map(|(_, path, line)| format!("{}:{line}", shown(path)))
}
