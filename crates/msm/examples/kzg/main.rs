//! Commits to an Ethereum blob, and prints the commitment in hex.
//!
//! ```sh
//! cargo run --release --example kzg -- trusted_setup.txt blob.bin
//! ```

mod blob;
mod setup;
mod text;

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

const USAGE: &str = "usage: kzg SETUP BLOB

Prints the KZG commitment to an Ethereum blob.
  SETUP  trusted_setup.txt, as in github.com/ethereum/c-kzg-4844,
         or trusted_setup_4096.json, as in github.com/ethereum/consensus-specs
  BLOB   131072 bytes, raw or as hex text";

/// Both files are under 1 MB.
const MOST_BYTES: u64 = 16 << 20;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [setup, blob] = &arguments[..] else {
        eprintln!("{USAGE}");
        return ExitCode::from(2);
    };
    match run(setup, blob) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(setup: &Path, blob: &Path) -> Result<()> {
    let blob = read(blob, blob::parse_blob).with_context(|| format!("the blob {blob:?}"))?;
    let setup = read(setup, setup::parse_setup).with_context(|| format!("the setup {setup:?}"))?;
    Ok(writeln!(std::io::stdout(), "0x{}", blob::commit(&setup, &blob)?)?)
}

fn read<T>(path: &Path, parse: fn(&[u8]) -> Result<T>) -> Result<T> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MOST_BYTES, "it is larger than {} MiB", MOST_BYTES >> 20);
    parse(&bytes)
}
