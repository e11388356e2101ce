//! Builds the peers' programs, and talks to one of them.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result};
use msm_benches::contestants;
use race_wire::{Group, Job, Lap, Library, name_of};

fn program(library: Library) -> PathBuf {
    contestants::path(if library == Library::Gnark { "gnark" } else { "peers/race-peers" })
}

/// Brings the programs of `libraries` up to date.
pub fn build(libraries: &[Library]) -> Result<()> {
    if libraries.contains(&Library::Gnark) {
        contestants::build_go("gnark", "gnark")?;
    }
    if libraries.iter().any(|&library| library != Library::Gnark) {
        contestants::build_rust("race-peers", "cargo, CMake and a C++ compiler")?;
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
    pub fn start(library: Library, group: Group, threads: usize, job: &Job) -> Result<(Self, Vec<String>)> {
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
