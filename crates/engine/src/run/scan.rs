//! One pass over an input, in blocks and threads, that stops at the first fault.

use alloc::vec::Vec;
use core::ops::Range;

use msm_curves::is_zero;
use msm_curves::validate::{BlockMask, Fault, Validator};

use super::feed::Report;
use crate::error::Error;
use crate::group::Group;
use crate::options::Settings;
use crate::output::in_pieces;

/// Writes the canonical points of a range of at most 128, and checks that they are on the curve. If the flag is set, it
/// does all the checks that are wanted of them. The error is that of the first bad one.
pub(crate) type ReadBlock<'a> = &'a (dyn Fn(Range<usize>, bool, &mut [u64]) -> Result<(), Error> + Sync);

/// Points that are checked as they are read.
#[derive(Clone, Copy)]
pub(crate) struct Blocks<'a> {
    pub(crate) group: &'a dyn Group,
    pub(crate) count: usize,
    /// As in [`Scan`], with all the checks.
    pub(crate) cost: f32,
    pub(crate) item_bytes: usize,
    pub(crate) read: ReadBlock<'a>,
}

/// Runs `test` on a block of packed canonical points, each of so many words.
pub(crate) fn test_block(test: &dyn Validator, points: &mut [u64], words: usize) -> Result<(), (usize, Fault)> {
    let finite = points.chunks(words).rfold(0, |mask, point| mask << 1 | BlockMask::from(!is_zero(point)));
    test.run(points, finite)
}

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

        let task = |buffer: &mut Vec<u64>, range, share: &mut [T]| task(range, share, buffer);
        in_pieces([count, block], &mut alloc::vec![Vec::new(); threads], out, task, report)
    }
}
