//! Talks to a peer's program, as `fft_peer` describes.

use std::time::Duration;

use anyhow::Result;
use fft_peer::Field;
use msm_benches::contestants::{Server, build_go, build_rust};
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

/// A running peer that holds one input.
pub struct Peer(Server);

impl Peer {
    /// Returns the peer, and the digest of its result.
    pub fn start(library: Library, field: Field, size: usize, threads: usize) -> Result<(Self, String)> {
        let arguments = [name_of(field), size.to_string(), threads.to_string()];
        Server::start(library.program(), &arguments).map(|(server, digest)| (Self(server), digest))
    }

    pub fn lap(&mut self, count: u32) -> Result<Duration> {
        Ok(Duration::from_nanos(self.0.ask(count)?.parse()?))
    }
}
