//! Changes to files that happen together or not at all.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};

use super::tree::read_file;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C makes the next change fail, which undoes the ones before it.
pub(super) fn catch_interrupts() -> Result<()> {
    Ok(ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed))?)
}

enum Was {
    NoFolder,
    NoFile,
    File(Vec<u8>, SystemTime),
}

/// Undoes its changes when it is dropped without a commit.
#[derive(Default)]
pub(super) struct Transaction {
    journal: Vec<(PathBuf, Was)>,
    watched: HashSet<PathBuf>,
    to_prune: Vec<PathBuf>,
}

impl Transaction {
    /// Remembers a file as it is now, since someone is about to change it.
    pub(super) fn watch(&mut self, path: &Path) -> Result<()> {
        ensure!(!INTERRUPTED.load(Relaxed), "interrupted");
        if self.watched.insert(path.into()) {
            let was = match read_file(path)? {
                Some(bytes) => Was::File(bytes, fs::metadata(path)?.modified()?),
                None => Was::NoFile,
            };
            self.journal.push((path.into(), was));
        }
        Ok(())
    }

    /// Writes a file, or removes it if there are no bytes. It is written in place, which keeps its links and permissions.
    pub(super) fn set(&mut self, path: &Path, bytes: Option<&[u8]>) -> Result<()> {
        if read_file(path)?.as_deref() == bytes {
            return Ok(());
        }
        let absent: Vec<&Path> = path.ancestors().skip(1).take_while(|folder| !folder.exists()).collect();
        for folder in absent.into_iter().rev() {
            fs::create_dir(folder).with_context(|| format!("cannot create {}", folder.display()))?;
            self.journal.push((folder.into(), Was::NoFolder));
        }
        self.watch(path)?;
        match bytes {
            Some(bytes) => fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display())),
            None => fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display())),
        }
    }

    /// Has the commit remove a folder if it is empty by then.
    pub(super) fn prune(&mut self, folder: &Path) {
        self.to_prune.push(folder.into());
    }

    pub(super) fn commit(mut self) -> Result<()> {
        ensure!(!INTERRUPTED.load(Relaxed), "interrupted");
        self.journal.clear();
        self.to_prune.iter().for_each(|folder| drop(fs::remove_dir(folder)));
        Ok(())
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        for (path, was) in self.journal.iter().rev() {
            if let Err(error) = restore(path, was) {
                eprintln!("error: cannot restore {}: {error:#}", path.display());
            }
        }
    }
}

fn restore(path: &Path, was: &Was) -> Result<()> {
    match was {
        Was::NoFolder => fs::remove_dir(path)?,
        Was::NoFile if path.exists() => fs::remove_file(path)?,
        Was::File(bytes, modified) if read_file(path)?.as_ref() != Some(bytes) => {
            fs::write(path, bytes)?;
            File::options().write(true).open(path)?.set_modified(*modified)?;
        }
        _ => {}
    }
    Ok(())
}
