//! Access to the public test vectors, which lie beside the repository in `../shared/vectors`.

use std::io::Write;
use std::path::{Path, PathBuf};

/// One folder of test vectors.
pub struct Vectors(PathBuf);

impl Vectors {
    /// Opens the set `name`, or says that it is absent and returns `None`.
    ///
    /// # Panics
    ///
    /// If the set is absent and the variable `CI` is set.
    pub fn open(name: &str) -> Option<Self> {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/vectors").join(name);
        if folder.is_dir() {
            return Some(Self(folder));
        }
        let message = format!("the test vectors in ../shared/vectors/{name} are absent");
        assert!(std::env::var_os("CI").is_none(), "{message}");
        // Not `eprintln!`: the test harness hides that from a passing test.
        let _ = writeln!(std::io::stderr(), "SKIPPED: {message}");
        None
    }

    /// The path of a file in the set.
    pub fn path(&self, file: &str) -> PathBuf {
        self.0.join(file)
    }

    /// The contents of a file in the set.
    pub fn bytes(&self, file: &str) -> Vec<u8> {
        std::fs::read(self.path(file)).unwrap_or_else(|error| panic!("{file}: {error}"))
    }

    /// The contents of a JSON file in the set.
    pub fn json(&self, file: &str) -> serde_json::Value {
        serde_json::from_slice(&self.bytes(file)).unwrap_or_else(|error| panic!("{file}: {error}"))
    }
}
