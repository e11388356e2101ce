//! Lists the files that the program carries, so that a patched project needs nothing from this repository.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use walkdir::WalkDir;

/// Files and folders, from the root of the repository. Of a crate, only what its library needs is taken.
const CARRIED: &[&str] = &[
    "Cargo.toml",
    "LICENSE-APACHE",
    "LICENSE-MIT",
    "adapters/arkworks/src/hooks",
    "adapters/c-kzg",
    "adapters/go/_hooks",
    "adapters/go/internal",
    "adapters/halo2/src/hooks",
    "crates/bridge",
    "crates/curves",
    "crates/ecgfp5",
    "crates/engine",
    "crates/ffi",
    "crates/fft",
    "crates/field",
    "crates/host",
    "include",
];

fn main() -> Result<(), Box<dyn Error>> {
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../..");
    let mut list = String::new();
    for carried in CARRIED {
        let start = root.join(carried);
        let is_crate = start.join("Cargo.toml").exists();
        let parts = ["Cargo.toml", "build.rs", "src"].map(|part| start.join(part));
        for part in if is_crate { parts.into_iter().filter(|part| part.exists()).collect() } else { vec![start] } {
            println!("cargo::rerun-if-changed={}", part.display());
            for entry in WalkDir::new(part).sort_by_file_name() {
                let entry = entry?;
                if entry.file_type().is_file() && !entry.file_name().as_encoded_bytes().starts_with(b".") {
                    let name = entry.path().strip_prefix(&root)?.to_string_lossy().replace('\\', "/");
                    writeln!(list, "({name:?}, include_bytes!({:?})),", entry.path())?;
                }
            }
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("carried.rs"), format!("&[{list}]"))?)
}
