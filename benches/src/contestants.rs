//! Builds the peers' programs, with their best settings, and talks to them.

use std::io::{BufRead, BufReader, ErrorKind, Lines, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, bail, ensure};

const BENCHES: &str = env!("CARGO_MANIFEST_DIR");

/// Where a program is built. The folder is their own, so that their compiler flags never make cargo rebuild msm.
pub fn path(program: &str) -> PathBuf {
    Path::new(BENCHES).join("target/contestants").join(program)
}

/// Brings the Go package in `folder` up to date, as `program`.
pub fn build_go(folder: &str, program: &str) -> Result<()> {
    let mut go = Command::new("go");
    go.current_dir(BENCHES).args(["build", "-C", folder, "-buildvcs=false", "-o"]).arg(path(program));
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        go.env("GOAMD64", "v3");
    }
    run_build(go, "gnark-crypto", "Go (https://go.dev/dl)")
}

/// Brings a Rust package up to date with all its features, as the program `peers/PACKAGE`. It needs `tools`.
pub fn build_rust(package: &str, tools: &str) -> Result<()> {
    let mut cargo = Command::new("cargo");
    cargo.current_dir(BENCHES).env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-cpu=native");
    cargo.args(["build", "--package", package, "--all-features", "--profile", "peers", "--target-dir"]).arg(path(""));
    run_build(cargo, "the Rust peers", tools)
}

fn run_build(mut command: Command, what: &str, tools: &str) -> Result<()> {
    let advice = format!("install {tools}, or choose other peers with --peers");
    match command.stdout(std::io::stderr()).status() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            bail!("cannot build {what}: `{}` is not in PATH; {advice}", command.get_program().display())
        }
        status => ensure!(status?.success(), "the build of {what} failed; it needs {tools}"),
    }
    Ok(())
}

/// A running peer that answers each line with a line. It ends when its requests do.
pub struct Server {
    process: Child,
    answers: Lines<BufReader<ChildStdout>>,
}

impl Server {
    /// Returns the peer, and the line that it prints when it is ready.
    pub fn start(program: &str, arguments: &[String]) -> Result<(Self, String)> {
        let mut command = Command::new(path(program));
        let mut process = command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::new(process.stdout.take().context("no pipe")?).lines();
        let mut server = Self { process, answers };
        let first = server.answer()?;
        Ok((server, first))
    }

    /// Sends one line, and waits for the answer.
    pub fn ask(&mut self, request: impl std::fmt::Display) -> Result<String> {
        writeln!(self.process.stdin.as_ref().context("no pipe")?, "{request}")?;
        self.answer()
    }

    fn answer(&mut self) -> Result<String> {
        Ok(self.answers.next().context("a peer has stopped")??)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // Waiting closes the requests first.
        let _ = self.process.wait();
    }
}
