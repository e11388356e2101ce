//! Builds msm's C library as one object file, which Go links by itself if it lies in a package and ends in `.syso`.

use std::env;
use std::env::consts::{ARCH, OS};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::gnark::CURVES;
use crate::patch::folder::digest;
use crate::patch::transaction::Transaction;
use crate::patch::tree::Tree;
use crate::patch::{carried, tool};

const CRATE: &str = "crates/ffi";
/// Names a `libmsm.a` to take in place of building one.
const LIBRARY_VARIABLE: &str = "MSM_LIBRARY";

/// What the hooks call. `link.go` knows them by the prefix.
const FUNCTIONS: [&str; 3] = ["msm_backend_name", "msm_compute", "msm_fft"];
const PREFIX: &str = "patch_";

/// Rust asks glibc for these with the suffix `64`. On a 64-bit CPU the plain ones are the same, and musl has only those.
const LARGE_FILE_FUNCTIONS: [&str; 5] = ["fstat", "lseek", "mmap", "open", "stat"];

/// Go's name for this machine, if we can make an object on it.
pub(super) fn host() -> Option<&'static str> {
    match (OS, ARCH) {
        ("linux", "x86_64") => Some("linux/amd64"),
        ("linux", "aarch64") => Some("linux/arm64"),
        _ => None,
    }
}

/// How the names of the objects begin. An object of other sources may not fit the hooks.
pub(super) fn stem() -> Result<String> {
    let digests: String = carried::workspace(CRATE)?.values().map(|bytes| digest(bytes)).collect();
    Ok(format!("msm-{}", &digest(digests.as_bytes())[..8]))
}

pub(super) fn file_name(platform: &str) -> Result<String> {
    Ok(format!("{}_{}.syso", stem()?, platform.replace('/', "_")))
}

/// The object for this machine. Its build stays in the user's cache, so only the first project waits for it.
pub(super) fn build() -> Result<Vec<u8>> {
    let cache = dirs::cache_dir().context("there is no folder for caches: set HOME")?.join("msm");
    fs::create_dir_all(&cache).with_context(|| format!("cannot create {}", cache.display()))?;
    let lock = File::open(&cache)?;
    lock.lock()?;
    let library = match env::var_os(LIBRARY_VARIABLE).filter(|path| !path.is_empty()) {
        Some(path) => fs::canonicalize(&path).with_context(|| format!("cannot open {LIBRARY_VARIABLE}, {path:?}"))?,
        None => compile(&cache, &carried::workspace(CRATE)?).context("cannot build msm's native code")?,
    };
    link(&cache, library.to_str().context("the library's path is not UTF-8")?)
}

fn compile(cache: &Path, sources: &Tree) -> Result<PathBuf> {
    // Files that have not changed keep their times, so cargo keeps its work.
    let (folder, mut transaction) = (cache.join("source"), Transaction::default());
    sources.iter().try_for_each(|(name, bytes)| transaction.set(&folder.join(name), Some(bytes)))?;
    transaction.commit()?;

    let triple = tool::run(&folder, "rustc", &["--print", "host-tuple"])?.stdout;
    let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from).or(dirs::home_dir()).unwrap_or_default();
    let status = Command::new("cargo")
        .args(["rustc", "--release", "--package=msm-ffi", "--crate-type=staticlib", "--no-default-features"])
        .args(["--features", &format!("fft,{}", CURVES.join(",")), "--target", triple.trim(), "--target-dir=../target"])
        // This overrides the user's flags, which may tie the code to this CPU, and keeps their paths out of it.
        .env("CARGO_ENCODED_RUSTFLAGS", format!("--remap-path-prefix={}=", cargo_home.display()))
        .current_dir(&folder)
        .status();
    ensure!(status.context("cannot run `cargo`")?.success(), "cargo failed");
    Ok(cache.join("target").join(triple.trim()).join("release/libmsm.a"))
}

/// Keeps only what our functions need, and hides the rest, which would clash with any other Rust in the program.
fn link(folder: &Path, library: &str) -> Result<Vec<u8>> {
    const OBJECT: &str = "msm.o";
    let run = |program, fixed: &[&str], more: &[String]| {
        let arguments = fixed.iter().copied().chain(more.iter().map(String::as_str)).chain([OBJECT]);
        tool::run(folder, program, &Vec::from_iter(arguments)).map(|output| output.stdout)
    };
    let roots = FUNCTIONS.map(|name| format!("--require-defined={name}"));
    let flags = ["--relocatable", "--gc-sections", "--force-group-allocation", "--strip-debug", library];
    run("ld", &flags, &[&roots[..], &["-o".into()]].concat())?;
    // Bitcode would send nm to the system's LLVM, which may be too old for it.
    run("objcopy", &["--remove-section=.llvm*"], &[])?;
    // The imports of the code that was dropped remain, and the weak ones among them have become strong.
    let imports = run("nm", &["--undefined-only", "--format=posix"], &[])?;
    let names = imports.lines().filter_map(|line| line.split(' ').next());
    let unneeded = names.map(|name| format!("--strip-unneeded-symbol={name}"));
    run("objcopy", &[], &Vec::from_iter(unneeded.chain(FUNCTIONS.map(|name| format!("--keep-global-symbol={name}")))))?;
    let ours = FUNCTIONS.map(|name| format!("--redefine-sym={name}={PREFIX}{name}"));
    let plain = LARGE_FILE_FUNCTIONS.map(|name| format!("--redefine-sym={name}64={name}"));
    run("objcopy", &[], &[&ours[..], &plain].concat())?;
    Ok(fs::read(folder.join(OBJECT))?)
}
