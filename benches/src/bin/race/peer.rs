//! Builds the peers' programs, and talks to one of them.

use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use race_wire::{Group, Job, Lap, Library, name_of};

const BENCHES: &str = env!("CARGO_MANIFEST_DIR");

/// A folder of their own, so that their compiler flags never make cargo rebuild msm.
fn build_folder() -> PathBuf {
    Path::new(BENCHES).join("target/contestants")
}

fn program(library: Library) -> PathBuf {
    build_folder().join(if library == Library::Gnark { "gnark" } else { "peers/race-peers" })
}

/// Brings the programs of `libraries` up to date.
pub fn build(libraries: &[Library]) -> Result<()> {
    if libraries.contains(&Library::Gnark) {
        let mut go = Command::new("go");
        go.current_dir(BENCHES).args(["build", "-C", "gnark", "-buildvcs=false", "-o"]);
        go.arg(program(Library::Gnark));
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            go.env("GOAMD64", "v3");
        }
        run_build(go, "gnark-crypto", "Go (https://go.dev/dl)")?;
    }
    if libraries.iter().any(|&library| library != Library::Gnark) {
        let mut cargo = Command::new("cargo");
        cargo.current_dir(BENCHES).env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-cpu=native");
        cargo.args(["build", "--package", "race-peers", "--profile", "peers", "--target-dir"]);
        cargo.arg(build_folder());
        run_build(cargo, "the Rust peers", "cargo, CMake and a C++ compiler")?;
    }
    Ok(())
}

fn run_build(mut command: Command, what: &str, tools: &str) -> Result<()> {
    let advice = format!("install {tools}, or choose other peers with --peers");
    match command.stdout(std::io::stderr()).status() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            bail!(
                "cannot build {what}: `{}` is not in PATH; {advice}",
                command.get_program().display()
            )
        }
        status => ensure!(status?.success(), "the build of {what} failed; it needs {tools}"),
    }
    Ok(())
}

/// A running peer that holds one input.
pub struct Peer {
    process: Child,
    requests: ChildStdin,
    answers: BufReader<ChildStdout>,
    point_bytes: usize,
}

impl Peer {
    /// Starts a peer, and returns it with the names of its entry points once it has loaded `job`.
    pub fn start(
        library: Library,
        group: Group,
        threads: usize,
        job: &Job,
    ) -> Result<(Self, Vec<String>)> {
        let mut process = Command::new(program(library))
            .args([name_of(library), name_of(group), threads.to_string()])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let requests = process.stdin.take().expect("it is piped");
        let answers = BufReader::new(process.stdout.take().expect("it is piped"));
        let mut peer = Self { process, requests, answers, point_bytes: job.point_bytes };
        job.write(&mut peer.requests)?;
        let names = (&mut peer.answers).lines().next().context("it ended while loading")??;
        Ok((peer, names.split('\t').map(str::to_owned).collect()))
    }

    pub fn lap(&mut self, entry: usize, calls: usize) -> Result<Lap> {
        writeln!(self.requests, "{entry} {calls}")?;
        Lap::read(&mut self.answers, calls * self.point_bytes)
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // An error means that the process is gone already.
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
