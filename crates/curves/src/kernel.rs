//! What the engine needs from a group.

/// The sizes and costs of a [`Kernel`]. Sizes are in 64-bit words, and costs in nanoseconds on no CPU in particular.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// How many additions run side by side.
    pub lanes: usize,
    /// The size of a stored point, which is even.
    pub stored_words: usize,
    /// The size of a canonical affine point: `x` and `y`, or all zeros for infinity.
    pub affine_words: usize,
    /// The size of a canonical Jacobian point: `X`, `Y` and `Z`, with `Z = 0` for infinity.
    pub jacobian_words: usize,
    /// The working memory for each addition of a batch.
    pub work_words: usize,
    /// The cost of a field product in one lane.
    pub product_cost: f32,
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
/// The copies happen first. No two additions have the same target, and no target is also a source.
#[derive(Clone, Copy, Debug, Default)]
pub struct Batch<'a> {
    /// `target = source`.
    pub copies: [Moves<'a>; 2],
    /// `target += source`.
    pub additions: [Moves<'a>; 2],
}

/// A group of odd order on one back end. Zero words are the identity in every form, and any two points may meet.
///
/// Canonical forms are the same on every back end. Methods panic on positions outside their slices.
pub trait Kernel: Send + Sync {
    /// The sizes and costs.
    fn shape(&self) -> Shape;

    /// Stores `count` canonical affine points, and the image of each under the curve's endomorphism `image_offset`
    /// words further on.
    fn import(&self, count: usize, points: Strided<&[u64]>, table: Strided<&mut [u64]>, image_offset: Option<usize>);

    /// Writes `count` stored points as canonical affine ones.
    fn export(&self, count: usize, sums: Strided<&[u64]>, points: Strided<&mut [u64]>);

    /// Runs a batch. `work` is aligned to 64 bytes and has [`Shape::work_words`] for each addition.
    /// The points of the `upcoming` batch are only prefetched.
    fn run(&self, batch: &Batch<'_>, upcoming: &Batch<'_>, sums: &mut [u64], table: &[u64], work: &mut [u64]);

    /// For each of `count` jobs, writes `Σ 2^positions[i]·P[i]` as a canonical Jacobian point. `points` holds the
    /// canonical affine `P` of one job after another, and `positions` ascends.
    fn combine(&self, count: usize, positions: &[u16], points: Strided<&[u64]>, results: Strided<&mut [u64]>);
}
