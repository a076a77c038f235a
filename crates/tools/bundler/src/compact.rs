//! Printing code in few bytes, with no comments and no layout.

use crate::comments::is_comment;
use crate::print::doc_text;
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};

/// A line ends at the first statement past this, so that editors and judges' forms cope.
const LINE_BYTES: usize = 1000;
/// With those that end in `=`, these are the pairs of marks that start a longer token.
const PAIRS: [&str; 12] = ["::", "->", "=>", "<-", "&&", "||", "<<", ">>", "..", "//", "/*", "##"];

/// Without what only a reader or a lint needs.
pub fn stripped(item: &syn::Item) -> syn::Item {
    let mut item = item.clone();
    Uncomment.visit_item_mut(&mut item);
    item
}

pub fn print(item: &syn::Item) -> String {
    let mut text = String::new();
    write(item.to_token_stream(), &mut text);
    text + "\n"
}

struct Uncomment;

macro_rules! drop_last_commas {
    ($($visit:ident: $node:ident.$list:ident,)*) => {$(
        fn $visit(&mut self, node: &mut syn::$node) {
            node.$list.pop_punct();
            visit_mut::$visit(self, node);
        }
    )*};
}

impl VisitMut for Uncomment {
    fn visit_attributes_mut(&mut self, attrs: &mut Vec<syn::Attribute>) {
        attrs.retain(|attr| doc_text(attr).is_none() && !attr.path().is_ident("must_use"));
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        block.stmts.retain(|statement| !is_comment(statement));
        visit_mut::visit_block_mut(self, block);
    }

    fn visit_expr_struct_mut(&mut self, value: &mut syn::ExprStruct) {
        if value.dot2_token.is_none() {
            value.fields.pop_punct();
        }
        visit_mut::visit_expr_struct_mut(self, value);
    }

    drop_last_commas! {
        visit_expr_array_mut: ExprArray.elems,
        visit_expr_call_mut: ExprCall.args,
        visit_expr_method_call_mut: ExprMethodCall.args,
        visit_fields_named_mut: FieldsNamed.named,
        visit_item_enum_mut: ItemEnum.variants,
        visit_signature_mut: Signature.inputs,
    }
}

fn write(stream: TokenStream, text: &mut String) {
    let mut previous = None;
    for token in stream {
        if previous.as_ref().is_some_and(|previous| would_merge(previous, &token)) {
            text.push(' ');
        }
        if let TokenTree::Group(group) = &token {
            let [open, close] = match group.delimiter() {
                Delimiter::Parenthesis => ["(", ")"],
                Delimiter::Bracket => ["[", "]"],
                Delimiter::Brace => ["{", "}"],
                Delimiter::None => [" ", " "],
            };
            *text += open;
            write(group.stream(), text);
            *text += close;
        } else {
            *text += &token.to_string();
        }
        let ends_statement = matches!(&token, TokenTree::Punct(it) if it.as_char() == ';');
        if ends_statement && text.len() - text.rfind('\n').unwrap_or(0) > LINE_BYTES {
            text.push('\n');
        }
        previous = Some(token);
    }
}

/// Whether the two would be read as something else with no space between them.
fn would_merge(left: &TokenTree, right: &TokenTree) -> bool {
    use TokenTree::{Group, Ident, Literal, Punct};
    match (left, right) {
        (Group(_), _) | (_, Group(_)) => false,
        (Punct(left), Punct(right)) => {
            let pair = String::from_iter([left.as_char(), right.as_char()]);
            left.spacing() == Spacing::Alone && (right.as_char() == '=' || PAIRS.contains(&&*pair))
        }
        (Punct(left), _) => left.as_char() == '#',
        (Ident(_), Punct(right)) => "#'".contains(right.as_char()),
        // `0..n` is a range, but `1. ..n` needs its space.
        (Literal(left), Punct(right)) if right.as_char() == '.' => {
            right.spacing() == Spacing::Alone || left.to_string().ends_with('.')
        }
        (Literal(_), Punct(right)) => "#'".contains(right.as_char()),
        _ => true,
    }
}
