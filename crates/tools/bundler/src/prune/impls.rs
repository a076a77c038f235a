//! What an impl needs in order to stay.
//!
//! Its *subjects* are its trait and its type. It goes with a subject that its own module defines,
//! since that name can mean nothing else. For any other it waits until rustc finds that it dangles.

use super::mentions::{as_member, as_subject};
use super::parts::{doubt_of_member, Cutter, Judge};
use super::reach::{Need, Part, NEVER, NOTHING};
use super::scope::Scope;
use crate::tokens::{leaves, member_name, name_of, names_in};
use syn::{ItemImpl, Path, Type};

impl Cutter<'_> {
    pub fn implementation(
        &self,
        block: &mut ItemImpl,
        scope: &Scope,
        is_skipped: bool,
        judge: Judge,
    ) -> bool {
        let mut members = std::mem::take(&mut block.items);
        let of_trait = block.trait_.as_ref().map(|(path, _)| path);
        let paths = || of_trait.into_iter().chain(path_of(&block.self_ty));
        let subjects: Vec<_> =
            paths().flat_map(|path| path.segments.last()).map(|it| name_of(&it.ident)).collect();
        let is_parameter = |name: &String| block.generics.type_params().any(|it| it.ident == name);
        let bare = || paths().filter_map(bare_name).filter(|name| !is_parameter(name));
        let dangles = bare().any(|name| scope.lost.contains(&name))
            || leaves(block).iter().any(|it| self.findings.dangling.cover(it.span()));
        let own = bare().filter_map(|name| scope.full_name(&name)).map(Need::Kept);
        let kept = if dangles { NEVER } else { Need::All(own.collect()) };

        // rustc does not look into an impl for what is unused, and says nothing of a name like `_a`.
        let header = names_in(block);
        let unused = &self.findings.unused_names;
        let is_unused =
            |name: &String| unused.contains(name) || name.len() > 1 && name.starts_with('_');
        let is_unseen = is_skipped || header.iter().any(is_unused);
        // It must not keep its own subjects, if rustc will tell when they have gone.
        let without_subjects = |mut part: Part| {
            part.unseen.retain(|name| is_skipped || !subjects.contains(name));
            part
        };

        let mut own_needs = Vec::new();
        members.retain(|member| {
            let name = member_name(member);
            let (own_need, is_unseen) = match (of_trait, name) {
                (None, Some(name)) => {
                    let is_unused = self.is_unused(name);
                    (Need::named(as_member(&name_of(name)), is_unused), is_skipped || is_unused)
                }
                (None, None) => (NOTHING, true),
                (Some(path), _) => {
                    let doubt = bare_name(path).and_then(|it| doubt_of_member(scope, &it, name));
                    let may_be_unused = name.is_some_and(|name| is_unused(&name_of(name)));
                    (doubt.unwrap_or(NOTHING), is_unseen || may_be_unused)
                }
            };
            own_needs.push(own_need.clone());
            let need = Need::All(vec![kept.clone(), own_need]);
            judge(&|| without_subjects(self.part(member, need.clone(), is_unseen)))
        });
        let has_purpose = if of_trait.is_some() { NOTHING } else { Need::Any(own_needs) };
        let need = Need::All(vec![kept, has_purpose]);
        let stays = judge(&|| {
            let mut part = without_subjects(self.part(block, need.clone(), is_unseen));
            part.names.extend(header.iter().map(|name| as_subject(name)));
            part
        });
        block.items = members;
        stays
    }
}

fn path_of(of_type: &Type) -> Option<&Path> {
    match of_type {
        Type::Path(syn::TypePath { qself: None, path, .. }) => Some(path),
        Type::Reference(reference) => path_of(&reference.elem),
        _ => None,
    }
}

/// The name, if that is the whole path but for generic arguments.
fn bare_name(path: &Path) -> Option<String> {
    (path.segments.len() == 1).then(|| name_of(&path.segments[0].ident))
}
