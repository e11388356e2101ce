//! The cost model: what each way to cut the scalars into windows would take, in the kernel's nanoseconds.

use msm_curves::kernel::Shape;
use msm_curves::scalars::ScalarForm;

use super::layout::Layout;
use super::lengths::Lengths;
use crate::stages::digits::Window;
use crate::stages::recipe::Digits;

/// Field products in a Jacobian addition.
const COMBINE_PRODUCTS: f32 = 12.0;
/// Field products that putting a term into the table is worth.
const IMPORT_PRODUCTS: f32 = 3.0;
/// The cost of a digit on its way through the scheduler.
const ENTRY_COST: f32 = 1.5;
/// The cost of copying a point, in additions.
const COPY_SHARE: f32 = 0.15;
/// The cost of a byte of buckets, which has to be mapped and cleared.
const BYTE_COST: f32 = 0.12;
/// Buckets of a window beyond this size miss the second-level cache.
const CACHE_BYTES: f32 = 1e6;
/// What such a miss adds for each byte of a point.
const MISS_COST: f32 = 0.02;
/// Buckets of a window beyond this size come from main memory, and miss the address translation cache too.
const FAR_BYTES: f32 = 2e7;
/// What that adds for each byte of a point.
const FAR_COST: f32 = 0.12;
/// What reading a stored table in order adds for each byte.
const STREAM_COST: f32 = 0.01;

/// The work of one run.
#[derive(Clone, Copy)]
pub(crate) struct Load<'a> {
    pub(crate) shape: &'a Shape,
    pub(crate) form: ScalarForm,
    /// The cost of a product where the results are combined.
    pub(crate) combine_product_cost: f32,
    /// With a layout, each copy has terms of its own.
    pub(crate) lengths: &'a Lengths,
    pub(crate) jobs: usize,
    pub(crate) layout: Option<Layout>,
}

/// The cost of a window, split by how it is shared among threads.
#[derive(Clone, Copy)]
pub(crate) struct WindowCost {
    /// Adding the points to the buckets.
    pub(crate) filling: f32,
    /// Reducing the buckets and combining the results.
    pub(crate) finishing: f32,
    /// What each further thread that works on the window adds, with buckets of its own.
    pub(crate) sharing: f32,
}

/// What decides whether a thread joins the work on a tile.
#[derive(Clone, Copy)]
pub(crate) struct TileCost {
    /// The cost of one block, with one copy of its points.
    pub(crate) block: f32,
    /// The work that repays a further set of buckets.
    pub(crate) set: f32,
}

impl TileCost {
    pub(crate) fn new(block: f32, buckets: usize, shape: &Shape) -> Self {
        // The new set's memory, and a copy of each bucket of the old one.
        let each = (8 * shape.sum_words) as f32 * BYTE_COST + COPY_SHARE * shape.addition_cost;
        Self { block, set: 20.0 * shape.batch_cost + 2.0 * buckets as f32 * each }
    }
}

/// The memory that is worth mapping to save a little of work of this cost.
pub(crate) fn cheap_bytes(cost: f32) -> usize {
    (cost / 200.0 / BYTE_COST) as usize
}

/// The time of `threads` threads over windows of these costs, each with how many there are of it.
pub(crate) fn time(costs: impl Iterator<Item = (WindowCost, usize)>, threads: usize) -> f32 {
    let (mut alone, mut sharing, mut windows) = (0.0, 0.0, 0);
    for (cost, count) in costs {
        alone += (cost.filling + cost.finishing) * count as f32;
        (sharing, windows) = (sharing + cost.sharing * count as f32, windows + count);
    }
    // Equal shares of the work end inside this many windows.
    let shared = (1..threads).filter(|cut| cut * windows % threads != 0).count();
    (alone + sharing / windows as f32 * shared as f32) / threads as f32
}

/// What it adds to pick one point of `point_bytes` at random from `bytes`.
fn miss(point_bytes: f32, bytes: f32) -> f32 {
    point_bytes * bytes * (MISS_COST / (bytes + CACHE_BYTES) + FAR_COST / (bytes + FAR_BYTES))
}

impl Load<'_> {
    fn addition(&self) -> f32 {
        self.shape.addition_cost + ENTRY_COST
    }

    /// Whether a method without buckets has a chance. Planning it takes time too.
    pub(crate) fn is_small(&self) -> bool {
        self.lengths.reaching(0) <= (1024 * self.jobs) as f32
    }

    pub(crate) fn window(&self, digits: &dyn Digits, window: Window) -> WindowCost {
        let (jobs, terms) = (self.jobs as f32, self.lengths.reaching(window.start));
        let [sum_bytes, slot_bytes] = [self.shape.sum_words, self.shape.table_words].map(|words| (8 * words) as f32);
        // One digit in 2^width is zero.
        let points = terms * (1.0 - 0.5 / window.magnitudes() as f32);
        let combine = jobs * COMBINE_PRODUCTS * self.combine_product_cost;
        let multiples = self.layout.filter(|layout| layout.multiples() > 1);
        let addition = self.addition() + multiples.map_or(0.0, |layout| miss(slot_bytes, 8.0 * layout.words() as f32));
        let Some(own) = digits.buckets(window, self.form.bits) else {
            // All points of a window meet, so half of them are copied to a spare first.
            return WindowCost { filling: points * 1.15 * addition, finishing: combine, sharing: combine };
        };
        let buckets = jobs * own.used;
        // The share of buckets with a point is 1 − e^−x. Each saves an addition and then costs two, but running sums
        // visit the empty ones too.
        let x = points / buckets;
        let filled = buckets * (1.0 - 1.0 / (1.0 + x * (1.0 + x * (0.5 + x / 6.0))));
        let merges = filled + if own.visits_empty { buckets } else { filled };
        let memory = buckets * sum_bytes * BYTE_COST;
        let finishing = merges * 1.15 * (self.shape.merge_cost + ENTRY_COST) - filled * self.addition()
            + memory
            + window.width as f32 * combine * x.min(1.0);
        WindowCost {
            filling: points * (addition + miss(sum_bytes, buckets * sum_bytes)) + (terms - points) * ENTRY_COST,
            finishing,
            sharing: if self.can_merge(digits) { memory + filled * COPY_SHARE * self.addition() } else { finishing },
        }
    }

    /// Whether the buckets of several threads can be added up before they are reduced.
    pub(crate) fn can_merge(&self, digits: &dyn Digits) -> bool {
        digits.reduces_in_parts() && self.jobs == 1 && self.shape.table_words == self.shape.sum_words
    }

    /// The time on one thread, to within a half, with no search for windows.
    pub(crate) fn rough_total(&self) -> f32 {
        let width = (self.lengths.reaching(0) as usize).max(64).ilog2() as usize - 3;
        (0..self.lengths.bound()).step_by(width).map(|bit| self.lengths.reaching(bit)).sum::<f32>() * self.addition()
    }

    /// The cost of bringing the terms' points into the cache, in the kernel's form.
    pub(crate) fn points(&self) -> f32 {
        let slot_cost = STREAM_COST * (8 * self.shape.table_words) as f32;
        self.lengths.reaching(0)
            * if self.layout.is_some() { slot_cost } else { IMPORT_PRODUCTS * self.shape.product_cost }
    }

    /// The cost of the multiples for windows of `width` bits, unless they are stored.
    pub(crate) fn multiples(&self, digits: &dyn Digits, width: usize) -> f32 {
        let count = if self.layout.is_some() { 1 } else { digits.multiples(width) };
        let each = 1.2 * self.addition() + (8 * self.shape.table_words) as f32 * BYTE_COST;
        self.lengths.reaching(0) * (count - 1) as f32 * each + count.ilog2() as f32 * self.last_batch()
    }

    /// The cost of the nearly empty batches that finish the trees of a tile.
    pub(crate) fn drains(&self, digits: &dyn Digits, width: usize) -> f32 {
        let depth = (self.lengths.reaching(0) as usize / self.jobs).max(1).next_power_of_two().ilog2().min(10) as usize;
        let batches = if digits.has_buckets() { depth.saturating_sub(width - 1) + 2 + width * 3 / 2 } else { depth };
        batches as f32 * self.last_batch()
    }

    /// An inversion, and the idle half of a vector.
    fn last_batch(&self) -> f32 {
        self.shape.batch_cost + (self.shape.lanes / 2) as f32 * self.addition()
    }
}
