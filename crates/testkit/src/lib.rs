//! What the tests share: the back ends to run on, the settings of property tests, and the public vectors beside the
//! repository in `../shared/vectors`.

use std::io::Write;
use std::path::{Path, PathBuf};

use msm_field::Backend;
use proptest::test_runner::{Config, RngSeed};

/// The settings of a property test of `count` cases. The seed is fixed, so a failure repeats and needs no file.
/// Within `proptest!`, the variables `PROPTEST_CASES` and `PROPTEST_RNG_SEED` override both.
pub fn cases(count: u32) -> Config {
    Config {
        cases: count,
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        // The default grows with the number of cases, and is too small for a test with few.
        max_shrink_iters: 4096,
        ..Config::default()
    }
}

/// Every back end that this CPU has, or only the one that the variable `MSM_TEST_BACKEND` names.
///
/// # Panics
///
/// If the CPU lacks the one that is named.
pub fn backends() -> Vec<Backend> {
    let named = std::env::var("MSM_TEST_BACKEND").ok().map(|name| name.parse::<Backend>().unwrap());
    assert!(named.is_none_or(Backend::is_available), "this CPU lacks MSM_TEST_BACKEND");
    let is_wanted = |backend: &Backend| backend.is_available() && named.is_none_or(|named| named == *backend);
    Backend::ALL.iter().copied().filter(is_wanted).collect()
}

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

/// Runs `task` while this thread rounds as a C caller might have left it: 0 is to nearest, and 1 to 3 are the directed modes.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub fn with_rounding(mode: u32, task: impl FnOnce()) {
    // SAFETY: only the rounding mode differs from the default, and the code under test is meant to cope with that.
    let set = |mode: u32| unsafe {
        #[cfg(target_arch = "x86_64")]
        std::arch::asm!("ldmxcsr [{}]", in(reg) &(0x1f80 | (mode % 4) << 13));
        #[cfg(target_arch = "aarch64")]
        std::arch::asm!("msr fpcr, {}", in(reg) u64::from(mode % 4) << 22);
    };
    set(mode);
    task();
    set(0);
}
