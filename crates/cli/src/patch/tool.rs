//! Runs a package manager.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub(super) struct Output {
    pub(super) stdout: String,
    pub(super) stderr: String,
}

/// Runs `program` in `folder`, so that the project's own configuration and toolchain apply.
pub(super) fn run(folder: &Path, program: &str, arguments: &[&str]) -> Result<Output> {
    let output = Command::new(program).args(arguments).current_dir(folder).stdin(Stdio::null()).output();
    let output = output.with_context(|| format!("cannot run `{program}`"))?;
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
    ensure!(output.status.success(), "`{program} {}` failed:\n{}", arguments.join(" "), stderr.trim_end());
    Ok(Output { stdout, stderr })
}
