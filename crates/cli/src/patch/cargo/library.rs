//! How a crate is patched.

use semver::{Version, VersionReq};

use super::syntax::Place;

#[derive(Debug)]
pub(super) struct Library {
    pub(super) name: &'static str,
    /// The releases whose source we have read. Any other may behave differently.
    pub(super) versions: &'static [&'static str],
    pub(super) gain: &'static str,
    /// The carried file that becomes the copy's module `msm_hooks`.
    pub(super) module: &'static str,
    /// The features of the bridge that the copy always turns on.
    pub(super) always: &'static [&'static str],
    /// Features of the library, each with the feature of the bridge that it turns on.
    pub(super) features: &'static [(&'static str, &'static str)],
    /// Hooks, with the versions that get them.
    pub(super) hooks: &'static [(&'static str, &'static [Hook])],
}

impl Library {
    pub(super) fn knows(&self, version: &Version) -> bool {
        self.versions.contains(&version.to_string().as_str())
    }

    pub(super) fn hooks(&self, version: &Version) -> impl Iterator<Item = &'static Hook> {
        let applies = |range: &str| VersionReq::parse(range).expect("the ranges are constants").matches(version);
        self.hooks.iter().filter(move |(range, _)| applies(range)).flat_map(|(_, hooks)| *hooks)
    }
}

#[derive(Debug)]
pub(super) struct Hook {
    pub(super) file: &'static str,
    pub(super) place: Place,
    pub(super) lines: &'static str,
}

impl Hook {
    pub(super) const fn new(file: &'static str, place: Place, lines: &'static str) -> Self {
        Self { file, place, lines }
    }
}
