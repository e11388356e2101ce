//! Our folder in the project, and its record of what we wrote, by which we tell a user's edits from our own text.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use super::ecosystem::{Ecosystem, FOLDER, Patched};
use super::transaction::Transaction;
use super::tree::{Tree, read_file};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Record {
    /// Tells the builds of this program apart.
    pub(super) writer: String,
    pub(super) libraries: Vec<Patched>,
    /// The digest of each manifest as patching left it.
    pub(super) manifests: BTreeMap<String, String>,
    /// The manifests that the project did not have before.
    pub(super) new_manifests: BTreeSet<String>,
    /// The [`text_digest`] of each file in the folder.
    files: BTreeMap<String, String>,
}

pub(super) fn digest(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// Git may change the ends of lines, which is no edit.
fn text_digest(bytes: &[u8]) -> String {
    digest(&bytes.iter().copied().filter(|&byte| byte != b'\r').collect::<Vec<u8>>())
}

pub(super) struct Folder {
    path: PathBuf,
    record_path: PathBuf,
    /// Empty if the project is not patched.
    pub(super) record: Record,
}

/// How the folder differs from its record. The paths start at the project's root.
#[derive(Default)]
pub(super) struct Differences {
    pub(super) edited: Vec<String>,
    pub(super) missing: Vec<String>,
}

impl Folder {
    pub(super) fn open(project: &dyn Ecosystem) -> Result<Self> {
        let path = project.root().join(FOLDER);
        let record_path = path.join(format!("{}.json", project.name()));
        let damaged =
            || format!("{} is damaged: restore it, or remove {FOLDER} and patch again", record_path.display());
        let record: Record = match read_file(&record_path)? {
            Some(bytes) => serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes))
                .with_context(damaged)?,
            None => Record::default(),
        };
        let stays_inside =
            |name: &String| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        ensure!(record.files.keys().all(stays_inside), damaged());
        Ok(Self { path, record_path, record })
    }

    /// A file that is still as we wrote it.
    pub(super) fn intact(&self, name: &str) -> Result<Option<Vec<u8>>> {
        Ok(read_file(&self.path.join(name))?.filter(|bytes| self.record.files.get(name) == Some(&text_digest(bytes))))
    }

    pub(super) fn differences(&self) -> Result<Differences> {
        let mut differences = Differences::default();
        for (name, written) in &self.record.files {
            match read_file(&self.path.join(name))? {
                Some(bytes) if text_digest(&bytes) == *written => {}
                Some(_) => differences.edited.push(format!("{FOLDER}/{name}")),
                None => differences.missing.push(format!("{FOLDER}/{name}")),
            }
        }
        Ok(differences)
    }

    /// Makes `files` the contents of the folder. An edited file stays as it is if our text for it has not changed;
    /// otherwise this fails. Files that are not ours stay too.
    pub(super) fn fill(&mut self, transaction: &mut Transaction, files: &Tree) -> Result<()> {
        let digests: BTreeMap<String, String> =
            files.iter().map(|(name, bytes)| (name.clone(), text_digest(bytes))).collect();
        let (mut changes, mut at_risk) = (Vec::new(), Vec::new());
        for name in files.keys().chain(self.record.files.keys()).collect::<BTreeSet<_>>() {
            let (written, wanted) = (self.record.files.get(name), digests.get(name));
            match read_file(&self.path.join(name))?.map(|bytes| text_digest(&bytes)) {
                Some(found) if written == wanted || Some(&found) == wanted => {}
                Some(found) if Some(&found) != written => at_risk.push(format!("\n  {FOLDER}/{name}")),
                _ => changes.push(name),
            }
        }
        ensure!(
            at_risk.is_empty(),
            "these files hold text that msm did not write, and it would be lost. Move them away and try again:{}",
            at_risk.concat()
        );
        for name in changes {
            transaction.set(&self.path.join(name), files.get(name).map(Vec::as_slice))?;
        }
        self.record.files = digests;
        Ok(())
    }

    /// Writes the record, or removes it if it lists nothing, and commits.
    pub(super) fn commit(&self, mut transaction: Transaction) -> Result<()> {
        let text = serde_json::to_string_pretty(&self.record)? + "\n";
        transaction.set(&self.record_path, (!self.record.files.is_empty()).then_some(text.as_bytes()))?;
        transaction.commit()?;
        for entry in WalkDir::new(&self.path).contents_first(true).into_iter().flatten() {
            // This fails, as it should, on all but empty folders.
            let _ = fs::remove_dir(entry.path());
        }
        Ok(())
    }

    pub(super) fn exists(&self) -> bool {
        self.path.exists()
    }
}
