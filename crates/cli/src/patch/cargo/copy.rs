//! Makes the patched copy of one library, in memory.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use toml_edit::{DocumentMut, Item, value};

use super::graph::Package;
use super::library::Library;
use super::syntax::{self, Place, Scope};
use crate::patch::carried;
use crate::patch::tree::{self, Tree};

/// The folder of our crates, beside the copies, and the crate in it that the hooks call.
pub(super) const OUR_FOLDER: &str = "msm";
pub(super) const BRIDGE: &str = "crates/bridge";

/// What the root of every copy gets.
const COMMON: [(Place, &str); 2] = [
    // Cargo silences the warnings of a dependency only if it comes from a registry.
    (Place::Attributes, "#![allow(warnings)]"),
    (Place::Items(Scope::File), "mod msm_hooks;"),
];

pub(super) fn patched(package: &Package, library: &Library) -> Result<Tree> {
    // These would only confuse git, cargo and rustup inside the project.
    let is_clutter = |path: &str| tree::is_hidden(path) || ["Cargo.lock", "Cargo.toml.orig"].contains(&path);
    let mut files = tree::read(package.folder(), |path| is_clutter(path) || path.starts_with("rust-toolchain"))?;

    let manifest: DocumentMut = str::from_utf8(files.get("Cargo.toml").context("there is no Cargo.toml")?)?.parse()?;
    let root = manifest.get("lib").and_then(|lib| lib.get("path")?.as_str()).unwrap_or("src/lib.rs").to_owned();
    let mut hooks = BTreeMap::from([(root.as_str(), COMMON.to_vec())]);
    for hook in library.hooks(&package.version) {
        hooks.entry(hook.file).or_default().push((hook.place, hook.lines));
    }
    for (path, additions) in hooks {
        tree::edit(&mut files, path, |source| syntax::with_lines(source, &additions))?;
    }
    files.insert(root.replace("lib.rs", "msm_hooks.rs"), carried::file(library.module)?.into());
    tree::edit(&mut files, "Cargo.toml", |text| with_bridge(text, library))?;
    Ok(files)
}

fn with_bridge(text: &str, library: &Library) -> Result<String> {
    let mut manifest: DocumentMut = text.parse()?;
    // A lint that the library denies must not start to fail on a newer compiler.
    manifest.remove("lints");
    let bridge = &mut manifest["dependencies"]["msm-bridge"];
    *bridge = toml_edit::table();
    bridge["path"] = value(format!("../{OUR_FOLDER}/{BRIDGE}"));
    bridge["features"] = value(toml_edit::Array::from_iter(library.always.iter().copied()));
    for (theirs, ours) in library.features {
        let feature = manifest["features"].get_mut(theirs).and_then(Item::as_array_mut);
        feature.with_context(|| format!("there is no feature `{theirs}`"))?.push(format!("msm-bridge/{ours}"));
    }
    Ok(manifest.to_string())
}
