//! Which crates go into a bundle, and with which features.

use anyhow::{bail, ensure, Context, Result};
use cargo_metadata::{Dependency, DependencyKind, Edition, Metadata, Package, Target};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

pub struct Crate {
    /// The name of its module in the bundle.
    pub module: String,
    pub root_file: PathBuf,
    pub features: BTreeSet<String>,
    /// Its dependencies by the names that its code uses, as places in the list of crates.
    pub externs: BTreeMap<String, usize>,
    /// The variables that Cargo would give to `env!`.
    pub environment: BTreeMap<&'static str, String>,
}

/// The package's binary, then every library that it needs.
pub fn resolve(metadata: &Metadata, name: &str) -> Result<Vec<Crate>> {
    let members = metadata.workspace_packages();
    let package = *members
        .iter()
        .find(|package| package.name == name)
        .with_context(|| format!("no package {name}"))?;
    let binaries: Vec<&Target> = package.targets.iter().filter(|target| target.is_bin()).collect();
    let binary = match binaries[..] {
        [only] => only,
        _ => binaries.iter().find(|target| target.name == name).with_context(|| {
            format!("{}: there is no binary named {name}", package.manifest_path)
        })?,
    };
    let mut resolver = Resolver { members, crates: Vec::new() };
    resolver.add(package, binary, &[])?;
    if let Ok(library) = library_of(package) {
        let index = resolver.add(package, library, &[])?;
        resolver.crates[0].externs.insert(library.name.replace('-', "_"), index);
    }
    Ok(resolver.crates)
}

struct Resolver<'a> {
    members: Vec<&'a Package>,
    crates: Vec<Crate>,
}

impl Resolver<'_> {
    /// Adds a crate, or more features to it, and returns its place.
    fn add(&mut self, package: &Package, target: &Target, features: &[String]) -> Result<usize> {
        let manifest = &package.manifest_path;
        ensure!(
            !package.targets.iter().any(Target::is_custom_build),
            "{manifest}: a build script cannot be bundled"
        );
        ensure!(target.edition != Edition::E2015, "{manifest}: edition 2015 cannot be bundled");
        let index =
            self.crates.iter().position(|known| known.root_file == target.src_path).unwrap_or_else(
                || {
                    self.crates.push(Crate {
                        module: target.name.replace('-', "_"),
                        root_file: target.src_path.clone().into(),
                        features: BTreeSet::new(),
                        externs: BTreeMap::new(),
                        environment: BTreeMap::from([
                            ("CARGO_PKG_NAME", package.name.to_string()),
                            ("CARGO_PKG_VERSION", package.version.to_string()),
                            ("CARGO_BIN_NAME", target.name.clone()),
                        ]),
                    });
                    self.crates.len() - 1
                },
            );
        let mut pending = features.to_vec();
        while let Some(feature) = pending.pop() {
            if self.crates[index].features.insert(feature.clone()) {
                pending.extend(package.features.get(&feature).into_iter().flatten().cloned());
            }
        }
        for dependency in package.dependencies.iter().filter(|it| it.kind == DependencyKind::Normal)
        {
            let Some(features) = requested_features(dependency, &self.crates[index].features)
            else {
                continue;
            };
            let is_it =
                |member: &&&Package| member.manifest_path.parent() == dependency.path.as_deref();
            let Some(&member) = self.members.iter().find(is_it) else {
                bail!(
                    "{manifest}: {} is not a workspace crate, and judges have no crates.io: \
                     make it optional, behind a default feature",
                    dependency.name
                );
            };
            let library = library_of(member)?;
            let place = self.add(member, library, &features)?;
            let name = dependency.rename.as_ref().unwrap_or(&library.name);
            self.crates[index].externs.insert(name.replace('-', "_"), place);
        }
        Ok(index)
    }
}

/// The features asked of a dependency by name, or `None` if it is optional and off.
fn requested_features(dependency: &Dependency, enabled: &BTreeSet<String>) -> Option<Vec<String>> {
    let name = dependency.rename.as_ref().unwrap_or(&dependency.name);
    let forwarded = |separator: &'static str| {
        enabled.iter().filter_map(move |entry| {
            entry.strip_prefix(name)?.strip_prefix(separator).map(str::to_owned)
        })
    };
    let is_on = !dependency.optional
        || enabled.contains(&format!("dep:{name}"))
        || forwarded("/").next().is_some();
    is_on.then(|| {
        dependency.features.iter().cloned().chain(forwarded("/")).chain(forwarded("?/")).collect()
    })
}

fn library_of(package: &Package) -> Result<&Target> {
    let library = package.targets.iter().find(|target| target.is_lib() || target.is_rlib());
    library.with_context(|| {
        format!(
            "{}: only a plain library can be bundled, not a procedural macro",
            package.manifest_path
        )
    })
}
