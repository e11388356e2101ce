//! Affine points in lanes, and their way in and out of memory.

use bytemuck::Zeroable;
use msm_field::cpu::Cpu;
use msm_field::{Lanes, MAX_WIDTH, Mask, strided};

use super::interface::Strided;

/// The constants of a curve that its formulas need, in lanes.
pub(crate) struct Constants<F: Lanes> {
    /// `None` for zero.
    pub(crate) a: Option<F::Vector>,
    /// See [`Equation::origin`](super::Equation::origin).
    pub(crate) origin: Option<F::Vector>,
}

/// A point in each lane, with reduced coordinates.
#[derive(Clone, Copy)]
pub(crate) struct Affine<F: Lanes> {
    pub(crate) x: F::Vector,
    pub(crate) y: F::Vector,
}

impl<F: Lanes> Affine<F> {
    #[inline(always)]
    pub(crate) fn gather(field: &F, store: &[u64], at: &[u32]) -> Self {
        Self { x: field.gather(store, at), y: field.gather(&store[F::STORED_WORDS..], at) }
    }

    #[inline(always)]
    pub(crate) fn scatter(&self, field: &F, store: &mut [u64], at: &[u32]) {
        field.scatter(&self.x, store, at);
        field.scatter(&self.y, &mut store[F::STORED_WORDS..], at);
    }

    #[inline(always)]
    pub(crate) fn import(field: &F, words: &[u64], at: &[u32]) -> Self {
        Self { x: field.import(words, at), y: field.import(&words[F::CANONICAL_WORDS..], at) }
    }

    /// The lanes at infinity, and those that stand for the point `(0, 0)`.
    #[inline(always)]
    pub(crate) fn marks(&self, field: &F, origin: Option<&F::Vector>) -> [Mask; 2] {
        let flat = zeros(field, &self.y);
        if flat == 0 {
            return [0; 2];
        }
        let mut marks = [0; 2];
        for (mark, x) in marks.iter_mut().zip([&Zeroable::zeroed()].into_iter().chain(origin)) {
            *mark = flat & field.zeros(&field.sub(&self.x, x));
        }
        marks
    }

    /// [`marks`](Self::marks) for points that came from `store`, where infinity is mostly zero words.
    #[inline(always)]
    pub(crate) fn stored_marks(&self, field: &F, origin: Option<&F::Vector>, store: &[u64], at: &[u32]) -> [Mask; 2] {
        let suspects = field.maybe_zero(&self.y);
        let mut left = suspects;
        while left != 0 {
            let words = &store[at[left.trailing_zeros() as usize] as usize..][..2 * F::STORED_WORDS];
            if words.iter().fold(0, |all, word| all | word) != 0 {
                return self.marks(field, origin);
            }
            left &= left - 1;
        }
        [suspects, 0]
    }
}

/// [`Lanes::zeros`] where there are seldom any.
#[inline(always)]
pub(crate) fn zeros<F: Lanes>(field: &F, a: &F::Vector) -> Mask {
    if field.maybe_zero(a) == 0 { 0 } else { field.zeros(a) }
}

/// [`Lanes::import`] as a real call, so that its code exists once.
pub(crate) fn import<F: Lanes>(field: &F, words: &[u64], at: &[u32]) -> F::Vector {
    field.cpu().run(
        #[inline(always)]
        || field.import(words, at),
    )
}

pub(crate) fn splat<F: Lanes>(field: &F, words: &[u64]) -> F::Vector {
    import(field, words, &[0; MAX_WIDTH])
}

/// The first item and the number of items of each vector that `count` items fill.
#[inline(always)]
pub(crate) fn vectors<F: Lanes>(count: usize) -> impl DoubleEndedIterator<Item = (usize, usize)> {
    (0..count).step_by(F::WIDTH).map(move |first| (first, F::WIDTH.min(count - first)))
}

/// Writes the first `used` lanes of the coordinates as the canonical items from `first` on.
#[inline(always)]
pub(crate) fn export<F: Lanes>(
    field: &F,
    coordinates: &[F::Vector],
    out: &mut Strided<&mut [u64]>,
    first: usize,
    used: usize,
) {
    for (index, coordinate) in coordinates.iter().enumerate() {
        let words = &mut out.words[first * out.stride + index * F::CANONICAL_WORDS..];
        field.export(coordinate, words, &strided(out.stride, used)[..used]);
    }
}
