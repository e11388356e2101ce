//! How many threads take pieces of what length.

use msm_curves::kernel::{Kernel, Shape};

use crate::error::Error;
use crate::plan::planner::Planner;

/// A piece is not shortened below this to make room for more threads.
const SHORTEST_SHARED_PIECE: usize = 64;
/// What a thread allocates beside its planned memory.
const SPARE_BYTES: usize = 2048;

/// A job of `count` items.
pub(super) struct Demand<'a> {
    pub(super) count: usize,
    /// About the additions of an item.
    pub(super) additions: usize,
    /// A longer piece would gain less by sharing inversions than it loses in the cache.
    pub(super) longest_piece: usize,
    /// The memory that all threads share, and that of each for a piece of so many items.
    pub(super) shared_words: usize,
    pub(super) worker_words: &'a dyn Fn(&Shape, usize) -> usize,
}

#[derive(Clone, Copy)]
pub(super) struct Crew<'a> {
    pub(super) kernel: &'a dyn Kernel,
    pub(super) threads: usize,
    /// The most items in a piece, which is a power of two.
    pub(super) room: usize,
    /// The length that gives each thread as many pieces.
    pub(super) piece: usize,
    pub(super) words: usize,
}

/// The kernel that is faster on batches of so many additions.
pub(super) fn kernel_for<'a>(planner: &Planner<'a>, additions: usize) -> &'a dyn Kernel {
    let cost = |shape: Shape| shape.batch_cost + additions.next_multiple_of(shape.lanes) as f32 * shape.addition_cost;
    if cost(planner.wide.shape()) < cost(planner.narrow.shape()) { planner.wide } else { planner.narrow }
}

impl<'a> Crew<'a> {
    pub(super) fn new(planner: &Planner<'_>, kernel: &'a dyn Kernel, demand: &Demand<'_>) -> Result<Self, Error> {
        let (count, shape) = (demand.count.max(1), kernel.shape());
        let cost = count as f32 * demand.additions as f32 * shape.addition_cost;
        let mut threads = planner.settings.threads_for(cost).min(count.div_ceil(2 * shape.lanes));
        let limit = planner.settings.bytes_for(threads);
        let mut room = count.div_ceil(threads).min(demand.longest_piece).next_power_of_two();
        loop {
            let words = demand.shared_words + threads * (demand.worker_words)(&shape, room);
            let needed = 8 * words + planner.overhead.bytes(threads) + (threads + 1) * SPARE_BYTES;
            match (threads, room) {
                _ if needed <= limit => {
                    let pieces = count.div_ceil(room).next_multiple_of(threads);
                    return Ok(Self { kernel, threads, room, piece: count.div_ceil(pieces), words });
                }
                (2.., ..=SHORTEST_SHARED_PIECE) => threads /= 2,
                (_, 2..) => room /= 2,
                _ => return Err(Error::MemoryLimit { limit, needed }),
            }
        }
    }
}
