//! A bundle's text, in the most readable form that fits.

use crate::crates::Crate;
use crate::draft::{library_of, Draft, Form};
use crate::named::possible_crates;
use crate::tokens::leaves;
use crate::{compact, macros, print, provided, rename, Bundle, Request};
use anyhow::Result;
use base::host::BUNDLE_MARK;
use proc_macro2::TokenStream;
use syn::{parse_quote, Item};

/// What is left unused is needed on another platform, or is a field or a variant.
const ALLOW_UNUSED: &str = "#![allow(unused)]\n";

#[derive(Clone)]
pub struct Layout<'a> {
    draft: &'a Draft,
    credits: String,
    /// The binary's inner attributes, which must come before any item, and the rest of it.
    attributes: String,
    main: String,
    /// The package's own library, which is never squeezed.
    own_library: String,
    others: Vec<(Item, &'a Crate)>,
}

impl<'a> Layout<'a> {
    pub fn of(mut file: syn::File, draft: &'a Draft) -> Self {
        let (mut credits, mut own_library) = (String::new(), String::new());
        let mut others = Vec::new();
        let (libraries, items) = std::mem::take(&mut file.items)
            .into_iter()
            .partition::<Vec<_>, _>(|item| library_of(item, &draft.crates).is_some());
        let main = laid_out(items);
        for mut item in libraries {
            let Some(krate) = library_of(&item, &draft.crates) else { continue };
            if let (Some(credit), Item::Mod(module)) = (&krate.credit, &mut item) {
                credits += &format!("// Includes {credit}, as `mod {}`.\n", module.ident);
                // Cargo silences other people's crates too.
                module.attrs.push(parse_quote!(#[allow(warnings, unknown_lints, static_mut_refs)]));
            }
            if krate.package == draft.crates[0].package {
                own_library += &laid_out(vec![item]);
            } else {
                others.push((item, krate));
            }
        }
        Self { draft, credits, attributes: print::print(&file), main, own_library, others }
    }

    /// With the binary's own text, which may not compile here. `None` if it could mean something else.
    pub fn as_typed(&self) -> Option<Self> {
        let text = std::fs::read_to_string(&self.draft.crates[0].root_file).ok()?;
        let main = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").trim_end().to_owned();
        let may_differ = ["cfg", "env!"].iter().any(|word| main.contains(word));
        (!may_differ).then(|| Self { attributes: String::new(), main: main + "\n", ..self.clone() })
    }

    /// Squeezes the others in steps, until it fits. `None` if the next step is the scalar form.
    pub fn within(&self, request: Request, editions: &[&'static str]) -> Result<Option<Bundle>> {
        let crates: Vec<_> = self.others.iter().map(|(_, krate)| *krate).collect();
        let squeezed = |how: &str, libraries: &[Item]| {
            self.text(request, editions, Some(how), libraries.iter().map(compact::print).collect())
        };
        let fits = |bundle: &Bundle| bundle.source.len() <= request.bytes;
        let scalar = crates.iter().find(|krate| krate.has_scalar_form);
        let is_full = self.draft.form == Form::Full;
        let mut how = "without comments or layout".to_owned();
        let vectors = scalar.filter(|_| !is_full);
        how.extend(vectors.map(|it| format!(", without {}'s vector code", it.package)));

        let libraries: Vec<_> = self.others.iter().map(|(it, _)| compact::stripped(it)).collect();
        let compact = squeezed(&how, &libraries)?;
        if is_full && fits(&compact) || crates.is_empty() {
            let readable = self.others.iter().map(|(item, _)| laid_out(vec![item.clone()]));
            let readable = self.text(request, editions, None, readable.collect())?;
            return Ok(Some(if fits(&readable) || crates.is_empty() { readable } else { compact }));
        }
        if is_full && scalar.is_some() {
            return Ok(None);
        }
        let keeps_names = request.keeps_names || crates.iter().all(|it| it.names_of_std.is_none());
        if fits(&compact) || keeps_names {
            return Ok(Some(compact));
        }
        let own = format!("{}{}", self.main, self.own_library);
        let short = rename::shortened(&own, libraries, &crates)?;
        squeezed(&format!("{how}, with short names"), &short).map(Some)
    }

    /// `others` has a text for each, squeezed as `how` says.
    fn text(
        &self,
        request: Request,
        editions: &[&'static str],
        how: Option<&str>,
        others: Vec<String>,
    ) -> Result<Bundle> {
        let Self { credits, attributes, main, own_library, .. } = self;
        let gap = if how.is_some() { "\n" } else { "" };
        let libraries = format!("{own_library}{gap}{}", others.concat());
        let parse = |text: &str| text.parse::<TokenStream>().map_err(syn::Error::from);
        let tokens = [parse(main)?, parse(&libraries)?];
        // A reader is after the binary. But its macros reach all that follows it.
        let code = if macros::would_capture(&leaves(&tokens[0]), &tokens[1]) {
            format!("{attributes}{libraries}\n{main}")
        } else {
            format!("{attributes}{main}{libraries}")
        };
        let allow =
            if format!("{attributes}{main}").starts_with(ALLOW_UNUSED) { "" } else { ALLOW_UNUSED };

        let mut header = format!(
            "// {}\n// {BUNDLE_MARK}, for edition {}. Edit the source, not this file.\n",
            request.heading,
            editions.join(" or ")
        );
        let squeezed = how.map(|how| format!("printed {how}, to fit {} bytes", request.bytes));
        header.extend(squeezed.iter().map(|note| format!("// Its libraries are {note}.\n")));
        let crates = &self.draft.crates;
        let has_provided = crates.iter().any(|krate| !krate.provided.is_empty());
        let names = tokens.iter().filter(|_| has_provided).flat_map(possible_crates).collect();
        let provided = provided::titles(crates, &names);
        if !provided.is_empty() {
            header += &format!("// The judge must provide {}.\n", provided.join(", "));
        }
        let sizes =
            self.others.iter().zip(&others).map(|(it, text)| (it.1.package.clone(), text.len()));
        Ok(Bundle {
            source: format!("{header}\n{credits}{allow}{code}"),
            editions: editions.to_vec(),
            squeezed,
            libraries: sizes.collect(),
            provided,
            unpruned: None,
        })
    }
}

fn laid_out(items: Vec<Item>) -> String {
    format!("\n{}", print::print(&syn::File { items, ..parse_quote!() }))
}
