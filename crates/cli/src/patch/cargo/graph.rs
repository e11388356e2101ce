//! What cargo says about a project.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use semver::Version;
use serde::Deserialize;

use crate::patch::tool::{self, Output};

/// The source of a package from crates.io, also where a mirror or a vendored folder stands in for that.
pub(super) const CRATES_IO: &str = "registry+https://github.com/rust-lang/crates.io-index";

#[derive(Deserialize)]
pub(super) struct Package {
    pub(super) name: String,
    pub(super) version: Version,
    /// None for a path.
    pub(super) source: Option<String>,
    pub(super) manifest_path: PathBuf,
}

impl Package {
    pub(super) fn folder(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(&self.manifest_path)
    }
}

fn cargo(folder: &Path, arguments: &[&str]) -> Result<Output> {
    // The project's settings must not colour or silence what is read here.
    tool::run(folder, "cargo", &[arguments, &["--color=never", "--config=term.quiet=false"]].concat())
}

/// The root of the workspace that `folder` belongs to.
pub(super) fn root(folder: &Path) -> Result<PathBuf> {
    let manifest = cargo(folder, &["locate-project", "--workspace", "--message-format=plain"])?.stdout;
    Ok(Path::new(manifest.trim_end_matches(['\r', '\n'])).parent().context("cargo names no manifest")?.into())
}

/// The release of the project's toolchain, without `-nightly` or the like.
pub(super) fn rust_version(root: &Path) -> Result<Version> {
    let text = tool::run(root, "cargo", &["--version"])?.stdout;
    text.split([' ', '-'])
        .nth(1)
        .unwrap_or_default()
        .trim()
        .parse()
        .with_context(|| format!("cargo's version is {text}"))
}

/// Every package that some feature or platform needs. This downloads them, and brings the lock file up to date.
pub(super) fn packages(root: &Path) -> Result<Vec<Package>> {
    #[derive(Deserialize)]
    struct Metadata {
        packages: Vec<Package>,
    }
    let json = cargo(root, &["metadata", "--format-version=1", "--all-features"])?.stdout;
    Ok(serde_json::from_str::<Metadata>(&json).context("cannot read cargo's metadata")?.packages)
}

/// Brings the lock file up to date, and changes no version that it need not.
pub(super) fn settle_lock(root: &Path) -> Result<()> {
    cargo(root, &["update", "--workspace"]).map(drop)
}

/// The name and version of each path dependency that `cargo update` would remove or replace, with cargo's words for it.
pub(super) fn paths_lost_in_update(root: &Path) -> Result<Vec<[String; 3]>> {
    let changes = cargo(root, &["update", "--dry-run"])?.stderr;
    let lost = changes.lines().filter_map(|line| match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["Removing" | "Updating" | "Downgrading", name, version, path, ..] if path.starts_with('(') => {
            Some([name, version.strip_prefix('v')?, line.trim()].map(str::to_owned))
        }
        _ => None,
    });
    Ok(lost.collect())
}
