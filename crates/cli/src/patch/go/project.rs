//! A Go workspace, or a single module, as an ecosystem.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::gnark::{self, GAIN, MODULE, NAME, PACKAGES, SITES, VERSIONS};
use super::{manifest, object, vendor};
use crate::patch::ecosystem::{Ecosystem, FOLDER, Patched, Plan};
use crate::patch::report::{Kind, Report};
use crate::patch::tool;
use crate::patch::transaction::Transaction;
use crate::patch::tree::{self, Tree, read_file};

const OF_MODULE: [&str; 2] = ["go.mod", "go.sum"];
const OF_WORKSPACE: [&str; 2] = ["go.work", "go.work.sum"];
pub(crate) const MANIFESTS: [&str; 2] = [OF_MODULE[0], OF_WORKSPACE[0]];

pub(crate) struct Project {
    root: PathBuf,
    is_workspace: bool,
    environment: Environment,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
struct Environment {
    gowork: String,
    goos: String,
    goarch: String,
    cgo_enabled: String,
}

/// The parts that we read of what Go prints about modules and manifests.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Module {
    path: String,
    version: String,
    dir: PathBuf,
    update: Option<Box<Module>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Manifest {
    require: Option<Vec<Module>>,
    replace: Option<Vec<Replacement>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Replacement {
    old: Module,
    new: Module,
}

/// The version of gnark-crypto that the project builds with.
struct Found {
    version: String,
    has_our_replacement: bool,
    reason_to_leave: Option<String>,
}

fn ask<T: DeserializeOwned>(folder: &Path, arguments: &[&str]) -> Result<T> {
    Ok(serde_json::from_str(&tool::run(folder, "go", arguments)?.stdout)?)
}

impl Project {
    /// In a workspace only `go.work` can replace a module for all members.
    pub(crate) fn around(folder: &Path) -> Result<Self> {
        let environment: Environment = ask(folder, &["env", "-json", "GOWORK", "GOOS", "GOARCH", "CGO_ENABLED"])?;
        let workspace = Some(Path::new(&environment.gowork)).filter(|path| path.is_absolute()).and_then(Path::parent);
        Ok(Self { root: workspace.unwrap_or(folder).into(), is_workspace: workspace.is_some(), environment })
    }

    fn read(&self, name: &str) -> Result<String> {
        let bytes = read_file(&self.root.join(name))?.unwrap_or_default();
        String::from_utf8(bytes).with_context(|| format!("{name} is not UTF-8"))
    }

    fn edit(&self, name: &str, change: impl FnOnce(&str) -> String) -> Result<()> {
        let (path, old) = (self.root.join(name), self.read(name)?);
        let new = change(&old);
        if new == old {
            Ok(())
        } else {
            fs::write(&path, new).with_context(|| format!("cannot write {}", path.display()))
        }
    }

    fn find(&self) -> Result<Option<Found>> {
        // The root's manifest comes first.
        let mut manifests: Vec<Manifest> = Vec::new();
        if self.is_workspace {
            manifests.push(ask(&self.root, &["work", "edit", "-json"])?);
        }
        for path in tool::run(&self.root, "go", &["list", "-m", "-f", "{{.GoMod}}"])?.stdout.lines() {
            manifests.push(ask(&self.root, &["mod", "edit", "-json", path])?);
        }
        // A go.mod lists every module that its build needs. The whole graph has many more.
        if !manifests.iter().flat_map(|manifest| manifest.require.iter().flatten()).any(|module| module.path == MODULE)
        {
            return Ok(None);
        }
        let Module { version, dir, .. } = ask(&self.root, &["list", "-m", "-json", MODULE])?;
        let mut found = Found { version, has_our_replacement: false, reason_to_leave: None };
        if found.version.is_empty() {
            found.reason_to_leave = Some(format!("it is your own copy, in {}", dir.display()));
        } else if !VERSIONS.contains(&found.version.as_str()) {
            found.reason_to_leave = Some(format!("msm does not know this version, only {}", VERSIONS.join(", ")));
        }
        for (index, manifest) in manifests.iter().enumerate() {
            for Replacement { old, new } in manifest.replace.iter().flatten() {
                if old.path != MODULE || !["", &found.version].contains(&old.version.as_str()) {
                    continue;
                }
                if index == 0 && manifest::is_our_path(&new.path) {
                    found.has_our_replacement = true;
                } else {
                    found.reason_to_leave = Some(format!("it has your own replacement, {}", new.path));
                }
            }
        }
        Ok(Some(found))
    }

    /// The machine code of this program's sources that the project has, from any of its machines.
    fn objects(&self) -> Result<Tree> {
        let (mut objects, stem) = (Tree::new(), object::stem()?);
        for version in VERSIONS {
            let folder = self.root.join(FOLDER).join(folder_of(version)).join(PACKAGES[1]);
            if folder.exists() {
                objects.extend(tree::read(&folder, |name| !name.starts_with(&stem))?);
            }
        }
        Ok(objects)
    }

    /// Says so if a build here would run gnark-crypto's own code. That is a problem if `msm patch` can mend it.
    fn survey_platform(&self, copy: &Patched, report: &mut Report) -> Result<()> {
        let Environment { goos, goarch, cgo_enabled, .. } = &self.environment;
        let (platform, suffix) = (format!("{goos}/{goarch}"), format!("_{goos}_{goarch}.syso"));
        let folder = self.root.join(FOLDER).join(&copy.folder).join(PACKAGES[1]);
        let (kind, cause) = if tree::read(&folder, |name| !name.ends_with(&suffix))?.is_empty() {
            let kind = if object::host() == Some(&platform) { Kind::Problem } else { Kind::Note };
            (kind, format!("the copy has no native code for {platform}"))
        } else if cgo_enabled != "1" {
            (Kind::Note, "cgo is off, by CGO_ENABLED or for want of a C compiler".into())
        } else {
            return Ok(());
        };
        report.add(kind, format!("{cause}, so builds here run {NAME}'s own code"));
        Ok(())
    }
}

fn folder_of(version: &str) -> String {
    format!("{NAME}-{}", version.trim_start_matches('v'))
}

impl Ecosystem for Project {
    fn name(&self) -> &'static str {
        "go"
    }

    fn root(&self) -> &Path {
        &self.root
    }

    fn manifests(&self) -> &'static [&'static str] {
        if self.is_workspace { &OF_WORKSPACE } else { &OF_MODULE }
    }

    fn recipes(&self) -> String {
        format!("{VERSIONS:?} {SITES:?}")
    }

    fn plan(&self) -> Result<Plan> {
        let Some(Found { version, reason_to_leave: None, .. }) = self.find()? else { return Ok(Plan::default()) };
        let original: Module = ask(&self.root, &["mod", "download", "-json", &format!("{MODULE}@{version}")])?;
        // Hidden files would only confuse git inside the project.
        let mut files = tree::read(&original.dir, tree::is_hidden)?;
        let mut objects = self.objects()?;
        if let Some(name) = object::host().map(object::file_name).transpose()?
            && !objects.contains_key(&name)
        {
            objects.insert(name, object::build()?);
        }
        gnark::hook(&mut files, objects).with_context(|| format!("cannot patch {NAME} {version}"))?;
        let (folder, checksum) = (folder_of(&version), manifest::checksums(&self.read(self.manifests()[1])?, &version));
        let files = tree::under(&folder, files).collect();
        Ok(Plan { libraries: vec![Patched { name: NAME.into(), version, folder, checksum }], files })
    }

    fn redirect(&self, libraries: &[Patched]) -> Result<()> {
        libraries
            .iter()
            .try_for_each(|copy| self.edit(self.manifests()[0], |text| manifest::with_replacement(text, copy)))
    }

    fn unredirect(&self, libraries: &[Patched]) -> Result<()> {
        let (name, sums) = (self.manifests()[0], self.manifests()[1]);
        self.edit(name, manifest::without_replacements)?;
        for Patched { version, checksum, .. } in libraries {
            if let (Some(lines), true) = (checksum, self.read(name)?.contains(&format!("{MODULE} {version}"))) {
                self.edit(sums, |text| manifest::with_checksums(text, lines))?;
            }
        }
        Ok(())
    }

    fn mirror(&self, libraries: &[Patched], transaction: &mut Transaction) -> Result<()> {
        let copy = libraries.first().map(|copy| self.objects().map(|objects| (copy, objects))).transpose()?;
        vendor::follow(&self.root, transaction, copy).context("cannot update the vendor folder")
    }

    fn survey(&self, libraries: &[Patched]) -> Result<Report> {
        let (mut report, mut unused) = (Report::default(), libraries.first());
        if let Some(Found { version, has_our_replacement, reason_to_leave }) = self.find()? {
            let title = format!("{NAME} {version}").trim_end().to_owned();
            if let Some(reason) = reason_to_leave {
                report.add(Kind::Left, format!("{title}: {reason}"));
            } else if let Some(copy) = unused.take_if(|copy| has_our_replacement && copy.version == version) {
                report.add(Kind::Patched, format!("{title}: {GAIN}"));
                self.survey_platform(copy, &mut report)?;
            } else {
                report.add(Kind::Problem, format!("{title} is not patched"));
            }
        }
        if let Some(Patched { version, .. }) = unused {
            report.add(Kind::Problem, format!("the project no longer uses the copy of {NAME} {version}"));
        }
        Ok(report)
    }

    /// Go moves to a newer release only when it is told to, and nearly always has one. So that is no problem yet.
    fn foresee(&self, _: &[Patched], report: &mut Report) -> Result<()> {
        let text = match ask::<Module>(&self.root, &["list", "-mod=readonly", "-m", "-u", "-json", MODULE]) {
            Ok(Module { update: None, .. }) => return Ok(()),
            Ok(Module { update: Some(newer), .. }) => {
                format!("`go get -u` would move to {NAME} {} and drop the patch", newer.version)
            }
            Err(_) => format!("Go could not look for a newer {NAME}"),
        };
        report.add(Kind::Note, text);
        Ok(())
    }
}
