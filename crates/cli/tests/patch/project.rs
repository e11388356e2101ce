use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::SystemTime;

use tempfile::TempDir;
use walkdir::WalkDir;

pub(crate) const COPY: &str = "msm-patch/ark-poly-0.4.2/src/lib.rs";

/// A folder, and the environment of the commands in it.
pub(crate) struct Project(TempDir, pub(crate) Vec<(&'static str, PathBuf)>);

pub(crate) fn package(name: &str, dependencies: &str) -> String {
    format!("# Mine.\n[package]\nname   = '{name}' # aligned\nedition = '2021'\n\n[dependencies]\n{dependencies}\n")
}

impl Project {
    /// A package without a lock file.
    pub(crate) fn new(dependencies: &str) -> Self {
        let project = Self::empty();
        project.add_package("", "prover", dependencies);
        project
    }

    pub(crate) fn empty() -> Self {
        Self(TempDir::with_prefix("a \u{e9} 'project' (1) ").unwrap(), Vec::new())
    }

    pub(crate) fn add_package(&self, folder: &str, name: &str, dependencies: &str) {
        self.write(&format!("{folder}Cargo.toml"), &package(name, dependencies));
        self.write(&format!("{folder}src/lib.rs"), "");
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub(crate) fn replace(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} has no {old}");
        self.write(name, &text.replacen(old, new, 1));
    }

    /// Every file with its contents, and every folder.
    pub(crate) fn contents(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let entries = WalkDir::new(self.0.path()).min_depth(1).into_iter().map(Result::unwrap);
        entries.map(|entry| (entry.path().strip_prefix(&self.0).unwrap().into(), fs::read(entry.path()).ok())).collect()
    }

    pub(crate) fn times(&self) -> Vec<SystemTime> {
        let files = self.contents().into_iter().filter(|(_, bytes)| bytes.is_some());
        files.map(|(name, _)| self.0.path().join(name).metadata().unwrap().modified().unwrap()).collect()
    }

    pub(crate) fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(if program == "msm" { env!("CARGO_BIN_EXE_msm") } else { program });
        command.args(arguments.split(' ')).current_dir(&self.0);
        command.envs(self.1.iter().cloned());
        command
    }

    /// Returns all that the command prints.
    #[track_caller]
    pub(crate) fn expect(&self, mut command: Command, should_succeed: bool) -> String {
        let output = command.output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(i32::from(!should_succeed)), "{text}");
        text
    }

    #[track_caller]
    pub(crate) fn cargo(&self, arguments: &str) -> String {
        self.expect(self.command("cargo", arguments), true)
    }

    #[track_caller]
    pub(crate) fn msm(&self, arguments: &str, expected: &[&str]) {
        assert_has(&self.expect(self.command("msm", arguments), true), expected);
    }

    /// The command must fail, and leave every file as it was.
    #[track_caller]
    pub(crate) fn refuses(&self, arguments: &str, expected: &[&str]) {
        self.fails(self.command("msm", arguments), expected);
    }

    #[track_caller]
    pub(crate) fn fails(&self, command: Command, expected: &[&str]) {
        let before = (self.contents(), self.times());
        assert_has(&self.expect(command, false), expected);
        assert!(before == (self.contents(), self.times()), "the project changed");
    }
}

#[track_caller]
pub(crate) fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}
