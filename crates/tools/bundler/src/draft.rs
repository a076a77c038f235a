//! A binary and its libraries as one syntax tree, with nothing yet dropped.

use crate::compiler::Rustc;
use crate::crates::{self, Crate};
use crate::print::Docs;
use crate::{compact, contested, macros, named, paths, provided, tokens, visibility, Request};
use anyhow::Result;
use syn::visit_mut::VisitMut;
use syn::{parse_quote, Item};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Full,
    /// Without the vector code of each library that has such a form.
    Scalar,
    /// On the way to a C file.
    C,
}

pub struct Draft {
    /// The libraries come first, where the binary's macros cannot reach them.
    pub file: syn::File,
    /// The binary, and then the libraries.
    pub crates: Vec<Crate>,
    pub form: Form,
    pub rustc: Rustc,
}

impl Draft {
    pub fn new(request: Request, form: Form) -> Result<Self> {
        let listed = crates::resolve(request, form)?;
        let (mut crates, mut files) = named::load(listed, form)?;
        let externs = provided::externs(request, &crates, &files)?;
        let rustc = Rustc { folder: request.rustc_folder.to_owned(), externs };
        let contested = contested::names(&files);
        paths::name_modules(&mut crates, &files[0], &contested);
        files[1..].iter_mut().for_each(visibility::confine);
        let exported: Vec<_> = files.iter_mut().map(|it| macros::unexport(&mut it.items)).collect();
        for (index, file) in files.iter_mut().enumerate() {
            paths::rewrite(file, index, &crates, &exported, &contested);
        }

        let mut file = files.remove(0);
        let mut modules = Vec::new();
        for (mut library, krate) in files.into_iter().zip(&crates[1..]) {
            paths::share_outside_crates(&mut library, &mut file);
            let mut docs = if krate.keeps_docs { Docs::Explanations } else { Docs::None };
            docs.visit_file_mut(&mut library);
            let is_crate_wide = |attr: &syn::Attribute| attr.path().is_ident("recursion_limit");
            let (crate_wide, attrs): (Vec<_>, Vec<_>) =
                library.attrs.into_iter().partition(is_crate_wide);
            file.attrs.extend(crate_wide);
            let (name, items) = (tokens::ident(&krate.module), library.items);
            modules.push(parse_quote!(mod #name { #(#attrs)* #(#items)* }));
        }
        file.items.splice(..0, modules);
        provided::restore_renames(&mut file, &crates);
        let mut draft = Self { file, crates, form, rustc };
        contested::settle(&mut draft, &contested).map(|()| draft)
    }

    /// Its libraries that have a scalar form, and all else as it is in `pruned`.
    pub fn with_others_from(&self, mut pruned: syn::File) -> syn::File {
        let is_scalar =
            |item: &Item| library_of(item, &self.crates).is_some_and(|it| it.has_scalar_form);
        pruned.items.retain(|item| !is_scalar(item));
        for item in &mut pruned.items {
            if library_of(item, &self.crates).is_some_and(|it| !it.keeps_comments) {
                *item = compact::stripped(item);
            }
        }
        pruned.items.splice(..0, self.file.items.iter().filter(|item| is_scalar(item)).cloned());
        pruned
    }

    /// Those that it may suit.
    pub fn editions(&self) -> &'static [&'static str] {
        if self.crates.iter().any(|krate| krate.is_2024) {
            &["2024"]
        } else {
            &["2021", "2024"]
        }
    }
}

/// The library that this item of a draft holds.
pub fn library_of<'a>(item: &Item, crates: &'a [Crate]) -> Option<&'a Crate> {
    match item {
        Item::Mod(module) => crates[1..].iter().find(|it| module.ident == it.module),
        _ => None,
    }
}
