//! Sums of multiples by constants, which is all that an FFT computes.

use crate::lanes::Lanes;

/// A prime field's arithmetic for linear maps.
///
/// A linear map commutes with a factor on all its input. So [`read`](Self::read) and [`write`](Self::write) only cut
/// words into limbs and join them again, where [`import`](Lanes::import) and [`export`](Lanes::export) also multiply.
/// The constants of the map must be imported.
///
/// # Bounds
///
/// A *term* is a reduced vector, or the result of [`scale`](Self::scale) or [`weigh`](Self::weigh). A *sum* adds and
/// subtracts at most [`SUM_TERMS`] terms. A sum and one more term make a lazy vector. Debug builds assert the bounds.
pub trait Linear: Lanes {
    /// The vectors that [`prepare`](Self::prepare) fills.
    const FACTOR_VECTORS: usize;

    /// Reads canonical elements, times a constant of the back end. The result counts as [`READ_TERMS`] terms.
    fn read(&self, words: &[u64], at: &[u32]) -> Self::Vector;
    /// Writes a sum and at most one more term as canonical elements, divided by that constant.
    fn write(&self, a: &Self::Vector, words: &mut [u64], at: &[u32]);

    /// Makes factors of the lanes of a reduced vector. That takes about as long as a product.
    fn prepare(&self, factors: &mut [Self::Vector], a: &Self::Vector);
    /// Multiplies each lane of a sum by the factor in `lane`, or without one, by the factor in its own lane.
    fn scale(&self, a: &mut Self::Vector, factors: &[Self::Vector], lane: Option<usize>);
    /// Makes `a + c·b` and `a − c·b` of the sums `a` and `b`, where `c` is the factor in `lane`. `c·b` is one term.
    fn scaled_butterfly(&self, a: &mut Self::Vector, b: &mut Self::Vector, factors: &[Self::Vector], lane: usize);
    /// Multiplies a lazy vector by a term.
    fn weigh(&self, a: &mut Self::Vector, term: &Self::Vector);
}

/// The most terms in a sum of [`Linear`].
pub const SUM_TERMS: usize = 4;

/// The terms that a result of [`Linear::read`] counts as.
pub const READ_TERMS: usize = 2;
