//! A node's own attributes. Printing the node to find them would take half of the bundler's time.

use syn::{Attribute, Expr, ImplItem, Item, Stmt, TraitItem};

pub trait Attributed {
    fn attributes(&self) -> &[Attribute];
}

macro_rules! structs {
    ($($type:ident)*) => {$(
        impl Attributed for syn::$type {
            fn attributes(&self) -> &[Attribute] {
                &self.attrs
            }
        }
    )*};
}

macro_rules! enums {
    ($($type:ident: $($variant:ident)*;)*) => {$(
        impl Attributed for $type {
            fn attributes(&self) -> &[Attribute] {
                match self {
                    $($type::$variant(node) => &node.attrs,)*
                    _ => &[],
                }
            }
        }
    )*};
}

structs!(Arm Field FieldValue Variant);

enums! {
    Item: Const Enum ExternCrate Fn ForeignMod Impl Macro Mod Static Struct Trait Type Union Use;
    ImplItem: Const Fn Macro Type;
    TraitItem: Const Fn Macro Type;
    Expr: Array Assign Binary Block Break Call Cast Closure Continue Field ForLoop If Index Lit Loop
        Macro Match MethodCall Paren Path Reference Repeat Return Struct Try Tuple Unary Unsafe While;
}

impl Attributed for Stmt {
    fn attributes(&self) -> &[Attribute] {
        match self {
            Self::Local(local) => &local.attrs,
            Self::Item(item) => item.attributes(),
            Self::Macro(call) => &call.attrs,
            // Those before `a = b` belong to `a`.
            Self::Expr(Expr::Assign(it), _) if it.attrs.is_empty() => it.left.attributes(),
            Self::Expr(Expr::Binary(it), _) if it.attrs.is_empty() => it.left.attributes(),
            Self::Expr(expression, _) => expression.attributes(),
        }
    }
}
