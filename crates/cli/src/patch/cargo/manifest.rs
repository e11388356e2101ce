//! Our entries in the project's Cargo.toml. They are spliced into its text, so every other byte stays.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use glob::Pattern;
use toml_edit::{Document, Item, Value};

use crate::patch::ecosystem::{FOLDER, Patched};

/// The two names of crates.io. With both in one manifest, cargo would read only one table.
const REGISTRIES: [&str; 2] = ["crates-io", "https://github.com/rust-lang/crates.io-index"];

const NEW_TABLE: &str =
    "\n# `msm patch` added this table, and `msm patch --undo` removes its entries.\n[patch.crates-io]\n";

pub(super) fn with_entries(text: &str, libraries: &[Patched]) -> Result<String> {
    let mut text = text.to_owned();
    ensure!(
        !Document::parse(&text)?.contains_key("replace"),
        "cargo allows no [patch] beside [replace]: move those entries to [patch.crates-io] first"
    );
    if patches(&Document::parse(&text)?).is_none() {
        let start = if text.ends_with('\n') { "" } else { "\n" };
        text += &in_style(&text, &format!("{start}{NEW_TABLE}"));
    }
    for Patched { name, version, folder, .. } in libraries.iter().rev() {
        let key = format!("msm-{name}-{}", version.replace('.', "-"));
        let entry = format!(r#"{key} = {{ package = "{name}", path = "{FOLDER}/{folder}" }}"#);
        text =
            add(&text, patches, &entry).context("cannot add to [patch]: write it as a table, `[patch.crates-io]`")?;
    }
    exclude_folder(&text).with_context(|| format!("cannot add \"{FOLDER}\" to the workspace's `exclude`"))
}

pub(super) fn without_entries(text: &str) -> Result<String> {
    let mut text = text.to_owned();
    while let Some(range) = find_ours(&text)? {
        text.replace_range(range, "");
    }
    let document = Document::parse(&text)?;
    if patches(&document).and_then(Item::as_table).is_some_and(|table| table.get_values().is_empty()) {
        return Ok(text.replacen(&in_style(&text, NEW_TABLE), "", 1));
    }
    Ok(text)
}

/// The patches for crates.io, unless they are only subtables, which leave room for a table of ours.
fn patches<'a>(document: &'a Document<&String>) -> Option<&'a Item> {
    let patch = document.get("patch")?;
    let found = REGISTRIES.iter().find_map(|name| patch.get(name))?;
    let is_implied = found.as_table().is_some_and(|table| table.is_implicit() && !table.is_dotted());
    (!is_implied).then_some(found)
}

fn workspace<'a>(document: &'a Document<&String>) -> Option<&'a Item> {
    document.get("workspace")
}

/// A pattern among the members would make our folder one.
fn exclude_folder(text: &String) -> Option<String> {
    let document = Document::parse(text).ok()?;
    let list = |key: &str| workspace(&document)?.get(key)?.as_array();
    let strings = |key: &str| list(key).into_iter().flatten().filter_map(Value::as_str);
    let catches_folder = |member: &str| {
        let first = member.trim_start_matches("./").split('/').next().unwrap_or_default();
        Pattern::new(first).is_ok_and(|pattern| pattern.matches(FOLDER))
    };
    if !strings("members").any(catches_folder) || strings("exclude").any(|path| path == FOLDER) {
        return Some(text.clone());
    }
    match list("exclude") {
        Some(list) => Some(splice(text, list.span()?.start + 1, &format!("\"{FOLDER}\","))),
        None => add(text, workspace, &format!("exclude = [\"{FOLDER}\"]")),
    }
}

/// Adds a key and its value to the top of a table, in whichever way that table is written.
fn add(text: &String, find: for<'a> fn(&'a Document<&String>) -> Option<&'a Item>, entry: &str) -> Option<String> {
    let document = Document::parse(text).ok()?;
    let item = find(&document)?;
    let table = item.as_table_like()?;
    let added = if table.is_dotted() {
        let first = table.key(table.iter().next()?.0)?.span()?;
        let start = lines(text, first.clone()).start;
        splice(text, start, &format!("{}{entry}\n", &text[start..first.start]))
    } else if item.is_inline_table() {
        splice(text, item.span()?.start + 1, &format!(" {entry}{}", if table.is_empty() { "" } else { "," }))
    } else {
        let start = item.span()?.start;
        let end = lines(text, start..start).end;
        splice(text, end, &format!("{}{entry}\n", if text[..end].ends_with('\n') { "" } else { "\n" }))
    };
    Document::parse(&added).is_ok().then_some(added)
}

/// The bytes of one of our additions.
fn find_ours(text: &String) -> Result<Option<Range<usize>>> {
    let document = Document::parse(text)?;
    let with_comma = |range: Range<usize>| {
        let rest = text[range.end..].trim_start().strip_prefix(',');
        range.start..rest.map_or(range.end, |rest| text.len() - rest.len())
    };
    let entry = |parent: &Item, key: &str| {
        let (key, value) = parent.as_table_like()?.get_key_value(key)?;
        let range = key.span()?.start..value.as_value()?.span()?.end;
        let start = text[..range.start].trim_end().len();
        Some(if parent.is_inline_table() { with_comma(start..range.end) } else { lines(text, range) })
    };
    let patch = patches(&document).and_then(|patches| {
        let is_ours = |(key, value): &(&str, &Item)| {
            let path = value.get("path").and_then(Item::as_str).unwrap_or_default();
            key.starts_with("msm-") && path.starts_with(&format!("{FOLDER}/"))
        };
        entry(patches, patches.as_table_like()?.iter().find(is_ours)?.0)
    });
    let exclusion = workspace(&document).and_then(|workspace| {
        let list = workspace.get("exclude")?.as_array()?;
        let ours = list.iter().find(|path| path.as_str() == Some(FOLDER))?;
        let is_our_list = list.len() == 1 && !list.trailing_comma();
        if is_our_list { entry(workspace, "exclude") } else { ours.span().map(with_comma) }
    });
    Ok(patch.or(exclusion))
}

/// Widens a range to whole lines.
fn lines(text: &str, range: Range<usize>) -> Range<usize> {
    let top = text.len() - text.trim_start_matches('\u{feff}').len();
    let start = text[..range.start].rfind('\n').map_or(top, |index| index + 1);
    start..text[range.end..].find('\n').map_or(text.len(), |index| range.end + index + 1)
}

fn splice(text: &str, offset: usize, addition: &str) -> String {
    [&text[..offset], &in_style(text, addition), &text[offset..]].concat()
}

/// Gives `addition` the line ends of `text`.
fn in_style(text: &str, addition: &str) -> String {
    addition.replace('\n', if text.contains("\r\n") { "\r\n" } else { "\n" })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn libraries() -> [Patched; 2] {
        ["0.4.2", "0.5.0"].map(|version| Patched {
            name: "ark-ec".into(),
            version: version.into(),
            folder: format!("ark-ec-{version}"),
            checksum: None,
        })
    }

    fn is_subsequence(part: &str, whole: &str) -> bool {
        let mut whole = whole.chars();
        part.chars().all(|wanted| whole.any(|found| found == wanted))
    }

    #[test]
    fn entries_go_in_and_out_however_the_manifest_is_written() {
        let manifests = [
            "[dependencies]\na.version = '1'\nb = '1'\na.features = []\n# c = '1'\n",
            "[patch.crates-io] # mine\n# why\nx = { path = 'x' }\n\n[features]\n",
            "[patch.crates-io]\n",
            "[patch.\"crates-io\"]\n  x.path = 'x'\n",
            "[patch.crates-io.x]\npath = 'x'\n",
            "[patch]\n  crates-io.x = { path = 'x' }\n",
            "patch.crates-io.x.path = 'x'\n[package]\n",
            "[patch]\ncrates-io = { x = { path = 'x' } }\n",
            "[patch]\ncrates-io = {}\n",
            "[patch.'https://github.com/rust-lang/crates.io-index']\nx = { path = 'x' }\n",
            "[patch.'https://example.com/other']\nx = { path = 'x' }\n",
            "[workspace]\nmembers = ['*']\n",
            "[workspace]\nmembers = ['m*/*']\nexclude = [\n    'target', # built\n]\n",
            "[workspace]\nmembers = ['*']\nexclude = []\n",
            "workspace = { members = ['./*'] }\n",
        ];
        for manifest in manifests {
            for text in [manifest.into(), manifest.replace('\n', "\r\n"), format!("\u{feff}{manifest}")] {
                let patched = with_entries(&text, &libraries()).unwrap();
                assert!(is_subsequence(&text, &patched), "{patched}");
                assert_eq!(
                    patched.matches('\r').count(),
                    patched.matches('\n').count() * usize::from(text.contains('\r'))
                );
                let document = Document::parse(&patched).unwrap();
                assert_eq!(REGISTRIES.iter().filter_map(|name| document["patch"].get(name)).count(), 1, "{patched}");
                for (key, path) in [("0-4-2", "msm-patch/ark-ec-0.4.2"), ("0-5-0", "msm-patch/ark-ec-0.5.0")] {
                    assert_eq!(patches(&document).unwrap()[&format!("msm-ark-ec-{key}")]["path"].as_str(), Some(path));
                }
                assert_eq!(patched.contains("\"msm-patch\""), text.contains('*'), "{patched}");
                assert_eq!(without_entries(&patched).unwrap(), text);
            }
        }
    }

    #[test]
    fn a_last_line_needs_no_end() {
        for text in ["[package]\n# the end", "[patch.crates-io]"] {
            assert_eq!(without_entries(&with_entries(text, &libraries()).unwrap()).unwrap(), format!("{text}\n"));
        }
    }

    #[test]
    fn a_patch_that_the_user_put_into_our_table_stays() {
        let patched = with_entries("[package]\n", &libraries()).unwrap() + "x = { path = 'x' }\n";
        assert!(without_entries(&patched).unwrap().ends_with("[patch.crates-io]\nx = { path = 'x' }\n"));
    }

    #[test]
    fn manifests_that_can_take_no_patch_are_refused() {
        for (text, cause) in [("[replace]\n", "[replace]"), ("patch = {}\n", "write it as a table")] {
            assert!(with_entries(text, &libraries()).unwrap_err().to_string().contains(cause));
        }
    }
}
