//! One pass over the input, in blocks and threads.

use alloc::vec::Vec;
use core::ops::Range;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::Error;
use crate::engine::threads;

/// How a pass is shared out.
#[derive(Clone, Copy)]
pub(super) struct Scan {
    count: usize,
    threads: usize,
    block: usize,
}

impl Scan {
    /// A block is a whole number of vectors on every back end.
    const VECTOR: usize = 16;

    /// A pass over `count` items, in which a thread is worth waking for `per_thread` of them.
    pub(super) fn new(count: usize, per_thread: usize, longest_block: usize, limit: Option<usize>) -> Self {
        let threads = match count / per_thread {
            0 | 1 => 1,
            useful => threads::available(limit).min(useful),
        };
        let block = (count / (8 * threads)).next_multiple_of(Self::VECTOR).clamp(Self::VECTOR, longest_block);
        Self { count, threads, block }
    }

    /// Runs `task` on each block, with its equal share of `out` and a buffer that lasts from block to block.
    /// Returns the error of the first block that has one.
    pub(super) fn run<T: Send>(
        self,
        out: &mut [T],
        task: impl Fn(Range<usize>, &mut [T], &mut Vec<u64>) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let Self { count, threads, block } = self;
        let (mut shares, first_bad) =
            (out.chunks_mut((out.len() / count.max(1) * block).max(1)), AtomicUsize::new(count));
        let blocks = (0..count).step_by(block).take_while(|&start| start < first_bad.load(Relaxed));
        let blocks = blocks.map(|start| (start, shares.next().unwrap_or_default()));
        let mut workers = alloc::vec![(Vec::new(), None); threads];
        threads::each_then_share(
            &mut workers,
            |_| (),
            blocks,
            |(buffer, failure), (start, share)| {
                if let Err(error) = task(start..count.min(start.saturating_add(block)), share, buffer) {
                    first_bad.fetch_min(start, Relaxed);
                    failure.get_or_insert((start, error));
                }
            },
        );
        let first = workers.into_iter().filter_map(|(_, failure)| failure).min_by_key(|&(start, _)| start);
        first.map_or(Ok(()), |(_, error)| Err(error))
    }
}

/// `count` copies of `value`, with an error in place of an abort if memory runs out.
pub(super) fn filled<T: Clone>(count: usize, value: T) -> Result<Vec<T>, crate::Error> {
    let mut all = Vec::new();
    all.try_reserve_exact(count)
        .map_err(|_| crate::Error::OutOfMemory { bytes: count.saturating_mul(size_of::<T>()) })?;
    all.resize(count, value);
    Ok(all)
}
