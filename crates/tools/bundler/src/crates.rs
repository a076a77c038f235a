//! Which crates go into a bundle, and with which features.

use crate::cfg::evaluate;
use crate::draft::Form;
use crate::provided::Provided;
use crate::{platform, Request};
use anyhow::{Context, Result};
use base::{UsersBinary, UsersFolder};
use cargo_metadata::camino::Utf8PathBuf;
use cargo_metadata::{
    Dependency, DependencyKind, Edition, Metadata, MetadataCommand, Package, Target,
};
use cfg_expr::targets::TargetInfo;
use cfg_expr::Predicate;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

pub struct Crate {
    /// The name of its module in the bundle.
    pub module: String,
    pub package: String,
    pub root_file: PathBuf,
    /// All its files, once they are read.
    pub files: Vec<PathBuf>,
    pub features: BTreeSet<String>,
    /// Its dependencies by the names that its code uses, as places in the list of crates.
    pub externs: BTreeMap<String, usize>,
    /// Those that the judge has, by the same names.
    pub provided: BTreeMap<String, Provided>,
    pub is_outside: bool,
    /// If it is from outside, the package that the user's code names and that leads to it.
    pub asked_as: Option<String>,
    /// The variables that Cargo would give to `env!`.
    pub environment: BTreeMap<&'static str, String>,
    /// Its name, version and licence, if it comes from a registry or from git.
    pub credit: Option<String>,
    pub keeps_comments: bool,
    pub keeps_docs: bool,
    /// If its names may be shortened, those that must not be, as they are `std`'s too.
    pub names_of_std: Option<Vec<String>>,
    /// Whether it is written for 32 bits too, as a published crate is.
    pub knows_32_bits: bool,
    /// Whether it has a shorter form under `cfg(scalar)`, for no particular processor.
    pub has_scalar_form: bool,
    /// The trait whose impls stay only where they are asked for.
    pub on_demand: Option<String>,
    pub is_2024: bool,
    pub is_procedural: bool,
    /// Why it cannot be bundled, which matters only if it is used.
    pub refusal: Option<String>,
}

/// The binary, then every library that it lists for its platform.
pub fn resolve(request: Request, form: Form) -> Result<Vec<Crate>> {
    let UsersBinary { workspace, package, target } = request.binary;
    let workspace = workspace.metadata();
    let platform = platform::target(form == Form::C);
    let mut resolver =
        Resolver { request, form, workspace, platform, everything: None, crates: Vec::new() };
    let defaults = ["default".to_owned()];
    resolver.add(package, target, &[&defaults[..], &target.required_features].concat())?;
    if let Ok(library) = library_of(package) {
        let index = resolver.add(package, library, &defaults)?;
        resolver.crates[0].externs.insert(library.name.replace('-', "_"), index);
    }
    Ok(resolver.crates)
}

struct Resolver<'a> {
    request: Request<'a>,
    form: Form,
    workspace: &'a Metadata,
    platform: &'static TargetInfo,
    /// With the packages from outside. Getting it may download them, so it waits until one is needed.
    everything: Option<Metadata>,
    crates: Vec<Crate>,
}

impl Resolver<'_> {
    /// Adds a crate, or more features to it, and returns its place.
    fn add(&mut self, package: &Package, target: &Target, features: &[String]) -> Result<usize> {
        let manifest = &package.manifest_path;
        // A procedural macro gets a stand-in, which needs nothing.
        let is_procedural = target.is_proc_macro();
        let root_file = target.src_path.canonicalize().unwrap_or(target.src_path.clone().into());
        let known = self.crates.iter().position(|known| known.root_file == root_file);
        let index = known.unwrap_or(self.crates.len());
        if known.is_none() {
            let licence = package.license.as_deref().unwrap_or("see its own files");
            let is_own = package.source.is_none();
            let settings = &package.metadata["bundle"];
            // In the scalar form, other packages are sure to lose them.
            let is_squeezed = self.form == Form::Scalar && *package != self.request.binary.package;
            let keeps_comments = is_own && !is_squeezed;
            let words = |text: &str| text.split_whitespace().map(str::to_owned).collect();
            self.crates.push(Crate {
                module: target.name.replace('-', "_"),
                package: package.name.to_string(),
                root_file,
                files: Vec::new(),
                provided: BTreeMap::new(),
                is_outside: !is_own,
                asked_as: None,
                has_scalar_form: settings["has-scalar-form"] == true,
                on_demand: settings["impls-on-demand"].as_str().map(str::to_owned),
                is_2024: !is_procedural && target.edition >= Edition::E2024,
                is_procedural,
                refusal: obstacle(package, target)
                    .filter(|_| !is_procedural)
                    .map(|obstacle| format!("{manifest}: {obstacle} cannot be bundled")),
                features: BTreeSet::new(),
                externs: BTreeMap::new(),
                environment: BTreeMap::from([
                    ("CARGO_PKG_NAME", package.name.to_string()),
                    ("CARGO_PKG_VERSION", package.version.to_string()),
                    ("CARGO_BIN_NAME", target.name.clone()),
                ]),
                keeps_comments,
                keeps_docs: keeps_comments && settings["docs"] != false,
                names_of_std: settings["shorten-names-except"].as_str().map(words),
                knows_32_bits: !is_own || settings["knows-32-bits"] == true,
                credit: (!is_own && !is_procedural)
                    .then(|| format!("{} {} (licence: {licence})", package.name, package.version)),
            });
        }
        let enabled = &mut self.crates[index].features;
        let count_before = enabled.len();
        enable(package, features, enabled);
        if known.is_some() && enabled.len() == count_before {
            return Ok(index);
        }
        for dependency in package.dependencies.iter().filter(|_| !is_procedural) {
            let features = requested_features(dependency, &self.crates[index].features);
            if let Some(features) = features.filter(|_| self.applies(dependency, target)) {
                self.add_dependency(index, package, dependency, &features)
                    .with_context(|| format!("{manifest}: cannot bundle {}", dependency.name))?;
            }
        }
        Ok(index)
    }

    /// `owner` is the package of the crate at `index`.
    fn add_dependency(
        &mut self,
        index: usize,
        owner: &Package,
        dependency: &Dependency,
        features: &[String],
    ) -> Result<()> {
        let package = self.package_of(owner, dependency)?;
        let library = library_of(&package)?;
        let name = dependency.rename.as_ref().unwrap_or(&library.name).replace('-', "_");
        if let Some(provided) = Provided::of(&package, library, self.request) {
            self.crates[index].provided.insert(name, provided);
        } else {
            let place = self.add(&package, library, features)?;
            self.crates[index].externs.insert(name, place);
        }
        Ok(())
    }

    fn applies(&self, dependency: &Dependency, target: &Target) -> bool {
        let holds = |predicate: &Predicate| {
            Some(matches!(predicate, Predicate::Target(it) if it.matches(self.platform)))
        };
        let is_ours = |platform: String| {
            platform == self.platform.triple.as_str() || evaluate(&platform, holds) == Some(true)
        };
        let is_for_example = target.is_example() && dependency.kind == DependencyKind::Development;
        (dependency.kind == DependencyKind::Normal || is_for_example)
            && dependency.target.as_ref().map(ToString::to_string).is_none_or(is_ours)
    }

    fn package_of(&mut self, owner: &Package, dependency: &Dependency) -> Result<Package> {
        let is_there =
            |member: &&Package| member.manifest_path.parent() == dependency.path.as_deref();
        if let Some(member) = self.workspace.workspace_packages().into_iter().find(is_there) {
            return Ok(member.clone());
        }
        // Resolving everything may need the network, which a folder on this disk does not.
        if let Some(folder) = &dependency.path {
            let mut cargo = MetadataCommand::new();
            cargo.current_dir(self.request.rustc_folder).manifest_path(folder.join("Cargo.toml"));
            let theirs = cargo.no_deps().exec()?;
            if let Some(package) = theirs.workspace_packages().into_iter().find(is_there) {
                return Ok(package.clone());
            }
        }
        let everything = match &mut self.everything {
            Some(everything) => everything,
            none => none.insert(resolved_by_cargo(self.workspace, self.platform)?),
        };
        let manifest = owner.manifest_path.canonicalize_utf8()?;
        let nodes = everything.resolve.iter().flat_map(|resolve| &resolve.nodes);
        let nodes = nodes.filter(|node| everything[&node.id].manifest_path == manifest);
        let ids = nodes.flat_map(|node| &node.dependencies);
        let named = ids.map(|id| &everything[id]).filter(|package| package.name == dependency.name);
        named
            .max_by_key(|package| dependency.req.matches(&package.version))
            .cloned()
            .context("Cargo does not resolve it")
    }
}

fn obstacle(package: &Package, target: &Target) -> Option<&'static str> {
    if package.targets.iter().any(Target::is_custom_build) {
        Some("a build script")
    } else {
        (target.edition == Edition::E2015).then_some("edition 2015")
    }
}

fn resolved_by_cargo(workspace: &Metadata, platform: &TargetInfo) -> Result<Metadata> {
    let folder = UsersFolder::for_cargo(workspace.workspace_root.as_ref())?;
    let mut options = vec![format!("--filter-platform={}", platform.triple)];
    options.extend(folder.cargo_flag().map(str::to_owned));
    let mut everything =
        MetadataCommand::new().current_dir(folder.path()).other_options(options).exec()?;
    let follow = |path: &mut Utf8PathBuf| *path = path.canonicalize_utf8().unwrap_or(path.clone());
    for package in &mut everything.packages {
        follow(&mut package.manifest_path);
        package.targets.iter_mut().for_each(|target| follow(&mut target.src_path));
        package.dependencies.iter_mut().filter_map(|it| it.path.as_mut()).for_each(follow);
    }
    Ok(everything)
}

/// Adds `features` and all that they imply, as Cargo does, less those that a bundle leaves off.
fn enable(package: &Package, features: &[String], enabled: &mut BTreeSet<String>) {
    let left_off = package.metadata["bundle"]["features-off"].as_array();
    let mut pending = features.to_vec();
    while let Some(feature) = pending.pop() {
        let is_off = left_off.is_some_and(|names| names.iter().any(|name| *name == *feature));
        if !is_off && enabled.insert(feature.clone()) {
            let implied = package.features.get(&feature).into_iter().flatten();
            pending.extend(implied.cloned());
            // `crate/feature` switches on the feature that has the crate's name too.
            let owner = feature.split_once('/').map(|(name, _)| name.to_owned());
            pending.extend(owner.filter(|name| package.features.contains_key(name)));
        }
    }
}

/// The features asked of a dependency, or `None` if it is optional and off.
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
    let default = dependency.uses_default_features.then(|| "default".to_owned());
    is_on.then(|| {
        dependency
            .features
            .iter()
            .cloned()
            .chain(default)
            .chain(forwarded("/"))
            .chain(forwarded("?/"))
            .collect()
    })
}

fn library_of(package: &Package) -> Result<&Target> {
    let is_library = |it: &&Target| it.is_lib() || it.is_rlib() || it.is_proc_macro();
    let library = package.targets.iter().find(is_library);
    library.with_context(|| format!("{}: there is no library", package.manifest_path))
}
