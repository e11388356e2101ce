//! What a package manager's side must provide.

use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::report::Report;
use super::transaction::Transaction;
use super::tree::Tree;

/// The folder of the project that holds everything we write.
pub(super) const FOLDER: &str = "msm-patch";

/// A library that has a patched copy.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Patched {
    pub(super) name: String,
    pub(super) version: String,
    /// The copy's folder, inside [`FOLDER`].
    pub(super) folder: String,
    /// What the lock file said of the original, and forgets once the copy takes its place.
    pub(super) checksum: Option<String>,
}

/// What patching comes to.
#[derive(Default)]
pub(super) struct Plan {
    pub(super) libraries: Vec<Patched>,
    /// The copies and our own sources, by their paths inside [`FOLDER`].
    pub(super) files: Tree,
}

/// A project of one package manager. The methods, and the tools that they run, may change the files that
/// [`manifests`](Self::manifests) names and no others. The caller restores those when it must.
pub(super) trait Ecosystem {
    /// A short lower-case name, which the record's file takes.
    fn name(&self) -> &'static str;

    /// The folder of the manifests.
    fn root(&self) -> &Path;

    /// The names of the manifest and its lock file.
    fn manifests(&self) -> &'static [&'static str];

    /// Text that differs whenever this program would patch differently, apart from the files that it carries.
    fn recipes(&self) -> String;

    /// Finds the libraries of a project that is not patched, and makes their copies in memory.
    fn plan(&self) -> Result<Plan>;

    /// Points the manifests at the copies, which are on disk by now.
    fn redirect(&self, libraries: &[Patched]) -> Result<()>;

    /// Takes our entries out of manifests that have changed since. `libraries` is empty if the record is lost.
    fn unredirect(&self, libraries: &[Patched]) -> Result<()>;

    /// Makes other files that derive from the manifests agree with them, as they now point at `libraries`.
    fn mirror(&self, _libraries: &[Patched], _transaction: &mut Transaction) -> Result<()> {
        Ok(())
    }

    /// Says of each library in the dependency tree whether it is patched or left, and why. A library that could be
    /// patched and is not, and a copy that is not used, are problems.
    fn survey(&self, libraries: &[Patched]) -> Result<Report>;

    /// Adds a problem for each patch that an update of the dependencies would drop.
    fn foresee(&self, libraries: &[Patched], report: &mut Report) -> Result<()>;
}
