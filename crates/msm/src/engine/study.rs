//! Parts of the engine on their own, so that the papers' claims about them can be checked.

use alloc::vec;
use alloc::vec::Vec;

use msm_curves::Kernel;

use super::batch::Origin;
use super::luo_gong::BucketSet;
pub use super::queue::QueueCounts;
use super::schedule::{Capacity, Entry, Scheduler};
use crate::Method;

/// Luo and Gong's bucket set for the radix `2^width` and scalars whose top digit is at most `top`.
pub fn bucket_weights(width: usize, top: usize) -> Vec<u32> {
    let mut memory = vec![0; BucketSet::words(width)];
    BucketSet::build(&mut memory, width, top);
    BucketSet::new(&memory, width).weights.to_vec()
}

/// Schedules one point for each of `digits` into `buckets` buckets, in batches of `batch` additions.
/// The table is empty, so `kernel` must do no arithmetic.
pub fn count_conflicts(
    kernel: &dyn Kernel,
    method: Method,
    [buckets, batch]: [usize; 2],
    digits: impl ExactSizeIterator<Item = u32>,
) -> QueueCounts {
    let capacity = Capacity { keys: buckets, batch, conflicts: method.conflicts(), queue: digits.len() / 16 };
    let mut memory = vec![0; capacity.words(&kernel.shape())];
    let mut scheduler = Scheduler::new(&mut &mut memory[..], capacity, kernel);
    digits.for_each(|key| scheduler.feed(Origin::Table, &[Entry::new(key, 0)], &[]));
    scheduler.drain(&[]);
    scheduler.queue.counts
}
