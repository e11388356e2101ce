//! A Cargo workspace, or a single package, as an ecosystem.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use semver::VersionReq;

use super::graph::{self, CRATES_IO, Package};
use super::libraries::LIBRARIES;
use super::library::Library;
use super::{copy, lock, manifest};
use crate::patch::ecosystem::{Ecosystem, FOLDER, Patched, Plan};
use crate::patch::report::{Kind, Report};
use crate::patch::{carried, tree};

pub(crate) const MANIFEST: &str = "Cargo.toml";
const LOCK: &str = "Cargo.lock";

pub(crate) struct Project {
    root: PathBuf,
}

impl Project {
    pub(crate) fn around(folder: &Path) -> Result<Self> {
        Ok(Self { root: graph::root(folder)? })
    }

    fn read(&self, name: &str) -> Result<String> {
        let path = self.root.join(name);
        fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))
    }

    /// Returns whether the file changed.
    fn edit(&self, name: &str, change: impl FnOnce(&str) -> Result<String>) -> Result<bool> {
        let (path, old) = (self.root.join(name), self.read(name)?);
        let new = change(&old).with_context(|| format!("in {}", path.display()))?;
        if new != old {
            fs::write(&path, &new).with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(new != old)
    }

    /// The packages of the dependency tree that bear the name of a library which we patch.
    fn candidates(&self) -> Result<Vec<(Package, &'static Library)>> {
        let known = |package: Package| {
            Some(LIBRARIES.iter().find(|library| library.name == package.name)?).map(|l| (package, l))
        };
        Ok(graph::packages(&self.root)?.into_iter().filter_map(known).collect())
    }
}

fn reason_to_leave(package: &Package, library: &Library) -> Option<String> {
    match package.source.as_deref() {
        Some(CRATES_IO) if library.knows(&package.version) => None,
        Some(CRATES_IO) => Some(format!("msm does not know this version, only {}", library.versions.join(", "))),
        Some(source) => Some(format!("it is your own choice of source, {source}")),
        None => Some(format!("it is your own copy, in {}", package.folder().display())),
    }
}

impl Ecosystem for Project {
    fn name(&self) -> &'static str {
        "cargo"
    }

    fn root(&self) -> &Path {
        &self.root
    }

    fn manifests(&self) -> &'static [&'static str] {
        &[MANIFEST, LOCK]
    }

    fn recipes(&self) -> String {
        format!("{LIBRARIES:?}")
    }

    fn plan(&self) -> Result<Plan> {
        let mut plan = Plan::default();
        for (package, library) in self.candidates()? {
            if reason_to_leave(&package, library).is_none() {
                let (name, version) = (package.name.clone(), package.version.to_string());
                let files =
                    copy::patched(&package, library).with_context(|| format!("cannot patch {name} {version}"))?;
                let (folder, checksum) =
                    (format!("{name}-{version}"), lock::checksum(&self.read(LOCK)?, &name, &version)?);
                plan.files.extend(tree::under(&folder, files));
                plan.libraries.push(Patched { name, version, folder, checksum });
            }
        }
        if !plan.libraries.is_empty() {
            let (found, needed) = (graph::rust_version(&self.root)?, env!("CARGO_PKG_RUST_VERSION"));
            ensure!(
                VersionReq::parse(needed)?.matches(&found),
                "the project is on Rust {found}, and msm needs {needed}"
            );
            plan.files.extend(tree::under(copy::OUR_FOLDER, carried::workspace(copy::BRIDGE)?));
        }
        Ok(plan)
    }

    fn redirect(&self, libraries: &[Patched]) -> Result<()> {
        self.edit(MANIFEST, |text| manifest::with_entries(text, libraries)).map(drop)
    }

    fn unredirect(&self, libraries: &[Patched]) -> Result<()> {
        let had_entries = self.edit(MANIFEST, manifest::without_entries)?;
        if self.root.join(LOCK).exists()
            && (self.edit(LOCK, |text| lock::with_originals(text, libraries))? | had_entries)
        {
            graph::settle_lock(&self.root)?;
        }
        Ok(())
    }

    fn survey(&self, libraries: &[Patched]) -> Result<Report> {
        let (mut report, mut unused) = (Report::default(), libraries.to_vec());
        for (package, library) in self.candidates()? {
            let title = format!("{} {}", package.name, package.version);
            let copy = unused.iter().position(|copy| package.folder() == self.root.join(FOLDER).join(&copy.folder));
            match (copy.map(|index| unused.remove(index)), reason_to_leave(&package, library)) {
                (Some(_), _) => report.add(Kind::Patched, format!("{title}: {}", library.gain)),
                (None, Some(reason)) => report.add(Kind::Left, format!("{title}: {reason}")),
                (None, None) => report.add(Kind::Problem, format!("{title} is not patched")),
            }
        }
        for Patched { name, version, .. } in unused {
            report.add(Kind::Problem, format!("the project no longer uses the copy of {name} {version}"));
        }
        Ok(report)
    }

    fn foresee(&self, libraries: &[Patched], report: &mut Report) -> Result<()> {
        for [name, version, change] in graph::paths_lost_in_update(&self.root)? {
            if libraries.iter().any(|library| library.name == name && library.version == version) {
                report.add(Kind::Problem, format!("`cargo update` would drop the patch of {name} {version}: {change}"));
            }
        }
        Ok(())
    }
}
