//! What each branch of an import needs in order to stay: what it binds is named, or may be a trait
//! that is in use. It goes if rustc finds that it dangles, or that no code at all has a use for it.

use super::parts::{Cutter, Judge};
use super::reach::{Need, Part, NEVER, NOTHING};
use super::scope::Scope;
use crate::tokens::name_of;
use proc_macro2::Ident;
use syn::spanned::Spanned;
use syn::{ItemUse, UseTree};

/// What is known of one branch from the steps before it.
#[derive(Clone, Default)]
struct Branch {
    path: Vec<String>,
    is_skipped: bool,
    /// Whether skipped code can see what it binds.
    serves_skipped_code: bool,
    is_unused: bool,
    dangles: bool,
}

impl Cutter<'_> {
    pub fn import(&self, it: &mut ItemUse, scope: &Scope, is_skipped: bool, judge: Judge) -> bool {
        let is_shared = it.vis != syn::Visibility::Inherited;
        let serves_skipped_code = is_skipped || scope.has_skipped_code || is_shared;
        let branch = Branch { is_skipped, serves_skipped_code, ..Branch::default() };
        self.follow(&mut it.tree, branch, judge)
    }

    fn follow(&self, tree: &mut UseTree, mut branch: Branch, judge: Judge) -> bool {
        if let UseTree::Group(group) = tree {
            let trees = std::mem::take(&mut group.items).into_iter();
            let stays = |mut tree| self.follow(&mut tree, branch.clone(), judge).then_some(tree);
            group.items = trees.filter_map(stays).collect();
            return !group.items.is_empty();
        }
        let (step, binds) = match &*tree {
            UseTree::Path(syn::UsePath { ident, .. }) | UseTree::Name(syn::UseName { ident }) => {
                (Some(ident), None)
            }
            UseTree::Rename(leaf) => (Some(&leaf.ident), Some(name_of(&leaf.rename))),
            _ => (None, None),
        };
        let start = step.map_or_else(|| tree.span(), Ident::span);
        branch.is_unused |= self.findings.unused.cover(start);
        branch.dangles |= self.findings.dangling.cover(start);
        branch.path.extend(step.filter(|it| *it != "self" || branch.path.is_empty()).map(name_of));
        match tree {
            UseTree::Path(step) => self.follow(&mut step.tree, branch, judge),
            UseTree::Glob(_) => judge(&|| self.leaf(&branch, None)),
            _ => judge(&|| self.leaf(&branch, binds.as_ref().or(branch.path.last()))),
        }
    }

    /// `binds` is `None` for a glob.
    fn leaf(&self, branch: &Branch, binds: Option<&String>) -> Part {
        let Branch { path, is_skipped, serves_skipped_code, is_unused, dangles } = branch;
        let target = path.last().cloned().unwrap_or_default();
        let need = match binds {
            _ if *dangles || *is_unused && !serves_skipped_code => NEVER,
            None => NOTHING,
            _ if self.index.may_be_unknown_trait(&target) => NOTHING,
            Some(name) if self.index.traits.contains(&target) => {
                Need::Any(vec![Need::named(name.clone(), *is_unused), Need::Kept(target)])
            }
            Some(name) => Need::named(name.clone(), *is_unused),
        };
        // A glob may bring an enum's variants, with nothing else to name the enum.
        let unseen = path.iter().filter(|_| binds.is_none() && (*is_skipped || *is_unused));
        Part {
            need,
            names: path.clone(),
            unseen: unseen.cloned().collect(),
            keeps: Vec::new(),
            stands_for_names: binds.cloned(),
            is_import: true,
        }
    }
}
