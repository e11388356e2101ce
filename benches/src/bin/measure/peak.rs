//! The most memory that the process has held. The allocator would not know, since msm maps large memory itself.

use anyhow::{Context, Result};
use procfs::process::{ClearRefs, Process};

/// The resident kibibytes when the measurement began.
pub struct Peak(u64);

impl Peak {
    pub fn start() -> Result<Self> {
        Process::myself()?.clear_refs(ClearRefs::PeakRSS)?;
        high_water_mark().map(Self)
    }

    /// How far the process has grown at most.
    pub fn megabytes(&self) -> Result<f64> {
        Ok(high_water_mark()?.saturating_sub(self.0) as f64 * 1024.0 / 1e6)
    }
}

fn high_water_mark() -> Result<u64> {
    Process::myself()?.status()?.vmhwm.context("the system does not tell the peak of resident memory")
}
