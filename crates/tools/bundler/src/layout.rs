//! A bundle's text, in the most readable form that fits.

use crate::crates::Crate;
use crate::{compact, library_of, print, rename, MARK};
use anyhow::Result;
use syn::{parse_quote, Item};

#[derive(Clone)]
pub struct Layout<'a> {
    credits: String,
    main: String,
    /// The package's own library, which is never squeezed.
    own_library: String,
    others: Vec<(Item, &'a Crate)>,
}

impl<'a> Layout<'a> {
    pub fn of(mut file: syn::File, crates: &'a [Crate]) -> Self {
        // What is left unused is needed on another platform, or is a field or a variant.
        file.attrs.push(parse_quote!(#![allow(unused)]));
        let (mut credits, mut own_library, mut others) = (String::new(), String::new(), Vec::new());
        for mut item in std::mem::take(&mut file.items) {
            let Some(krate) = library_of(&item, crates) else {
                file.items.push(item);
                continue;
            };
            if let (Some(credit), Item::Mod(module)) = (&krate.credit, &mut item) {
                credits += &format!("// Includes {credit}, as `mod {}`.\n", module.ident);
                // Cargo silences other people's crates too.
                module.attrs.push(parse_quote!(#[allow(warnings, unknown_lints, static_mut_refs)]));
            }
            if krate.environment["CARGO_PKG_NAME"] == crates[0].environment["CARGO_PKG_NAME"] {
                own_library += &laid_out(&item);
            } else {
                others.push((item, krate));
            }
        }
        Self { credits, main: print::print(&file), own_library, others }
    }

    /// With the binary's own text, which may not compile here. `None` if it could mean something else.
    pub fn as_typed(&self, binary: &Crate) -> Option<Self> {
        let text = std::fs::read_to_string(&binary.root_file).ok()?;
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let may_differ = ["cfg", "env!"].iter().any(|word| text.contains(word));
        let main = format!("#![allow(unused)]\n{}\n", text.trim_end());
        (!may_differ).then(|| Self { main, ..self.clone() })
    }

    /// The text, and what was done to bring it towards `bytes`.
    pub fn within(
        &self,
        bytes: usize,
        heading: &str,
        editions: &[&str],
    ) -> Result<(String, Option<String>)> {
        let editions = editions.join(" or ");
        let header = format!(
            "// {heading}\n// {MARK}, for edition {editions}. Edit the source, not this file.\n"
        );
        let own = format!("{}{}{}", self.credits, self.main, self.own_library);
        let others: String = self.others.iter().map(|(item, _)| laid_out(item)).collect();
        let readable = format!("{header}\n{own}{others}");
        if readable.len() <= bytes || self.others.is_empty() {
            return Ok((readable, None));
        }
        let squeezed = |how: &str, libraries: &[Item]| {
            let note = format!("printed {how}, since it would be over {bytes} bytes");
            let others: String = libraries.iter().map(compact::print).collect();
            (format!("{header}// Its libraries are {note}.\n\n{own}\n{others}"), Some(note))
        };
        let libraries: Vec<_> =
            self.others.iter().map(|(item, _)| compact::stripped(item)).collect();
        let compact = squeezed("without comments or layout", &libraries);
        let crates: Vec<_> = self.others.iter().map(|(_, krate)| *krate).collect();
        if compact.0.len() <= bytes || crates.iter().all(|it| it.names_of_std.is_none()) {
            return Ok(compact);
        }
        let shortened = rename::shortened(&own, libraries, &crates)?;
        Ok(squeezed("without comments or layout, with short names", &shortened))
    }
}

fn laid_out(library: &Item) -> String {
    let file = syn::File { items: vec![library.clone()], ..parse_quote!() };
    format!("\n{}", print::print(&file))
}
