//! Parts of the engine on their own, so that the papers' claims about them can be checked.

use alloc::vec;
use alloc::vec::Vec;

use msm_curves::kernel::Kernel;

use super::cyclone::{Cyclone, QueueCounts};
use super::luo_gong::BucketSet;
use crate::stages::schedule::{Capacity, Entry, Scheduler};

/// Luo and Gong's bucket set for the radix `2^width` and scalars whose top digit is at most `top`.
pub fn bucket_weights(width: usize, top: usize) -> Vec<u32> {
    let mut memory = vec![0; BucketSet::words(width)];
    BucketSet::build(&mut memory, width, top);
    BucketSet::new(&memory, width).weights.to_vec()
}

/// Schedules one point for each of `digits` into `buckets` buckets, in batches of `batch` additions, by one of
/// CycloneMSM's two schedulers.
/// The table is empty, so `kernel` must do no arithmetic.
pub fn count_conflicts(
    kernel: &dyn Kernel,
    is_greedy: bool,
    [buckets, batch]: [usize; 2],
    mut digits: impl ExactSizeIterator<Item = u32>,
) -> QueueCounts {
    let (capacity, mut room) = (Capacity { keys: buckets, batch }, vec![Entry::new(0, 0); digits.len() / 16]);
    let mut memory = vec![0; capacity.words(&kernel.shape())];
    let scheduler = &mut Scheduler::new(&mut &mut memory[..], capacity, kernel);
    Cyclone { is_greedy }.add_and_count(scheduler, &mut room, &[], &mut |take| {
        digits.by_ref().for_each(|key| take(&[Entry::new(key, 0)]))
    })
}
