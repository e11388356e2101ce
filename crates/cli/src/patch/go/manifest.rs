//! Our line in `go.mod` or `go.work`, and the original's lines in `go.sum`. Go's own editor would reformat the file.

use super::gnark::MODULE;
use crate::patch::ecosystem::{FOLDER, Patched};
use crate::patch::insert::MARK;

/// The path that a `replace` gives.
pub(super) fn path_of(copy: &Patched) -> String {
    format!("./{FOLDER}/{}", copy.folder)
}

pub(super) fn is_our_path(path: &str) -> bool {
    path.starts_with(&format!("./{FOLDER}/"))
}

/// Whether a line sends gnark-crypto to a copy of ours.
pub(super) fn is_our_line(line: &str) -> bool {
    line.split_once("=>").is_some_and(|(old, new)| old.contains(MODULE) && is_our_path(new.trim_start()))
}

pub(super) fn line_end(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

/// The line names the version. Without it, the copy would silently stand in for any later release too.
pub(super) fn with_replacement(text: &str, copy: &Patched) -> String {
    let end = line_end(text);
    let gap = end.repeat(if text.ends_with('\n') { 1 } else { 2 });
    format!("{text}{gap}replace {MODULE} {} => {} {MARK}{end}", copy.version, path_of(copy))
}

pub(super) fn without_replacements(text: &str) -> String {
    let mut kept: Vec<&str> = Vec::new();
    for line in text.split_inclusive('\n') {
        if !is_our_line(line) {
            kept.push(line);
        } else if line.starts_with("replace") {
            kept.pop_if(|above| above.trim().is_empty());
        }
    }
    kept.concat()
}

/// The lines of `go.sum` for a version. `go mod tidy` drops them while a folder replaces it.
pub(super) fn checksums(sums: &str, version: &str) -> Option<String> {
    let is_wanted = |line: &&str| line.split([' ', '/']).take(4).eq(MODULE.split('/').chain([version]));
    Some(sums.lines().filter(is_wanted).collect::<Vec<_>>().join("\n")).filter(|lines| !lines.is_empty())
}

pub(super) fn with_checksums(sums: &str, checksums: &str) -> String {
    let mut lines: Vec<&str> = sums.lines().collect();
    for line in checksums.lines() {
        if !lines.contains(&line) {
            lines.insert(lines.iter().position(|other| *other > line).unwrap_or(lines.len()), line);
        }
    }
    lines.iter().flat_map(|line| [line, line_end(sums)]).collect()
}
