//! What the engine needs from a group.

/// The sizes and costs of a [`Kernel`]. Sizes are in 64-bit words, and costs in nanoseconds on no CPU in particular.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// How many additions run side by side.
    pub lanes: usize,
    /// The size of a point of the table, which is even. If it is also that of a sum, the two have one form.
    pub table_words: usize,
    /// The size of a sum, which is even.
    pub sum_words: usize,
    /// The size of a canonical affine point: `x` and `y`, with zeros for infinity.
    pub affine_words: usize,
    /// The size of an exported sum. Where sums have the table's form, it is a canonical affine point.
    pub result_words: usize,
    /// The size of a canonical Jacobian point: `X`, `Y` and `Z`, with `Z = 0` for infinity.
    pub jacobian_words: usize,
    /// The working memory for each addition of a batch.
    pub work_words: usize,
    /// The cost of a field product in one lane.
    pub product_cost: f32,
    /// The cost of adding a point of the table.
    pub addition_cost: f32,
    /// The cost of adding a sum.
    pub merge_cost: f32,
    /// The cost of a batch beyond its additions.
    pub batch_cost: f32,
}

/// Items that start `stride` words apart.
#[derive(Clone, Copy, Debug)]
pub struct Strided<T> {
    /// The memory, which starts with the first item.
    pub words: T,
    /// The distance between items.
    pub stride: usize,
}

impl Strided<&[u64]> {
    /// The items without their first `words` words.
    pub fn skip(self, words: usize) -> Self {
        Self { words: self.words.get(words..).unwrap_or_default(), stride: self.stride }
    }
}

impl Strided<&mut [u64]> {
    /// The items without their first `words` words.
    pub fn skip(&mut self, words: usize) -> Strided<&mut [u64]> {
        Strided { words: self.words.get_mut(words..).unwrap_or_default(), stride: self.stride }
    }
}

/// Set in a source position to take the negative of that point. Positions are even, so the bit is free.
pub const NEGATE: u32 = 1;

/// Pairs of positions of stored points. There is a whole number of vectors: repeat the last pair to fill one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moves<'a> {
    /// Where each result goes.
    pub targets: &'a [u32],
    /// Where each point comes from, with [`NEGATE`].
    pub sources: &'a [u32],
}

/// Work that shares one inversion. In each array, the first list reads from the sums and the second from the table.
///
/// The copies happen first. No two additions have the same target, and no target is another addition's source.
#[derive(Clone, Copy, Debug, Default)]
pub struct Batch<'a> {
    /// `target = source`.
    pub copies: [Moves<'a>; 2],
    /// `target += source`.
    pub additions: [Moves<'a>; 2],
}

/// A group on one back end. A sum of zero words is the identity, and any two points may meet.
///
/// Canonical forms are the same on every back end. Methods panic on positions outside their slices.
pub trait Kernel: Send + Sync {
    /// The sizes and costs.
    fn shape(&self) -> Shape;

    /// Stores `count` canonical affine points, and the image of each under the curve's endomorphism `image_offset`
    /// words further on.
    fn import(&self, count: usize, points: Strided<&[u64]>, table: Strided<&mut [u64]>, image_offset: Option<usize>);

    /// Writes `count` sums in canonical form.
    fn export(&self, count: usize, sums: Strided<&[u64]>, results: Strided<&mut [u64]>);

    /// Runs a batch. `work` is aligned to 64 bytes and has [`Shape::work_words`] for each addition.
    /// The points of the `upcoming` batch are only prefetched.
    fn run(&self, batch: &Batch<'_>, upcoming: &Batch<'_>, sums: &mut [u64], table: &[u64], work: &mut [u64]);

    /// For each of `count` jobs, writes `Σ 2^positions[i]·P[i]` as a canonical Jacobian point. `points` holds the
    /// exported `P` of one job after another, and `positions` never descends.
    fn combine(&self, count: usize, positions: &[u16], points: Strided<&[u64]>, results: Strided<&mut [u64]>);
}

/// The form of a kernel's sums.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coordinates {
    /// Affine, with one inversion for each batch.
    Affine,
    /// Extended Jacobian.
    Xyzz,
    /// Extended twisted Edwards with `a = −1`, which serve only the subgroup.
    Edwards,
}

/// The little arithmetic that a group's results need, on packed canonical points.
pub trait Results: Send + Sync {
    /// Adds the Jacobian point `other` to `total`.
    fn add(&self, total: &mut [u64], other: &[u64]);

    /// Writes the affine form of each Jacobian point, with one inversion.
    fn normalize(&self, points: Strided<&[u64]>, out: Strided<&mut [u64]>, count: usize);
}

/// The steps of [`Kernel::combine`]: the index of the point to add, and the doublings after it.
#[inline(always)]
pub(crate) fn horner(positions: &[u16]) -> impl Iterator<Item = (usize, u16)> {
    let below = |index: usize| index.checked_sub(1).map_or(0, |below| positions[below]);
    (0..positions.len()).rev().map(move |index| (index, positions[index] - below(index)))
}
