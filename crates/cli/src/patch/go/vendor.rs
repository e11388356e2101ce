//! Keeps a vendor folder as `go mod vendor` would write it. That command itself would discard a user's edits.

use std::path::Path;

use anyhow::Result;

use super::gnark::{self, MODULE, PACKAGES};
use super::manifest::{is_our_line, line_end, path_of};
use crate::patch::ecosystem::Patched;
use crate::patch::transaction::Transaction;
use crate::patch::tree::{self, Tree, read_file};

/// Hooks the vendored gnark-crypto as `copy` is hooked, with these files of machine code, or takes the hooks out.
pub(super) fn follow(root: &Path, transaction: &mut Transaction, copy: Option<(&Patched, Tree)>) -> Result<()> {
    let (list_path, folder) = (root.join("vendor/modules.txt"), root.join("vendor").join(MODULE));
    let Some(list) = read_file(&list_path)? else { return Ok(()) };
    let before = if folder.exists() { tree::read(&folder, |_| false)? } else { Tree::new() };
    let (mut files, mut list) = (before.clone(), without_copy(&String::from_utf8(list)?));
    gnark::unhook(&mut files)?;
    if let Some((copy, objects)) = copy {
        gnark::hook(&mut files, objects)?;
        list = with_copy(&list, copy, files.keys().any(|path| path.starts_with(PACKAGES[0])));
    }
    for path in before.keys().chain(files.keys()).filter(|path| before.get(*path) != files.get(*path)) {
        transaction.set(&folder.join(path), files.get(path).map(Vec::as_slice))?;
    }
    for package in PACKAGES.iter().rev().chain([&"internal"]) {
        transaction.prune(&folder.join(package));
    }
    transaction.set(&list_path, Some(list.as_bytes()))
}

fn our_packages() -> [String; 2] {
    PACKAGES.map(|package| format!("{MODULE}/{package}"))
}

/// A module has a heading, lines that start with `##`, and its packages in order.
fn with_copy(list: &str, copy: &Patched, is_hooked: bool) -> String {
    let (mut lines, heading) = (Vec::from_iter(list.lines().map(String::from)), format!("# {MODULE} {}", copy.version));
    if let Some(start) = lines.iter().position(|line| *line == heading) {
        lines[start] = format!("{heading} => {}", path_of(copy));
        for package in our_packages().into_iter().filter(|_| is_hooked) {
            let before = lines[start + 1..].iter().take_while(|line| !line.starts_with("# ") && **line < package);
            lines.insert(start + 1 + before.count(), package);
        }
    }
    lines.iter().flat_map(|line| [line, line_end(list)]).collect()
}

fn without_copy(list: &str) -> String {
    let (mut lines, mut kept) = (list.lines().peekable(), String::new());
    while let Some(mut line) = lines.next() {
        // A heading with nothing below it only records a replacement that is not in use.
        let is_bare = lines.peek().is_none_or(|next| next.starts_with("# "));
        if is_our_line(line) && is_bare || our_packages().iter().any(|package| package == line) {
            continue;
        }
        if is_our_line(line) {
            line = line.split_once(" =>").map_or(line, |(heading, _)| heading);
        }
        kept.extend([line, line_end(list)]);
    }
    kept
}
