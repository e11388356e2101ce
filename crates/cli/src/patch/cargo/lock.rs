//! Cargo.lock, which forgets where a package came from once a copy takes its place.

use anyhow::Result;
use toml_edit::{DocumentMut, Item, Table, value};

use super::graph::CRATES_IO;
use crate::patch::ecosystem::Patched;

fn find<'a>(lock: &'a mut DocumentMut, name: &str, version: &str, source: Option<&str>) -> Option<&'a mut Table> {
    let wanted = [("name", Some(name)), ("version", Some(version)), ("source", source)];
    let mut packages = lock.get_mut("package")?.as_array_of_tables_mut()?.iter_mut();
    packages.find(|package| wanted.iter().all(|(key, text)| package.get(key).and_then(Item::as_str) == *text))
}

pub(super) fn checksum(lock: &str, name: &str, version: &str) -> Result<Option<String>> {
    let mut lock = lock.parse()?;
    Ok(find(&mut lock, name, version, Some(CRATES_IO))
        .and_then(|package| Some(package.get("checksum")?.as_str()?.into())))
}

/// Locks the originals in the place of their copies. Otherwise cargo would move on to their newest releases.
pub(super) fn with_originals(text: &str, libraries: &[Patched]) -> Result<String> {
    let (mut lock, mut is_changed) = (text.parse()?, false);
    for Patched { name, version, checksum, .. } in libraries {
        if find(&mut lock, name, version, Some(CRATES_IO)).is_none()
            && let Some(package) = find(&mut lock, name, version, None)
        {
            package["source"] = value(CRATES_IO);
            package.extend(checksum.iter().map(|checksum| ("checksum", value(checksum))));
            // The order in which cargo writes them.
            let place = |key: &str| ["name", "version", "source", "checksum"].iter().take_while(|&&k| k != key).count();
            package.sort_values_by(|left, _, right, _| place(left).cmp(&place(right)));
            is_changed = true;
        }
    }
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    Ok(if is_changed { lock.to_string().replace('\n', line_end) } else { text.into() })
}
