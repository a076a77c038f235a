//! Small helpers over tokens.

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::ToTokens;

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

/// Every name and keyword, repeats included.
pub fn words(node: &impl ToTokens) -> Vec<Ident> {
    let word = |token| match token {
        TokenTree::Ident(word) => Some(word),
        _ => None,
    };
    leaves(node).into_iter().filter_map(word).collect()
}

pub fn with_stream(group: &Group, stream: TokenStream) -> TokenTree {
    Group::new(group.delimiter(), stream).into()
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
pub fn imported_names(tree: &syn::UseTree, parent: Option<&Ident>) -> Vec<Ident> {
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

/// Removes the branches that `keep` rejects, and tells whether any is left.
pub fn retain_imports(tree: &mut syn::UseTree, keep: &dyn Fn(&syn::UseTree) -> bool) -> bool {
    use syn::UseTree;
    keep(tree)
        && match tree {
            UseTree::Path(path) => retain_imports(&mut path.tree, keep),
            UseTree::Group(group) => {
                let branches = std::mem::take(&mut group.items).into_iter();
                group.items = branches
                    .filter_map(|mut tree| retain_imports(&mut tree, keep).then_some(tree))
                    .collect();
                !group.items.is_empty()
            }
            _ => true,
        }
}

/// An impl without its attributes and items.
pub fn impl_header(block: &syn::ItemImpl) -> syn::ItemImpl {
    syn::ItemImpl { attrs: Vec::new(), items: Vec::new(), ..block.clone() }
}
