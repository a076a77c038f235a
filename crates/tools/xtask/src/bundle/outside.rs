//! Bundling a file or a crate from outside the workspace.
//!
//! Cargo writes a lock file beside the manifest that it resolves. So it gets a manifest of ours, in
//! a scratch folder, which points at the user's sources.

use anyhow::{ensure, Context, Result};
use cargo_metadata::{Dependency, DependencyKind, MetadataCommand, Package};
use runner::host::shown;
use runner::{Judge, Problem, Workspace};
use serde_json::{json, Value};
use std::path::Path;

/// A workspace in `scratch` whose only package builds what is at `path`.
pub fn stand_in(path: &Path, ours: &Workspace, scratch: &Path) -> Result<(Workspace, Problem)> {
    ensure!(path.exists(), "there is no file {}", shown(path));
    let path = std::path::absolute(path)?;
    let folder = if path.is_dir() { path.clone() } else { path.with_file_name("") };
    let is_single_file = path.is_file() && path.extension() == Some("rs".as_ref());
    let mut manifest = if is_single_file {
        manifest_for_file(&path, ours)
    } else {
        let is_crate = path == folder || path.ends_with("Cargo.toml");
        ensure!(
            is_crate && folder.join("Cargo.toml").is_file(),
            "{} is neither a .rs file nor a folder with a Cargo.toml",
            shown(&path)
        );
        manifest_for_crate(&folder, scratch)?
    };
    manifest["workspace"] = json!({});
    drop_nulls(&mut manifest);
    std::fs::write(scratch.join("Cargo.toml"), toml::to_string(&manifest)?)?;

    let workspace = Workspace::load_from(scratch)?;
    let name = match path.file_stem().filter(|_| is_single_file) {
        Some(stem) => stem.to_string_lossy().into_owned(),
        None => workspace.metadata().packages[0].name.to_string(),
    };
    let judge = workspace.problems().first().map_or_else(Judge::default, |it| it.judge.clone());
    Ok((workspace, Problem { name, folder, judge }))
}

fn manifest_for_file(path: &Path, ours: &Workspace) -> Value {
    let library = |name: &str| json!({ "path": ours.root().join("crates").join(name) });
    json!({
        "package": { "name": "solution", "version": "0.0.0", "edition": "2021" },
        "bin": [{ "name": "solution", "path": path }],
        "dependencies": { "fastio": library("fastio"), "flow": library("flow") },
    })
}

fn manifest_for_crate(folder: &Path, scratch: &Path) -> Result<Value> {
    let manifest = folder.join("Cargo.toml").canonicalize()?;
    let metadata = MetadataCommand::new().manifest_path(&manifest).no_deps().exec()?;
    let is_it = |package: &&Package| package.manifest_path.as_std_path() == manifest;
    let package = metadata.packages.iter().find(is_it);
    let package = package
        .with_context(|| format!("{} is a workspace: name one of its crates", shown(folder)))?;
    // If there is one, it pins the versions.
    let _ = std::fs::copy(metadata.workspace_root.join("Cargo.lock"), scratch.join("Cargo.lock"));

    let target =
        |target: &cargo_metadata::Target| json!({ "name": target.name, "path": target.src_path });
    let targets = || package.targets.iter();
    let mut manifest = json!({
        "package": {
            "name": package.name,
            "version": package.version,
            "edition": package.edition,
            "metadata": package.metadata,
            "build": targets().find(|it| it.is_custom_build()).map(|it| &it.src_path),
        },
        "lib": targets().find(|it| it.is_lib() || it.is_rlib()).map(target),
        "bin": targets().filter(|it| it.is_bin()).map(target).collect::<Vec<_>>(),
        "features": package.features,
    });
    for dependency in package.dependencies.iter().filter(|it| it.kind == DependencyKind::Normal) {
        let section = match &dependency.target {
            Some(platform) => &mut manifest["target"][platform.to_string()],
            None => &mut manifest,
        };
        let name = dependency.rename.as_ref().unwrap_or(&dependency.name);
        section["dependencies"][name] = requirement(dependency)?;
    }
    Ok(manifest)
}

fn requirement(dependency: &Dependency) -> Result<Value> {
    ensure!(
        dependency.source.as_ref().is_none_or(|source| !source.repr.starts_with("git+")),
        "{} comes from git: clone it, and depend on it by its path",
        dependency.name
    );
    Ok(json!({
        "package": dependency.rename.as_ref().map(|_| &dependency.name),
        "version": dependency.path.is_none().then_some(&dependency.req),
        "path": dependency.path,
        "features": dependency.features,
        "default-features": dependency.uses_default_features,
        "optional": dependency.optional,
    }))
}

/// TOML has no null.
fn drop_nulls(value: &mut Value) {
    if let Some(table) = value.as_object_mut() {
        table.retain(|_, value| !value.is_null());
        table.values_mut().for_each(drop_nulls);
    }
}
