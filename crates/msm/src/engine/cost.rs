//! The cost model: what each way to cut the scalars into windows would take, in the kernel's nanoseconds.

use msm_curves::Shape;

use super::digits::Window;
use super::scalars::Lengths;
use crate::Method;

/// Field products in a batch-affine addition, with its share of the other work.
const ADDITION_PRODUCTS: f32 = 6.7;
/// Field products in an XYZZ addition.
const COMBINE_PRODUCTS: f32 = 12.0;
/// The cost of a digit on its way through the scheduler.
const ENTRY_COST: f32 = 1.5;
/// The cost of a byte of buckets, which has to be mapped and cleared.
const BYTE_COST: f32 = 0.12;
/// Buckets of a window beyond this size miss the second-level cache.
const CACHE_BYTES: f32 = 1e6;
/// What such a miss adds for each byte of a point.
const MISS_COST: f32 = 0.02;

/// The work of one run.
#[derive(Clone, Copy)]
pub(super) struct Load<'a> {
    pub(super) shape: &'a Shape,
    /// The cost of a product where the results are combined.
    pub(super) combine_product_cost: f32,
    pub(super) lengths: &'a Lengths,
    pub(super) jobs: usize,
}

/// The cost of a window, split by how it is shared among threads.
#[derive(Clone, Copy)]
pub(super) struct WindowCost {
    /// Divides among the tiles that share the window.
    pub(super) shared: f32,
    /// Is paid by each of them.
    pub(super) repeated: f32,
}

impl Load<'_> {
    pub(super) fn addition(&self) -> f32 {
        ADDITION_PRODUCTS * self.shape.product_cost + ENTRY_COST
    }

    fn point_bytes(&self) -> f32 {
        (8 * self.shape.stored_words) as f32
    }

    pub(super) fn window(&self, method: Method, window: Window) -> WindowCost {
        let (jobs, terms) = (self.jobs as f32, self.lengths.reaching(window.start));
        // One digit in 2^width is zero.
        let points = terms * (1.0 - 0.5 / window.magnitudes() as f32);
        let combine = jobs * COMBINE_PRODUCTS * self.combine_product_cost;
        match method {
            Method::Buckets => {
                let buckets = jobs * window.magnitudes() as f32;
                let bytes = buckets * self.point_bytes();
                let miss = MISS_COST * self.point_bytes() * bytes / (bytes + CACHE_BYTES);
                // The share of buckets with a point is 1 − e^−x. Each saves an addition and then costs two.
                let x = points / buckets;
                let filled = buckets * (1.0 - 1.0 / (1.0 + x * (1.0 + x * (0.5 + x / 6.0))));
                WindowCost {
                    shared: points * (self.addition() + miss) + (terms - points) * ENTRY_COST,
                    repeated: filled * 1.3 * self.addition()
                        + bytes * BYTE_COST
                        + window.width as f32 * combine * x.min(1.0),
                }
            }
            // All points of a window meet, so half of them are copied to a spare first.
            Method::Straus => WindowCost { shared: points * 1.15 * self.addition(), repeated: combine },
        }
    }

    /// The time on one thread, to within a half, with no search for windows.
    pub(super) fn rough_total(&self) -> f32 {
        let width = (self.lengths.reaching(0) as usize).max(64).ilog2() as usize - 3;
        (0..self.lengths.bound).step_by(width).map(|bit| self.lengths.reaching(bit)).sum::<f32>() * self.addition()
    }

    /// The cost of Straus's tables for windows of `width` bits.
    pub(super) fn multiples(&self, width: usize) -> f32 {
        let multiples = self.lengths.reaching(0) * ((1 << (width - 1)) - 1) as f32;
        multiples * (1.2 * self.addition() + self.point_bytes() * BYTE_COST) + (width - 1) as f32 * self.last_batch()
    }

    /// The cost of the nearly empty batches that finish the trees of a tile.
    pub(super) fn drains(&self, method: Method, width: usize) -> f32 {
        let depth = (self.lengths.reaching(0) as usize / self.jobs).max(1).next_power_of_two().ilog2().min(10) as usize;
        let batches = match method {
            Method::Buckets => depth.saturating_sub(width - 1) + 2 + width * 3 / 2,
            Method::Straus => depth,
        };
        batches as f32 * self.last_batch()
    }

    /// An inversion, and the idle half of a vector.
    fn last_batch(&self) -> f32 {
        self.shape.batch_cost + (self.shape.lanes / 2) as f32 * self.addition()
    }
}
