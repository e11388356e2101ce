//! `msm patch`. The folder `cargo` knows that ecosystem; the files beside it know none.

mod cargo;
mod carried;
mod ecosystem;
mod folder;
mod insert;
mod report;
mod steps;
mod tool;
mod transaction;
mod tree;

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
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
    let project = find_project(arguments)?;
    // Two runs in one project take turns, on systems that can lock a folder.
    let _lock = File::open(project.root()).inspect(|folder| drop(folder.lock()));
    transaction::catch_interrupts()?;
    let step = match arguments {
        Arguments { undo: true, .. } => steps::undo,
        Arguments { check: true, .. } => steps::check,
        _ => steps::patch,
    };
    let report = step(project.as_ref())?;
    // The work is done, whether or not anyone reads about it.
    let _ = write!(io::stdout(), "{report}");
    Ok(if report.has_problems() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// The project of the nearest manifest in or above the folder.
fn find_project(arguments: &Arguments) -> Result<Box<dyn Ecosystem>> {
    let shown = arguments.folder.display();
    let start = arguments.folder.canonicalize().with_context(|| format!("cannot open {shown}"))?;
    ensure!(start.is_dir(), "{shown} is not a folder");
    for folder in start.ancestors() {
        if folder.join(cargo::MANIFEST).exists() {
            return Ok(Box::new(cargo::Project::around(folder)?));
        }
    }
    bail!("there is no Cargo.toml in {} or above it", start.display())
}
