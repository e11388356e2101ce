//! Talks to a peer's program, as `fft_peer` describes.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use fft_peer::Field;
use msm_benches::contestants::{build_go, build_rust, path};
use race_wire::name_of;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Library {
    Gnark,
    Arkworks,
}

impl Library {
    pub fn build(self) -> Result<()> {
        match self {
            Self::Gnark => build_go("gnark/fft", self.program()),
            Self::Arkworks => build_rust("fft-peer", "cargo"),
        }
    }

    fn program(self) -> &'static str {
        match self {
            Self::Gnark => "gnark-fft",
            Self::Arkworks => "peers/fft-peer",
        }
    }
}

/// A running peer that holds one input. It ends when its requests do.
pub struct Peer {
    process: Child,
    answers: Lines<BufReader<ChildStdout>>,
}

impl Peer {
    /// Returns the peer, and the digest of its result.
    pub fn start(library: Library, field: Field, size: usize, threads: usize) -> Result<(Self, String)> {
        let mut command = Command::new(path(library.program()));
        command.args([name_of(field), size.to_string(), threads.to_string()]);
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::new(process.stdout.take().context("no pipe")?).lines();
        let mut peer = Self { process, answers };
        let digest = peer.answer()?;
        Ok((peer, digest))
    }

    pub fn lap(&mut self, count: u32) -> Result<Duration> {
        writeln!(self.process.stdin.as_ref().context("no pipe")?, "{count}")?;
        Ok(Duration::from_nanos(self.answer()?.parse()?))
    }

    fn answer(&mut self) -> Result<String> {
        Ok(self.answers.next().context("a peer has stopped")??)
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // Waiting closes the requests first.
        let _ = self.process.wait();
    }
}
