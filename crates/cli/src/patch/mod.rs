//! `msm patch`. The folders `cargo` and `go` know those ecosystems; the files beside them know none.

mod braces;
mod cargo;
mod carried;
mod ecosystem;
mod folder;
mod go;
mod insert;
mod report;
mod steps;
mod tool;
mod transaction;
mod tree;

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};

use ecosystem::Ecosystem;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A folder of the project
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// Restore the project
    #[arg(long, conflicts_with = "check")]
    undo: bool,
    /// Change nothing, and fail if a library is not patched or if an update would drop its patch
    #[arg(long)]
    check: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let (folder, kinds) = find_projects(arguments)?;
    transaction::catch_interrupts()?;
    let step = match arguments {
        Arguments { undo: true, .. } => steps::undo,
        Arguments { check: true, .. } => steps::check,
        _ => steps::patch,
    };
    let mut has_problems = false;
    for open in &kinds {
        let project = open(&folder)?;
        // Two runs in one project take turns, on systems that can lock a folder.
        let _lock = File::open(project.root()).inspect(|folder| drop(folder.lock()));
        let report = step(project.as_ref())?;
        let heading = if kinds.len() > 1 { format!("{}:\n", project.manifests()[0]) } else { String::new() };
        // The work is done, whether or not anyone reads about it.
        let _ = write!(io::stdout(), "{heading}{report}");
        has_problems |= report.has_problems();
    }
    Ok(if has_problems { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

type Open = fn(&Path) -> Result<Box<dyn Ecosystem>>;

/// The nearest folder with a manifest, at or above the given one, and each kind of project that it has.
fn find_projects(arguments: &Arguments) -> Result<(PathBuf, Vec<Open>)> {
    let all: [(&[&str], Open); 2] = [
        (&[cargo::MANIFEST], |folder| Ok(Box::new(cargo::Project::around(folder)?))),
        (&go::MANIFESTS, |folder| Ok(Box::new(go::Project::around(folder)?))),
    ];
    let shown = arguments.folder.display();
    let start = arguments.folder.canonicalize().with_context(|| format!("cannot open {shown}"))?;
    ensure!(start.is_dir(), "{shown} is not a folder");
    for folder in start.ancestors() {
        let present = all.iter().filter(|(names, _)| names.iter().any(|name| folder.join(name).exists()));
        let kinds: Vec<Open> = present.map(|(_, open)| *open).collect();
        if !kinds.is_empty() {
            return Ok((folder.into(), kinds));
        }
    }
    bail!("there is no Cargo.toml or go.mod in {} or above it", start.display())
}
