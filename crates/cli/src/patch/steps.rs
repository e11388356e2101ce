//! Patching, undoing and checking, for any ecosystem.

use anyhow::{Result, ensure};

use super::carried;
use super::ecosystem::{Ecosystem, FOLDER, Plan};
use super::folder::{Folder, Record, digest};
use super::report::{Kind, Report};
use super::transaction::Transaction;
use super::tree::{Tree, read_file};

pub(super) fn patch(project: &dyn Ecosystem) -> Result<Report> {
    let mut folder = Folder::open(project)?;
    if folder.record.writer == writer(project) && folder.differences()?.missing.is_empty() {
        let _restored_at_the_end = begin(project)?;
        // A survey may fail because of our own entries. If there is another cause, it comes up again below.
        if let Some(report) = survey(project, &folder).ok().filter(|report| !report.has_problems()) {
            return Ok(report.ending("The project is already patched. Nothing changed."));
        }
    }

    // Patching anew starts from the project as it would be without us.
    let mut transaction = begin(project)?;
    restore_manifests(project, &folder, &mut transaction)?;
    let (before, was_patched) = (read_manifests(project)?, !folder.record.libraries.is_empty());
    let Plan { libraries, mut files } = project.plan()?;
    if libraries.is_empty() {
        let report = project.survey(&[])?.ending("The project has no library that msm can patch.");
        if was_patched {
            clear(&mut folder, transaction)?;
        }
        return Ok(report);
    }

    files.extend(before.iter().map(|(name, bytes)| (backup(name), bytes.clone())));
    folder.fill(&mut transaction, &files)?;
    project.redirect(&libraries)?;
    project.mirror(&libraries, &mut transaction)?;
    let record = &mut folder.record;
    (record.writer, record.libraries) = (writer(project), libraries);
    let report = survey(project, &folder)?;
    ensure!(
        !report.has_problems(),
        "the copies were not taken up: {}",
        report.problems().collect::<Vec<_>>().join("; ")
    );

    let (record, after) = (&mut folder.record, read_manifests(project)?);
    record.new_manifests = after.keys().filter(|name| !before.contains_key(*name)).cloned().collect();
    record.manifests = after.into_iter().map(|(name, bytes)| (name, digest(&bytes))).collect();
    folder.commit(transaction)?;
    Ok(report
        .ending(&format!("Build as usual, and commit {FOLDER} together with {}.", project.manifests().join(" and "))))
}

pub(super) fn undo(project: &dyn Ecosystem) -> Result<Report> {
    let (mut folder, mut report) = (Folder::open(project)?, Report::default());
    let (mut transaction, before) = (begin(project)?, read_manifests(project)?);
    restore_manifests(project, &folder, &mut transaction)?;
    if folder.record.libraries.is_empty() && read_manifests(project)? == before {
        return Ok(report.ending("The project is not patched. Nothing changed."));
    }
    for library in &folder.record.libraries {
        report.add(Kind::Restored, format!("{} {}", library.name, library.version));
    }
    clear(&mut folder, transaction)?;
    if folder.exists() {
        report.add(Kind::Note, format!("{FOLDER} stays, since it holds other files"));
    }
    Ok(report.ending("The project uses the original libraries again."))
}

pub(super) fn check(project: &dyn Ecosystem) -> Result<Report> {
    let (folder, _restored_at_the_end) = (Folder::open(project)?, begin(project)?);
    let missing = folder.differences()?.missing;
    let mut report = Report::default();
    if let Some(first) = missing.first() {
        report.add(Kind::Problem, format!("{first} is missing (files missing in all: {})", missing.len()));
    } else {
        report = survey(project, &folder)?;
    }
    if report.has_problems() {
        return Ok(report.ending("Run `msm patch`."));
    }
    if folder.record.libraries.is_empty() {
        return Ok(report.ending("The project has no library that msm can patch."));
    }
    if folder.record.writer != writer(project) {
        report.add(Kind::Note, "another version of msm wrote the copies; `msm patch` renews them".into());
    }
    project.foresee(&folder.record.libraries, &mut report)?;
    let verdict = if report.has_problems() { "Run `msm patch` after that update." } else { "Every patch is in use." };
    Ok(report.ending(verdict))
}

/// Even asking a package manager a question may rewrite the lock file.
fn begin(project: &dyn Ecosystem) -> Result<Transaction> {
    let mut transaction = Transaction::default();
    project.manifests().iter().try_for_each(|name| transaction.watch(&project.root().join(name)))?;
    Ok(transaction)
}

fn survey(project: &dyn Ecosystem, folder: &Folder) -> Result<Report> {
    let mut report = project.survey(&folder.record.libraries)?;
    for name in folder.differences()?.edited {
        report.add(Kind::Note, format!("{name} has edits of yours, which are kept"));
    }
    Ok(report)
}

/// Manifests that are as patching left them get their old bytes back. The others only lose our entries.
fn restore_manifests(project: &dyn Ecosystem, folder: &Folder, transaction: &mut Transaction) -> Result<()> {
    let (record, now) = (&folder.record, read_manifests(project)?);
    let mut are_all_restored = true;
    for &name in project.manifests() {
        let is_unchanged = now.get(name).map(|bytes| digest(bytes)).as_ref() == record.manifests.get(name);
        let before = folder.intact(&backup(name))?;
        if is_unchanged && (before.is_some() || record.new_manifests.contains(name)) {
            transaction.set(&project.root().join(name), before.as_deref())?;
        } else {
            are_all_restored = false;
        }
    }
    if !are_all_restored {
        project.unredirect(&record.libraries)?;
    }
    project.mirror(&[], transaction)
}

fn clear(folder: &mut Folder, mut transaction: Transaction) -> Result<()> {
    folder.fill(&mut transaction, &Tree::new())?;
    folder.record = Record::default();
    folder.commit(transaction)
}

/// The suffix keeps tools that search for manifests away.
fn backup(name: &str) -> String {
    format!("before/{name}.txt")
}

fn read_manifests(project: &dyn Ecosystem) -> Result<Tree> {
    let mut tree = Tree::new();
    for &name in project.manifests() {
        tree.extend(read_file(&project.root().join(name))?.map(|bytes| (name.into(), bytes)));
    }
    Ok(tree)
}

fn writer(project: &dyn Ecosystem) -> String {
    let files = carried::FILES.iter().map(|(name, bytes)| format!("{name} {}", digest(bytes)));
    let all: String = files.chain([project.recipes()]).collect();
    format!("msm {} {}", env!("CARGO_PKG_VERSION"), &digest(all.as_bytes())[..16])
}
