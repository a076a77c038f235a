//! Giving the names of `fastio` and `flow` a letter or two each, when a bundle is still too long.
//!
//! Every word that is spelt alike gets the same new name. That is wrong for a word that is also one
//! of `std`'s, and may yet compile. So only a crate that lists those words is renamed, and a test
//! runs all its functions in that form. No word that other code may use of ours is touched.

mod aliases;
mod locals;

use crate::crates::Crate;
use crate::prune::{as_implemented, as_member, mentions};
use crate::tokens::{captured, ident, item_name, leaves, name_of, names_in, with_stream, Names};
use anyhow::Result;
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::{BTreeSet, HashMap};
use syn::visit::{self, Visit};
use syn::visit_mut::VisitMut;
use syn::Item;

/// In scope everywhere, as a variant or as methods.
const SHORT_IN_STD: [&str; 7] = ["Ok", "eq", "ne", "lt", "le", "gt", "ge"];

/// `own` is the code that stays as it is, and `libraries` are the modules of `crates`.
pub fn shortened(own: &str, mut libraries: Vec<Item>, crates: &[&Crate]) -> Result<Vec<Item>> {
    let mut theirs: TokenStream = own.parse().map_err(syn::Error::from)?;
    let mut ours = Vec::new();
    // `write!` calls this by name, on whatever has it.
    let mut kept = Names::from(["write_fmt".to_owned()]);
    for (library, krate) in libraries.iter_mut().zip(crates) {
        kept.insert(krate.module.clone());
        match &krate.names_of_std {
            Some(names) => {
                kept.extend(names.iter().cloned());
                ours.push(library);
            }
            None => library.to_tokens(&mut theirs),
        }
    }
    let theirs: Names = mentions(&theirs).into_iter().collect();
    let mut found = Found { defined: BTreeSet::new(), functions: Names::new(), kept, theirs };
    let mut counts = HashMap::new();
    for library in &ours {
        found.visit_item(library);
        let literals = leaves(library).into_iter().filter(|it| matches!(it, TokenTree::Literal(_)));
        found.kept.extend(literals.flat_map(|literal| captured(&literal.to_string())));
        mentions(library).into_iter().for_each(|name| *counts.entry(name).or_default() += 1);
    }
    let mut free = found.free_names(&counts);
    let aliases: Vec<_> = free.drain(..aliases::TYPES.len()).collect();
    let module = free.remove(0);
    let new_names: HashMap<_, _> = found.commonest_first(&counts).into_iter().zip(free).collect();
    let is_item =
        |name: &&String| !name.starts_with(char::is_lowercase) || found.functions.contains(*name);
    let new_items = new_names.iter().filter(|(old, _)| is_item(old)).map(|(_, it)| name_of(it));
    let items = counts.keys().filter(is_item).cloned().chain(new_items).collect();
    for library in ours {
        let tokens = renamed(library.to_token_stream(), &new_names);
        *library = syn::parse2(tokens)?;
        locals::ShortenLocals { items: &items }.visit_item_mut(library);
        aliases::shorten(library, &aliases, &module);
        Unlint.visit_item_mut(library);
        *library = syn::parse_quote!(#[allow(warnings)] #library);
    }
    Ok(libraries)
}

/// Removes each `allow`, since the whole library gets one.
struct Unlint;

impl VisitMut for Unlint {
    fn visit_attributes_mut(&mut self, attrs: &mut Vec<syn::Attribute>) {
        attrs.retain(|attr| !names_in(attr).iter().any(|name| name == "allow"));
    }
}

fn renamed(stream: TokenStream, new_names: &HashMap<String, Ident>) -> TokenStream {
    let rename = |token| match token {
        TokenTree::Group(group) => with_stream(&group, renamed(group.stream(), new_names)),
        TokenTree::Ident(word) => new_names.get(&name_of(&word)).unwrap_or(&word).clone().into(),
        other => other,
    };
    stream.into_iter().map(rename).collect()
}

struct Found {
    /// What the libraries give names to.
    defined: BTreeSet<String>,
    /// Those that are functions outside any impl.
    functions: Names,
    /// Those whose spelling may matter.
    kept: Names,
    /// What the other code mentions.
    theirs: Names,
}

impl Found {
    /// A word that they have only as a variable cannot be one of ours.
    fn may_be_theirs(&self, name: &String) -> bool {
        let is_item = !name.starts_with(char::is_lowercase) || self.functions.contains(name);
        is_item && self.theirs.contains(name)
            || [as_member(name), as_implemented(name)].iter().any(|it| self.theirs.contains(it))
    }

    /// Variables get names of their own later, so a small word counts only as a member.
    fn commonest_first(&self, counts: &HashMap<String, usize>) -> Vec<String> {
        let mut names: Vec<_> = self
            .defined
            .iter()
            .filter(|it| !self.kept.contains(*it) && !self.may_be_theirs(it))
            .cloned()
            .collect();
        names.sort_by_cached_key(|name| {
            let is_small = name.starts_with(char::is_lowercase);
            std::cmp::Reverse(counts.get(&if is_small { as_member(name) } else { name.clone() }))
        });
        names
    }

    /// The shortest first.
    fn free_names(&self, counts: &HashMap<String, usize>) -> Vec<Ident> {
        let letters = || ('a'..='z').chain('A'..='Z');
        let pairs =
            letters().flat_map(|first| letters().map(move |second| format!("{first}{second}")));
        let is_free = |name: &String| {
            let is_taken = counts.contains_key(name)
                || self.kept.contains(name)
                || self.theirs.contains(name)
                || SHORT_IN_STD.contains(&&**name);
            !is_taken && syn::parse_str::<Ident>(name).is_ok()
        };
        letters().map(String::from).chain(pairs).filter(is_free).map(|name| ident(&name)).collect()
    }
}

impl Visit<'_> for Found {
    fn visit_item(&mut self, item: &Item) {
        let is_debug =
            |attrs: &[syn::Attribute]| attrs.iter().flat_map(names_in).any(|word| word == "Debug");
        match item {
            // These can print their words, and no reading of the text can tell that they do not.
            Item::Struct(syn::ItemStruct { attrs, .. })
            | Item::Enum(syn::ItemEnum { attrs, .. })
                if is_debug(attrs) =>
            {
                self.kept.extend(names_in(item))
            }
            // A pattern may name its fields.
            Item::Struct(it) if self.theirs.contains(&name_of(&it.ident)) => {
                let public =
                    it.fields.iter().filter(|it| matches!(it.vis, syn::Visibility::Public(_)));
                self.kept.extend(public.flat_map(|field| &field.ident).map(name_of));
            }
            _ => self.defined.extend(item_name(item).map(name_of)),
        }
        visit::visit_item(self, item);
    }

    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        self.kept.extend(names_in(attribute));
    }

    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.functions.insert(name_of(&function.sig.ident));
        visit::visit_item_fn(self, function);
    }

    fn visit_signature(&mut self, signature: &syn::Signature) {
        self.defined.insert(name_of(&signature.ident));
        visit::visit_signature(self, signature);
    }

    fn visit_field(&mut self, field: &syn::Field) {
        self.defined.extend(field.ident.as_ref().map(name_of));
        visit::visit_field(self, field);
    }

    /// With a capital, it may be `None` or the like, which would turn into a variable.
    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        let name = name_of(&pattern.ident);
        if name.starts_with(char::is_lowercase) {
            self.defined.insert(name);
        } else {
            self.kept.insert(name);
        }
        visit::visit_pat_ident(self, pattern);
    }
}

#[cfg(test)]
mod tests {
    use crate::draft::{library_of, Draft, Form};
    use crate::platform::Platform;
    use crate::{compact, Request};

    /// A failure here names a word to add to the library's `shorten-names-except`.
    #[rstest::rstest]
    #[case(&["fastio"])]
    #[case(&["flow"])]
    #[case(&["fastio", "flow"])]
    #[ignore = "slow"]
    fn whole_libraries_compile_with_short_names(
        #[case] names: &[&str],
        #[values(Form::Full, Form::Scalar)] form: Form,
    ) {
        let root = base::Workspace::load().unwrap().root().to_owned();
        let binary = base::UsersBinary::of(&root.join("crates/hanafuda/src/main.rs"));
        let binary = binary.unwrap().unwrap();
        let Draft { file, crates, rustc, .. } = Draft::new(Request::of(&binary), form).unwrap();
        let wanted = |item| Some((compact::stripped(item), library_of(item, &crates)?));
        let (libraries, crates): (Vec<_>, Vec<_>) = file
            .items
            .iter()
            .filter_map(wanted)
            .filter(|(_, it)| names.contains(&&*it.module))
            .unzip();
        let print = |libraries: &[_]| libraries.iter().map(compact::print).collect::<String>();
        let length = print(&libraries).len();
        let source = print(&super::shortened("", libraries, &crates).unwrap()) + "fn main() {}";
        assert!(source.len() < length * 9 / 10);
        for platform in [Platform::X86, Platform::AnyCpu] {
            let (source, conditions) = platform.disguise(&source);
            let findings = rustc.check(&source, &[&["--edition=2021"], conditions].concat());
            assert_eq!(findings.unwrap().errors.concat(), "");
        }
    }
}
