//! Reading one crate's files into one syntax tree.

use crate::cfg::{arguments, is_off, Strip};
use crate::crates::Crate;
use crate::draft::Form;
use crate::tokens::{is_punct, with_stream};
use crate::{comments, macros, platform};
use anyhow::{anyhow, bail, ensure, Context, Result};
use cfg_expr::{Predicate, TargetPredicate};
use proc_macro2::{Literal, TokenStream, TokenTree};
use quote::ToTokens;
use std::path::{Path, PathBuf};
use syn::ext::IdentExt;
use syn::visit_mut::VisitMut;
use syn::{Expr, Item, ItemMod, Lit};

pub fn load(krate: &mut Crate, form: Form) -> Result<syn::File> {
    if let Some(refusal) = &krate.refusal {
        bail!("{refusal}");
    }
    if krate.is_procedural {
        return macros::stand_in(krate);
    }
    let is_c_route = form == Form::C;
    let is_scalar = form == Form::Scalar && krate.has_scalar_form;
    let facts = |predicate: &Predicate| match predicate {
        Predicate::Test | Predicate::Flag("doc" | "docsrs" | "doctest" | "clippy" | "miri") => {
            Some(false)
        }
        Predicate::Flag("c_route") => Some(is_c_route),
        Predicate::Flag("scalar") if krate.has_scalar_form => Some(is_scalar),
        Predicate::Target(TargetPredicate::Arch(_)) if is_scalar => Some(false),
        Predicate::TargetFeature("simd128") if !is_c_route => Some(false),
        Predicate::Feature(name) => Some(krate.features.contains(*name)),
        Predicate::Target(target)
            if target.matches(platform::target(true)) && is_wasm_only(target) =>
        {
            Some(is_c_route)
        }
        _ => None,
    };
    let mut loader =
        Loader { krate, strip: Strip(&facts), open_files: Vec::new(), read: Vec::new() };
    let file = loader.read(&krate.root_file, folder_of(&krate.root_file));
    krate.files = loader.read;
    file
}

fn is_wasm_only(predicate: &TargetPredicate) -> bool {
    matches!(predicate, TargetPredicate::Arch(_) | TargetPredicate::Family(_))
}

struct Loader<'a> {
    krate: &'a Crate,
    strip: Strip<'a>,
    open_files: Vec<PathBuf>,
    read: Vec<PathBuf>,
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

impl Loader<'_> {
    /// Reads a file whose child modules are in `children`.
    fn read(&mut self, path: &Path, children: &Path) -> Result<syn::File> {
        let name = path.display();
        let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {name}"))?;
        // Without these, the parser's places are the text's.
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let real_path = path.canonicalize()?;
        ensure!(!self.open_files.contains(&real_path), "{name}: the module contains itself");
        let mut file = syn::parse_file(&text)
            .map_err(|error| anyhow!("{name}:{}: {error}", error.span().start().line))?;
        if self.krate.keeps_comments {
            comments::attach(&mut file, &text);
        }
        self.strip.visit_file_mut(&mut file);
        if file.attrs.first().is_some_and(is_off) {
            return Ok(syn::parse_quote!(#![cfg(any())]));
        }
        ensure!(
            !file.attrs.iter().any(|attr| attr.path().is_ident("feature")),
            "{name}: judges have no nightly features"
        );
        let mut file: syn::File =
            syn::parse2(self.fill_in_environment(file.into_token_stream(), path)?)?;

        self.open_files.push(real_path);
        self.inline_modules(&mut file.items, path, folder_of(path), children)?;
        self.read.extend(self.open_files.pop());
        Ok(file)
    }

    /// A `#[path]` starts from `here`, and any other module is found in `children`.
    fn inline_modules(
        &mut self,
        items: &mut Vec<Item>,
        file: &Path,
        here: &Path,
        children: &Path,
    ) -> Result<()> {
        for item in items.iter_mut() {
            let Item::Mod(module) = item else { continue };
            let place = format!("{}:{}", file.display(), module.ident.span().start().line);
            let chosen = take_path_attribute(module, &place)?.map(|path| here.join(path));
            let folder = children.join(module.ident.unraw().to_string());
            if let Some((_, items)) = &mut module.content {
                let folder = chosen.unwrap_or(folder);
                self.inline_modules(items, file, &folder, &folder)?;
                continue;
            }
            let inner = if let Some(path) = chosen {
                self.read(&path, folder_of(&path))?
            } else {
                let path = [folder.with_extension("rs"), folder.join("mod.rs")]
                    .into_iter()
                    .find(|path| path.is_file());
                self.read(
                    &path
                        .with_context(|| format!("{place}: module {} has no file", module.ident))?,
                    &folder,
                )?
            };
            module.attrs.extend(inner.attrs);
            (module.content, module.semi) = (Some((Default::default(), inner.items)), None);
        }
        // A file may switch itself off with an inner attribute.
        for item in items.iter_mut() {
            if let Item::Mod(module) = item {
                self.strip.visit_attributes_mut(&mut module.attrs);
            }
        }
        items.retain(|item| !is_off(item));
        Ok(())
    }

    /// Replaces Cargo's `env!` values, and refuses whatever else reaches outside the file.
    fn fill_in_environment(&self, stream: TokenStream, file: &Path) -> Result<TokenStream> {
        let mut tokens: Vec<TokenTree> = Vec::new();
        for token in stream {
            let TokenTree::Group(group) = &token else {
                tokens.push(token);
                continue;
            };
            if let [.., TokenTree::Ident(name), bang] = &tokens[..] {
                let outside = ["env", "option_env", "include", "include_str", "include_bytes"];
                if is_punct(Some(bang), '!') && outside.iter().any(|word| name == word) {
                    let value =
                        self.krate.environment.get(group.stream().to_string().trim_matches('"'));
                    let Some(value) = value.filter(|_| name == "env") else {
                        let line = name.span().start().line;
                        bail!(
                            "{}:{line}: {name}! reads something that a judge will not have",
                            file.display()
                        );
                    };
                    tokens.truncate(tokens.len() - 2);
                    tokens.push(Literal::string(value).into());
                    continue;
                }
            }
            tokens.push(with_stream(group, self.fill_in_environment(group.stream(), file)?));
        }
        Ok(tokens.into_iter().collect())
    }
}

fn take_path_attribute(module: &mut ItemMod, place: &str) -> Result<Option<String>> {
    let mut conditional =
        module.attrs.iter().filter_map(|attr| arguments(attr, "cfg_attr")).flatten();
    ensure!(
        !conditional.any(|meta| meta.to_string().starts_with("path ")),
        "{place}: a #[path] that depends on the platform cannot be bundled: use one #[cfg] mod for each"
    );
    let Some(index) = module.attrs.iter().position(|attr| attr.path().is_ident("path")) else {
        return Ok(None);
    };
    match &module.attrs.remove(index).meta.require_name_value()?.value {
        Expr::Lit(syn::ExprLit { lit: Lit::Str(path), .. }) => Ok(Some(path.value())),
        _ => bail!("{place}: #[path] needs a string"),
    }
}
