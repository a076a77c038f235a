//! The crates that a judge has, which a bundle names and does not hold.

use crate::crates::Crate;
use crate::named::possible_crates;
use crate::tokens::{ident, Names};
use crate::Request;
use anyhow::{bail, Context, Result};
use base::Workspace;
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Package, PackageId, Target};
use std::collections::{BTreeMap, BTreeSet};

pub struct Provided {
    id: PackageId,
    /// What code calls it on the judge.
    library: String,
    /// Its name and version.
    title: String,
}

impl Provided {
    /// `None` unless `request` leaves this package out.
    pub fn of(package: &Package, library: &Target, request: Request) -> Option<Self> {
        let [name, library] = [&*package.name, &library.name].map(|it| it.replace('-', "_"));
        let is_from_registry =
            package.source.as_ref().is_some_and(|it| !it.repr.starts_with("git+"));
        let is_it =
            |word: String| word == name || word == library || word == "all" && is_from_registry;
        let title = format!("{} {}", package.name, package.version);
        let is_provided = request.provided.iter().map(|word| word.replace('-', "_")).any(is_it);
        is_provided.then(|| Self { id: package.id.clone(), library, title })
    }
}

/// The titles of those that are among `names`.
pub fn titles(crates: &[Crate], names: &Names) -> Vec<String> {
    let all = crates.iter().flat_map(|krate| &krate.provided);
    let named = all.filter(|(name, _)| names.contains(*name)).map(|(_, it)| it.title.clone());
    named.collect::<BTreeSet<_>>().into_iter().collect()
}

/// The flags that give rustc Cargo's build of them all. A macro may name one that no file does.
pub fn externs(request: Request, crates: &[Crate], files: &[syn::File]) -> Result<Vec<String>> {
    let are_named = |(krate, file): (&Crate, _)| {
        !krate.provided.is_empty() && !titles(crates, &possible_crates(file)).is_empty()
    };
    if !crates.iter().zip(files).any(are_named) {
        return Ok(Vec::new());
    }
    let build = request.binary.build(&Workspace::load()?, request.judges_flags, |_| {})?;
    if let Some(failure) = &build.failure {
        let errors = build.messages.iter().filter(|it| it.message.level == DiagnosticLevel::Error);
        let errors: String = errors.filter_map(|it| it.message.rendered.as_deref()).collect();
        bail!("Cargo cannot build it:\n{}", if errors.is_empty() { failure } else { &errors });
    }
    let provided = crates.iter().flat_map(|krate| krate.provided.values());
    let mut flags = BTreeSet::new();
    for (library, id) in provided.map(|it| (&it.library, &it.id)).collect::<BTreeMap<_, _>>() {
        let builds = build.artifacts.iter().filter(|it| it.package_id == *id);
        // A procedural macro may have its own build of a library, which is not optimised.
        let builds = builds.filter(|it| !it.target.is_custom_build());
        let built = builds.max_by_key(|it| it.profile.opt_level != "0");
        let file = &built.with_context(|| format!("Cargo has not built {library}"))?.filenames[0];
        flags.insert(format!("--extern={library}={file}"));
        flags.insert(format!("-Ldependency={}", file.with_file_name("")));
    }
    Ok(flags.into_iter().collect())
}

/// The judge knows nothing of a name that a manifest gives to one.
pub fn restore_renames(bundle: &mut syn::File, crates: &[Crate]) {
    let all = crates.iter().flat_map(|krate| &krate.provided);
    let renamed: BTreeMap<_, _> = all.filter(|(name, it)| **name != it.library).collect();
    for (name, provided) in renamed {
        if possible_crates(bundle).contains(name) {
            let [library, name] = [&provided.library, name].map(|it| ident(it));
            bundle.items.push(syn::parse_quote!(extern crate #library as #name;));
        }
    }
}
