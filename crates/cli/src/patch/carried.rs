//! The sources that this program carries.

use std::str;

use anyhow::{Context, Result};
use toml_edit::{Array, DocumentMut, InlineTable, Item, TableLike, Value, table, value};

use super::tree::Tree;

/// Each file by its path in our repository. `build.rs` lists them.
pub(super) const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/carried.rs"));

pub(super) fn file(path: &str) -> Result<&'static [u8]> {
    let found = FILES.iter().find(|(name, _)| *name == path);
    Ok(found.with_context(|| format!("this program does not carry {path}"))?.1)
}

fn manifest(path: &str) -> Result<DocumentMut> {
    Ok(str::from_utf8(file(path)?)?.parse()?)
}

/// A Cargo workspace that needs nothing outside itself but the registry. It has the crate in the folder `top`, such as
/// `crates/bridge`, and the crates of ours that this one depends on.
///
/// Its manifests inherit nothing, since cargo would take the values from a workspace of the project around them.
pub(super) fn workspace(top: &str) -> Result<Tree> {
    let ours = &manifest("Cargo.toml")?["workspace"];
    let (mut tree, mut members, mut done) = (Tree::new(), vec![top.to_owned()], 0);
    while let Some(member) = members.get(done).cloned() {
        done += 1;
        let inside = FILES.iter().filter(|(name, _)| name.starts_with(&format!("{member}/")));
        tree.extend(inside.map(|(name, bytes)| (name.to_string(), bytes.to_vec())));

        let path = format!("{member}/Cargo.toml");
        let mut manifest = manifest(&path)?;
        for (key, item) in ours["package"].as_table().context("our workspace has no package table")? {
            manifest["package"][key] = item.clone();
        }
        // A lock file cannot tell two path dependencies of one name and version apart, and the project may have the other.
        manifest["package"]["version"] = value(concat!(env!("CARGO_PKG_VERSION"), "-patch"));
        // Cargo silences the warnings of a dependency only if it comes from a registry.
        manifest["lints"] = table();
        manifest["lints"]["rust"]["warnings"] = value("allow");
        spell_out_dependencies(manifest.as_table_mut(), &ours["dependencies"], &mut members);
        tree.insert(path, manifest.to_string().into());
    }

    let mut root = DocumentMut::new();
    root["workspace"] = table();
    root["workspace"]["resolver"] = ours["resolver"].clone();
    root["workspace"]["members"] = value(Array::from_iter(members));
    tree.insert("Cargo.toml".into(), root.to_string().into());
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        tree.insert(licence.into(), file(licence)?.into());
    }
    Ok(tree)
}

/// Also removes what only tests and examples need, and adds to `members` the crates of ours that it meets.
fn spell_out_dependencies(manifest: &mut dyn TableLike, inherited: &Item, members: &mut Vec<String>) {
    for key in ["dev-dependencies", "bench", "example", "test"] {
        manifest.remove(key);
    }
    for (key, section) in manifest.iter_mut() {
        for (name, entry) in section.as_table_like_mut().into_iter().flat_map(TableLike::iter_mut) {
            let Some(own) = entry.as_table_like_mut() else { continue };
            if key == "target" {
                spell_out_dependencies(own, inherited, members);
            } else if key.ends_with("dependencies") && own.remove("workspace").is_some() {
                *entry = value(merge(&inherited[name.get()], own, members));
            }
        }
    }
}

fn merge(inherited: &Item, own: &dyn TableLike, members: &mut Vec<String>) -> InlineTable {
    let bare = || InlineTable::from_iter(inherited.as_str().map(|version| ("version", version)));
    let mut entry = inherited.as_inline_table().cloned().unwrap_or_else(bare);
    if let Some(folder) = entry.get("path").and_then(Value::as_str).map(str::to_owned) {
        entry.remove("version");
        entry.insert("path", format!("../../{folder}").into());
        members.extend((!members.contains(&folder)).then_some(folder));
    }
    for (key, own) in own.iter().filter_map(|(key, item)| Some((key, item.as_value()?))) {
        match (entry.get_mut(key), own) {
            (Some(Value::Array(features)), Value::Array(more)) => features.extend(more.iter().cloned()),
            _ => drop(entry.insert(key, own.clone())),
        }
    }
    entry.fmt();
    entry
}
