//! Files in memory.

use std::collections::BTreeMap;
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::Path;
use std::{fs, str};

use anyhow::{Context, Result};
use walkdir::WalkDir;

/// Contents by relative path, with `/` between its parts.
pub(super) type Tree = BTreeMap<String, Vec<u8>>;

/// Reads the files below `folder`, apart from the files and folders whose relative path `skip` accepts.
pub(super) fn read(folder: &Path, skip: impl Fn(&str) -> bool) -> Result<Tree> {
    let name = |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_string_lossy().replace('\\', "/");
    let entries = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
    let mut tree = Tree::new();
    for entry in entries.filter_entry(|entry| !skip(&name(entry.path()))) {
        let entry = entry?;
        if entry.file_type().is_file() {
            tree.extend(read_file(entry.path())?.map(|bytes| (name(entry.path()), bytes)));
        }
    }
    Ok(tree)
}

/// Whether a relative path has a part that starts with a dot.
pub(super) fn is_hidden(path: &str) -> bool {
    path.split('/').any(|part| part.starts_with('.'))
}

/// The contents of a file, if it exists.
pub(super) fn read_file(path: &Path) -> Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) => Ok(None),
        bytes => bytes.map(Some).with_context(|| format!("cannot read {}", path.display())),
    }
}

/// Moves the files into `folder`.
pub(super) fn under(folder: &str, tree: Tree) -> impl Iterator<Item = (String, Vec<u8>)> {
    tree.into_iter().map(move |(path, bytes)| (format!("{folder}/{path}"), bytes))
}

/// Replaces the text of one file.
pub(super) fn edit(tree: &mut Tree, path: &str, change: impl FnOnce(&str) -> Result<String>) -> Result<()> {
    let bytes = tree.get_mut(path).with_context(|| format!("there is no {path}"))?;
    *bytes = change(str::from_utf8(bytes)?).with_context(|| format!("in {path}"))?.into_bytes();
    Ok(())
}
