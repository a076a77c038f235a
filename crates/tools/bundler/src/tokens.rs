//! Small helpers over tokens.

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::ToTokens;

pub type Names = std::collections::HashSet<String>;

pub fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

/// Every token, with each group replaced by its contents.
pub fn leaves(node: &impl ToTokens) -> Vec<TokenTree> {
    fn collect(stream: TokenStream, leaves: &mut Vec<TokenTree>) {
        for token in stream {
            match token {
                TokenTree::Group(group) => collect(group.stream(), leaves),
                leaf => leaves.push(leaf),
            }
        }
    }
    let mut leaves = Vec::new();
    collect(node.to_token_stream(), &mut leaves);
    leaves
}

/// Without any `r#`.
pub fn name_of(word: &Ident) -> String {
    word.to_string().trim_start_matches("r#").to_owned()
}

/// Every name and keyword, repeats included, and those that a format string may capture.
pub fn names_in(node: &impl ToTokens) -> Vec<String> {
    fn collect(stream: TokenStream, names: &mut Vec<String>) {
        for token in stream {
            match token {
                TokenTree::Group(group) => collect(group.stream(), names),
                TokenTree::Ident(word) => names.push(name_of(&word)),
                TokenTree::Literal(literal) => names.extend(captured(&literal.to_string())),
                TokenTree::Punct(_) => {}
            }
        }
    }
    let mut names = Vec::new();
    collect(node.to_token_stream(), &mut names);
    names
}

/// The words that are no part of a longer path, and no macro's variable.
pub fn bare_words(stream: TokenStream) -> Vec<String> {
    let tokens = leaves(&stream);
    let is_bare = |index: &usize| {
        let at = |offset| tokens.get(index.wrapping_add_signed(offset));
        let is_separator = |offset| is_punct(at(offset), ':') && is_punct(at(offset + 1), ':');
        matches!(tokens[*index], TokenTree::Ident(_))
            && !(is_punct(at(-1), '$') || is_separator(-2) || is_separator(1))
    };
    (0..tokens.len()).filter(is_bare).map(|index| tokens[index].to_string()).collect()
}

/// The words within the braces of `text`.
pub fn captured(text: &str) -> Vec<String> {
    let in_braces = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let words = in_braces.flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

pub fn with_stream(group: &Group, stream: TokenStream) -> TokenTree {
    let mut changed = Group::new(group.delimiter(), stream);
    changed.set_span(group.span());
    changed.into()
}

pub fn is_punct(token: Option<&TokenTree>, symbol: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == symbol)
}

pub fn is_word(token: Option<&TokenTree>, word: &str) -> bool {
    matches!(token, Some(TokenTree::Ident(ident)) if ident == word)
}

/// The name that an item defines, unless it is an import or has none.
pub fn item_name(item: &syn::Item) -> Option<&Ident> {
    use syn::Item;
    Some(match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Macro(item) => item.ident.as_ref()?,
        Item::Mod(item) => &item.ident,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        Item::Union(item) => &item.ident,
        _ => return None,
    })
}

pub fn member_name(member: &syn::ImplItem) -> Option<&Ident> {
    match member {
        syn::ImplItem::Fn(function) => Some(&function.sig.ident),
        syn::ImplItem::Const(constant) => Some(&constant.ident),
        syn::ImplItem::Type(alias) => Some(&alias.ident),
        _ => None,
    }
}

pub fn trait_member_name(member: &syn::TraitItem) -> Option<&Ident> {
    match member {
        syn::TraitItem::Fn(function) => Some(&function.sig.ident),
        syn::TraitItem::Const(constant) => Some(&constant.ident),
        _ => None,
    }
}

pub fn item_attrs(item: &mut syn::Item) -> Option<&mut Vec<syn::Attribute>> {
    macro_rules! attrs {
        ($($kind:ident)*) => {
            match item {
                $(syn::Item::$kind(item) => Some(&mut item.attrs),)*
                _ => None,
            }
        };
    }
    attrs!(Const Enum ExternCrate Fn ForeignMod Impl Macro Mod Static Struct Trait Type Union Use)
}

/// The names that an import brings in. `parent` is the segment before `tree`.
fn imported_names(tree: &syn::UseTree, parent: Option<&Ident>) -> Vec<Ident> {
    use syn::UseTree;
    match tree {
        UseTree::Path(path) => imported_names(&path.tree, Some(&path.ident)),
        UseTree::Name(name) if name.ident == "self" => parent.cloned().into_iter().collect(),
        UseTree::Name(name) => vec![name.ident.clone()],
        UseTree::Rename(rename) => vec![rename.rename.clone()],
        UseTree::Glob(_) => Vec::new(),
        UseTree::Group(group) => {
            group.items.iter().flat_map(|tree| imported_names(tree, parent)).collect()
        }
    }
}

/// The names that an item defines or imports.
pub fn bound_names(item: &syn::Item) -> Vec<Ident> {
    match item {
        syn::Item::Use(import) => imported_names(&import.tree, None),
        _ => item_name(item).cloned().into_iter().collect(),
    }
}

/// An impl without its attributes and items.
pub fn impl_header(block: &syn::ItemImpl) -> syn::ItemImpl {
    syn::ItemImpl { attrs: Vec::new(), items: Vec::new(), ..block.clone() }
}
