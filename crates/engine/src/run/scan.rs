//! One pass over an input, in blocks and threads, that stops at the first fault.

use alloc::vec::Vec;
use core::ops::Range;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use msm_host::threads;

use super::feed::Report;
use crate::error::Error;
use crate::options::Settings;

/// A pass over `count` items.
#[derive(Clone, Copy)]
pub(crate) struct Scan {
    pub(crate) count: usize,
    /// About the nanoseconds of an item.
    pub(crate) cost: f32,
    /// The memory that a thread needs for each item of its block.
    pub(crate) item_bytes: usize,
    pub(crate) longest_block: usize,
}

impl Scan {
    /// A block is a whole number of vectors on every back end.
    const VECTOR: usize = 16;

    /// Runs `task` on each block, with its equal share of `out` and a buffer that lasts from block to block.
    /// Returns the error of the first block that has one.
    pub(crate) fn run<T: Send>(
        self,
        settings: Settings,
        out: &mut [T],
        task: impl Fn(Range<usize>, &mut [T], &mut Vec<u64>) -> Result<(), Error> + Sync,
        report: Report<'_>,
    ) -> Result<(), Error> {
        let (count, threads) = (self.count, settings.threads_for(self.count as f32 * self.cost));
        let vectors = (settings.bytes_for(threads) / 2 / (Self::VECTOR * self.item_bytes.max(16))).max(1);
        let threads = threads.min(vectors);
        let block = Self::VECTOR * (count / (8 * threads)).div_ceil(Self::VECTOR).clamp(1, vectors / threads);
        let block = block.min(self.longest_block);

        let mut shares = out.chunks_mut((out.len() / count.max(1) * block).max(1));
        let first_bad = AtomicUsize::new(count);
        let blocks = (0..count).step_by(block).take_while(|&start| start < first_bad.load(Relaxed));
        let blocks = blocks.map(|start| (start, shares.next().unwrap_or_default()));
        let mut workers = alloc::vec![(Vec::new(), None); threads];
        threads::share_with_progress(
            &mut workers,
            blocks,
            |(buffer, failure), (start, share)| {
                if let Err(error) = task(start..count.min(start.saturating_add(block)), share, buffer) {
                    first_bad.fetch_min(start, Relaxed);
                    failure.get_or_insert((start, error));
                }
            },
            |blocks| if blocks.saturating_mul(block) < count { report(blocks * block) } else { Ok(()) },
        )?;
        let first = workers.into_iter().filter_map(|(_, failure)| failure).min_by_key(|&(start, _)| start);
        first.map_or_else(|| report(count), |(_, error)| Err(error))
    }
}
