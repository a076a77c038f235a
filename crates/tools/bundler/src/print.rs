//! Laying a bundle out for people to read, in few bytes.

use crate::tokens::{item_attrs, leaves};
use proc_macro2::{TokenStream, TokenTree};
use syn::visit_mut::VisitMut;
use syn::{AttrStyle, Attribute, Expr, Item, Lit};

pub fn doc_text(attr: &Attribute) -> Option<String> {
    match &attr.meta.require_name_value().ok().filter(|pair| pair.path.is_ident("doc"))?.value {
        Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    }
}

/// Drops the documentation of items, and that of modules beyond this many paragraphs.
pub struct KeepDocs(pub usize);

impl VisitMut for KeepDocs {
    fn visit_attributes_mut(&mut self, attrs: &mut Vec<Attribute>) {
        let mut paragraph = 1;
        attrs.retain(|attr| {
            doc_text(attr).is_none_or(|line| {
                paragraph += usize::from(line.trim().is_empty());
                paragraph <= self.0 && attr.style != AttrStyle::Outer
            })
        });
    }
}

pub fn print(file: &syn::File) -> String {
    module_body(file.attrs.clone(), &file.items)
}

/// Formats each item on its own, so as to put blank lines between them.
fn module_body(attrs: Vec<Attribute>, items: &[Item]) -> String {
    let mut text = format(attrs, Vec::new());
    let mut previous = None;
    for item in items {
        let kind = std::mem::discriminant(item);
        let runs_on =
            matches!(item, Item::Use(_) | Item::Const(_) | Item::Type(_)) && previous == Some(kind);
        if !text.is_empty() && !runs_on {
            text.push('\n');
        }
        previous = Some(kind);
        text += &print_item(item.clone());
    }
    text
}

fn print_item(mut item: Item) -> String {
    let Item::Mod(syn::ItemMod { ident, content: Some((_, items)), .. }) = &mut item else {
        return format(Vec::new(), vec![item]);
    };
    let (name, items) = (ident.clone(), std::mem::take(items));
    let mut inner = Vec::new();
    if let Some(attrs) = item_attrs(&mut item) {
        (*attrs, inner) =
            std::mem::take(attrs).into_iter().partition(|attr| attr.style == AttrStyle::Outer);
    }
    let opening = format(Vec::new(), vec![item]);
    // Unindented, each module reads as it does in its own file.
    format!(
        "{}\n{}}} // mod {name}\n",
        opening.trim_end().trim_end_matches('}'),
        module_body(inner, &items)
    )
}

fn format(attrs: Vec<Attribute>, items: Vec<Item>) -> String {
    let file: syn::File = syn::parse_quote!(#(#attrs)* #(#items)*);
    indent_with_tabs(&prettyplease::unparse(&file))
}

/// Tabs take a quarter of the bytes. Lines that start inside a string are left as they are.
fn indent_with_tabs(text: &str) -> String {
    let tokens = leaves(&text.parse::<TokenStream>().unwrap_or_default());
    let literals = tokens.iter().filter(|token| matches!(token, TokenTree::Literal(_)));
    let in_strings: Vec<usize> = literals
        .flat_map(|literal| literal.span().start().line + 1..=literal.span().end().line)
        .collect();
    let indent = |(number, line): (usize, &str)| {
        let code = if in_strings.contains(&number) { line } else { line.trim_start_matches(' ') };
        "\t".repeat((line.len() - code.len()) / 4) + code
    };
    (1..).zip(text.split_inclusive('\n')).map(indent).collect()
}
