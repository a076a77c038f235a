//! Pointing paths at the modules that crates have become.

use crate::crates::Crate;
use crate::tokens::{bare_words, bound_names, ident, is_punct, is_word, item_name};
use crate::tokens::{with_stream, Names};
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::quote;
use std::collections::{BTreeMap, BTreeSet};
use syn::visit_mut::{self, VisitMut};
use syn::{parse_quote, Item, UseTree};

/// Renames each library's module until nothing else has its name.
pub fn name_modules(crates: &mut [Crate], binary: &syn::File, contested: &Names) {
    let imports = binary.items.iter().filter(|item| matches!(item, Item::Use(_)));
    let mut taken: Names = imports.flat_map(bound_names).map(|name| name.to_string()).collect();
    taken.extend(contested.iter().cloned());
    for krate in &mut crates[1..] {
        while !taken.insert(krate.module.clone()) {
            krate.module += "_crate";
        }
    }
}

/// Rewrites the paths of `crates[index]`, but for those that start with a contested name.
pub fn rewrite(
    file: &mut syn::File,
    index: usize,
    crates: &[Crate],
    macros: &[Vec<Ident>],
    contested: &Names,
) {
    let externs = &crates[index].externs;
    let mut rewriter = Rewriter::new(&crates[index], crates, contested.clone());
    rewriter.own_module = (index > 0).then(|| ident(&crates[index].module));
    // In a crate's root, `extern crate` reaches every module.
    file.items.retain_mut(|item| {
        let Item::ExternCrate(declaration) = item else { return true };
        let name = declaration.ident.to_string();
        if let Some(&place) = externs.get(&name) {
            let module = ident(&crates[place].module);
            if declaration.attrs.iter().any(|attr| attr.path().is_ident("macro_use")) {
                rewriter
                    .macro_imports
                    .extend(macros[place].iter().map(|name| (module.clone(), name.clone())));
            }
            declaration.rename.iter().for_each(|(_, alias)| rewriter.add_alias(alias, &module));
            // In the bundle's root, the module itself has that name.
            return index > 0 || declaration.rename.is_some() || module != name;
        }
        if let (Some(module), Some((_, alias)), "self") =
            (rewriter.own_module.clone(), &declaration.rename, &*name)
        {
            rewriter.add_alias(alias, &module);
        }
        true
    });
    rewriter.visit_module(&mut file.items, index == 0);
}

/// Rewrites the paths that start with `::`, in an item of a bundle that came from `krate`.
pub fn rewrite_global(item: &mut Item, krate: &Crate, crates: &[Crate]) {
    Rewriter::new(krate, crates, krate.externs.keys().cloned().collect()).visit_item_mut(item);
}

/// Repeats a library's `extern crate alloc` and the like in the root, where they reach every module.
pub fn share_outside_crates(library: &mut syn::File, bundle: &mut syn::File) {
    let declared = |item: &Item| match item {
        Item::ExternCrate(it) => Some(it.rename.as_ref().map_or(&it.ident, |it| &it.1).clone()),
        _ => None,
    };
    for item in &mut library.items {
        let (Some(name), Item::ExternCrate(declaration)) = (declared(item), &mut *item) else {
            continue;
        };
        let is_std = ["std", "core", "alloc"].iter().any(|it| declaration.ident == it);
        // Only a real root may say so, and the prelude has std's macros.
        if let Some(index) = declaration.attrs.iter().position(|it| it.path().is_ident("macro_use"))
        {
            let rename = Some((Default::default(), ident("_")));
            let for_macros = syn::ItemExternCrate { rename, ..declaration.clone() };
            bundle.items.extend((!is_std).then_some(Item::ExternCrate(for_macros)));
            declaration.attrs.remove(index);
        }
        let is_known = bundle.items.iter().filter_map(declared).any(|it| it == name);
        if name != "std" && name != "core" && !is_known {
            bundle.items.insert(0, item.clone());
        }
    }
}

struct Rewriter {
    /// `None` for the binary, which stays in the root.
    own_module: Option<Ident>,
    externs: BTreeMap<String, Ident>,
    /// These surely mean a crate only after a leading `::`.
    contested: Names,
    macro_imports: Vec<(Ident, Ident)>,
    /// The crates whose bare names the current module gives to macros, which may make paths of them.
    given_to_macros: BTreeSet<String>,
}

impl Rewriter {
    fn new(krate: &Crate, crates: &[Crate], contested: Names) -> Self {
        let module =
            |(name, &place): (&String, &usize)| (name.clone(), ident(&crates[place].module));
        let externs = krate.externs.iter().map(module).collect();
        let (macro_imports, given_to_macros) = Default::default();
        Self { own_module: None, externs, contested, macro_imports, given_to_macros }
    }

    fn add_alias(&mut self, alias: &Ident, module: &Ident) {
        self.externs.insert(alias.to_string(), module.clone());
        self.contested.remove(&alias.to_string());
    }

    /// The module to put after `crate::`, in place of a path's first segment.
    fn module_for(&self, first: &Ident, is_global: bool) -> Option<Ident> {
        let name = first.to_string();
        if name == "crate" {
            return self.own_module.clone();
        }
        self.externs.get(&name).filter(|_| is_global || !self.contested.contains(&name)).cloned()
    }

    fn visit_module(&mut self, items: &mut Vec<Item>, is_bundles_root: bool) {
        let outer_given = std::mem::take(&mut self.given_to_macros);
        items.iter_mut().for_each(|item| self.visit_item_mut(item));
        for name in std::mem::replace(&mut self.given_to_macros, outer_given) {
            let (module, alias) = (&self.externs[&name], ident(&name));
            let is_imported = items
                .iter()
                .any(|it| matches!(it, Item::Use(_)) && bound_names(it).contains(&alias));
            if !(self.contested.contains(&name)
                || is_imported
                || is_bundles_root && *module == name)
            {
                items.insert(0, parse_quote!(use crate::#module as #alias;));
            }
        }
        for (module, name) in &self.macro_imports {
            if !items
                .iter()
                .any(|item| item_name(item).is_none() && bound_names(item).contains(name))
            {
                items.insert(0, parse_quote!(use crate::#module::#name;));
            }
        }
    }

    /// Returns whether anything changed.
    fn rewrite_import(&self, tree: &mut UseTree, is_global: bool) -> bool {
        let (first, rest) = match tree {
            UseTree::Path(syn::UsePath { ident, tree, .. }) => (ident.clone(), quote!(::#tree)),
            UseTree::Name(syn::UseName { ident }) => (ident.clone(), quote!(as #ident)),
            UseTree::Rename(syn::UseRename { ident, rename, .. }) => {
                (ident.clone(), quote!(as #rename))
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter_mut()
                    .map(|tree| self.rewrite_import(tree, is_global))
                    .filter(|&it| it)
                    .count()
                    > 0;
            }
            UseTree::Glob(_) => return false,
        };
        self.module_for(&first, is_global)
            .map(|module| *tree = parse_quote!(crate::#module #rest))
            .is_some()
    }

    /// Macro bodies are not parsed, so paths in them are known by the `::` around a name.
    fn rewrite_tokens(&self, stream: TokenStream) -> TokenStream {
        let source: Vec<TokenTree> = stream.into_iter().collect();
        let mut tokens: Vec<TokenTree> = Vec::new();
        for (index, token) in source.iter().enumerate() {
            let before = |steps: usize| index.checked_sub(steps).map(|place| &source[place]);
            let opens_path =
                is_punct(source.get(index + 1), ':') && is_punct(source.get(index + 2), ':');
            match token {
                TokenTree::Group(group) => {
                    tokens.push(with_stream(group, self.rewrite_tokens(group.stream())))
                }
                TokenTree::Ident(name)
                    if opens_path
                        || is_word(before(1), "use")
                        || name == "crate" && is_word(before(1), "in") =>
                {
                    let follows_colons = is_punct(before(1), ':') && is_punct(before(2), ':');
                    let is_global = follows_colons && !ends_a_segment(before(3), before(4));
                    let is_inner = follows_colons && !is_global
                        || is_punct(before(1), '.') && !is_punct(before(2), '.');
                    let is_variable = is_punct(before(1), '$') && name != "crate";
                    match self.module_for(name, is_global).filter(|_| !is_inner && !is_variable) {
                        Some(module) => {
                            tokens.truncate(tokens.len() - if is_global { 2 } else { 0 });
                            tokens.extend(quote!(crate::#module));
                        }
                        None => tokens.push(token.clone()),
                    }
                }
                _ => tokens.push(token.clone()),
            }
        }
        tokens.into_iter().collect()
    }
}

/// A crate that was re-exported whole is now a private module, which `pub` cannot re-export.
fn within_bundle(vis: &mut syn::Visibility) {
    if matches!(vis, syn::Visibility::Public(_)) {
        *vis = parse_quote!(pub(crate));
    }
}

/// Whether a `::` after `last` continues a path.
fn ends_a_segment(last: Option<&TokenTree>, before_last: Option<&TokenTree>) -> bool {
    let keywords =
        ["use", "as", "in", "return", "impl", "for", "dyn", "mut", "if", "match", "while", "let"];
    match last {
        Some(TokenTree::Ident(word)) => !keywords.iter().any(|keyword| word == keyword),
        _ => is_punct(last, '>') && !is_punct(before_last, '-') && !is_punct(before_last, '='),
    }
}

impl VisitMut for Rewriter {
    fn visit_item_mut(&mut self, item: &mut Item) {
        let Item::ExternCrate(syn::ItemExternCrate { attrs, vis, ident: name, rename, .. }) = item
        else {
            return visit_mut::visit_item_mut(self, item);
        };
        let module =
            if name == "self" { self.own_module.clone() } else { self.module_for(name, true) };
        if let Some(module) = module {
            let alias = rename.as_ref().map_or(&*name, |(_, alias)| alias);
            let conditions = attrs.iter().filter(|attr| attr.path().is_ident("cfg"));
            self.visit_visibility_mut(vis);
            within_bundle(vis);
            *item = parse_quote!(#(#conditions)* #vis use crate::#module as #alias;);
        }
    }

    fn visit_item_mod_mut(&mut self, module: &mut syn::ItemMod) {
        self.visit_visibility_mut(&mut module.vis);
        module.content.iter_mut().for_each(|(_, items)| self.visit_module(items, false));
    }

    fn visit_vis_restricted_mut(&mut self, scope: &mut syn::VisRestricted) {
        match &self.own_module {
            Some(module) if scope.in_token.is_some() && scope.path.is_ident("crate") => {
                scope.path.segments.push(module.clone().into());
            }
            _ => self.visit_path_mut(&mut scope.path),
        }
    }

    fn visit_item_use_mut(&mut self, import: &mut syn::ItemUse) {
        self.visit_visibility_mut(&mut import.vis);
        within_bundle(&mut import.vis);
        if self.rewrite_import(&mut import.tree, import.leading_colon.is_some()) {
            import.leading_colon = None;
        }
    }

    // In `<T as a::Trait>::item`, `position` counts the trait's segments.
    fn visit_expr_path_mut(&mut self, node: &mut syn::ExprPath) {
        let length = node.path.segments.len();
        visit_mut::visit_expr_path_mut(self, node);
        node.qself.iter_mut().for_each(|qself| qself.position += node.path.segments.len() - length);
    }

    fn visit_type_path_mut(&mut self, node: &mut syn::TypePath) {
        let length = node.path.segments.len();
        visit_mut::visit_type_path_mut(self, node);
        node.qself.iter_mut().for_each(|qself| qself.position += node.path.segments.len() - length);
    }

    fn visit_path_mut(&mut self, path: &mut syn::Path) {
        visit_mut::visit_path_mut(self, path);
        // A name on its own is a variable, or the `crate` of `pub(crate)`.
        if path.segments.len() > 1 {
            if let Some(module) =
                self.module_for(&path.segments[0].ident, path.leading_colon.is_some())
            {
                path.segments[0].ident = module;
                path.segments.insert(0, ident("crate").into());
                path.leading_colon = None;
            }
        }
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        self.visit_path_mut(&mut call.path);
        let given = bare_words(call.tokens.clone()).into_iter();
        self.given_to_macros.extend(given.filter(|name| self.externs.contains_key(name)));
        call.tokens = self.rewrite_tokens(std::mem::take(&mut call.tokens));
    }
}
