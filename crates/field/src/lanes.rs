//! The trait that every curve formula is written against.

use bytemuck::{Pod, Zeroable};

use crate::cpu::Cpu;

/// One bit for each lane, with lane 0 in the lowest.
pub type Mask = u32;

/// No back end has more lanes than this.
pub const MAX_WIDTH: usize = Mask::BITS as usize;

/// No stored element takes more words than this, unless its field has its own way to invert.
const MAX_STORED_WORDS: usize = if cfg!(target_arch = "wasm32") { 31 } else { 16 };

/// A field, with arithmetic on [`WIDTH`](Self::WIDTH) elements at once.
///
/// # Bounds
///
/// Sums are lazy, so a vector is in one of three states, each of which includes the one before.
/// Debug builds assert them.
///
/// | State | What is in it |
/// | --- | --- |
/// | *reduced* | All zero bytes, and every result that is not listed below |
/// | *operand* | The result of [`relax`](Self::relax) |
/// | *lazy* | A signed sum of at most [`LAZY_PRODUCTS`](Self::LAZY_PRODUCTS) lazy products and 8 reduced terms |
///
/// An operand counts as 4 terms, and a reduced term may take the place of a lazy product. A formula that serves every
/// field sums one lazy product at most.
///
/// # Memory
///
/// Elements lie in slices of words, and `at[lane]` is the index of an element's first word. The *stored*
/// form is the back end's own, holds a reduced value, and is all zeros for zero. The *canonical* form is the same
/// on every back end: for a prime field, the Montgomery form of [`Modulus`](crate::Modulus).
/// A method panics if `at` has too few entries or an element ends past its slice.
///
/// # Floating point
///
/// The thread must round to nearest and not trap, as all Rust code assumes. `msm_host::with_default_floats` sees to
/// that where a caller may have changed it.
///
/// # Speed
///
/// Call the methods from inside [`Cpu::run`], through nothing but `#[inline(always)]` functions and closures.
/// Elsewhere they are right, but each instruction becomes a call.
pub trait Lanes: Clone + Send + Sync + 'static {
    /// The number of elements in a vector.
    const WIDTH: usize;
    /// The mask of every lane.
    const ALL: Mask = Mask::MAX >> (MAX_WIDTH - Self::WIDTH);
    /// The length of a stored element.
    const STORED_WORDS: usize;
    /// The length of a canonical element.
    const CANONICAL_WORDS: usize;
    /// How many lazy products a lazy sum may have. The prime fields allow 8, which [`Fp2`](crate::Fp2) needs.
    const LAZY_PRODUCTS: usize = 1;
    /// About how long a product takes for each lane, in nanoseconds. Only ratios matter.
    const PRODUCT_COST: f32;
    /// About how long [`invert`](Self::invert) takes, on the same scale.
    const INVERSION_COST: f32;

    /// Proof of the CPU features that the back end needs.
    type Cpu: Cpu;
    /// `WIDTH` field elements.
    type Vector: Pod + Send + Sync;

    /// The CPU token.
    fn cpu(&self) -> Self::Cpu;

    /// 1 in every lane.
    fn one(&self) -> Self::Vector;

    /// Reads stored elements.
    fn gather(&self, store: &[u64], at: &[u32]) -> Self::Vector;
    /// Writes a reduced vector as stored elements.
    fn scatter(&self, a: &Self::Vector, store: &mut [u64], at: &[u32]);
    /// Reads canonical elements.
    fn import(&self, words: &[u64], at: &[u32]) -> Self::Vector;
    /// Writes the first `at.len()` lanes of a reduced vector as canonical elements.
    fn export(&self, a: &Self::Vector, words: &mut [u64], at: &[u32]);

    /// `a + b`, lazy.
    fn add(&self, a: &Self::Vector, b: &Self::Vector) -> Self::Vector;
    /// `a − b`, lazy.
    fn sub(&self, a: &Self::Vector, b: &Self::Vector) -> Self::Vector;
    /// `a` in the lanes of `mask`, and `b` in the others.
    fn select(&self, mask: Mask, a: &Self::Vector, b: &Self::Vector) -> Self::Vector;
    /// Makes an operand of a signed sum of two reduced terms.
    fn relax(&self, a: &Self::Vector) -> Self::Vector;
    /// Reduces a lazy vector.
    fn reduce(&self, a: &Self::Vector) -> Self::Vector;

    /// `a·b` for a reduced `a` and an operand `b`: a lazy product if `LAZY`, and otherwise reduced.
    fn mul_into<const LAZY: bool>(&self, out: &mut Self::Vector, a: &Self::Vector, b: &Self::Vector);
    /// `a²` for a reduced `a`: a lazy product if `LAZY`, and otherwise reduced.
    fn square_into<const LAZY: bool>(&self, out: &mut Self::Vector, a: &Self::Vector);
    /// `1/a` for a reduced `a`, with one inversion for all lanes. A zero lane makes every lane zero.
    fn invert(&self, a: &Self::Vector) -> Self::Vector;

    /// A quick filter on a lazy vector: it has every lane that is zero, and seldom another.
    fn maybe_zero(&self, a: &Self::Vector) -> Mask;
    /// The lanes of a lazy vector that are zero.
    fn zeros(&self, a: &Self::Vector) -> Mask;

    /// `a·b` for a reduced `a` and an operand `b`.
    #[inline(always)]
    fn mul(&self, a: &Self::Vector, b: &Self::Vector) -> Self::Vector {
        let mut out = Zeroable::zeroed();
        self.mul_into::<false>(&mut out, a, b);
        out
    }

    /// `a²` for a reduced `a`.
    #[inline(always)]
    fn square(&self, a: &Self::Vector) -> Self::Vector {
        let mut out = Zeroable::zeroed();
        self.square_into::<false>(&mut out, a);
        out
    }

    /// `[a + b, a − b]`, lazy.
    #[inline(always)]
    fn butterfly(&self, a: &Self::Vector, b: &Self::Vector) -> [Self::Vector; 2] {
        [self.add(a, b), self.sub(a, b)]
    }

    /// `−a` in the lanes of `mask` and `a` in the others, lazy.
    #[inline(always)]
    fn negate(&self, mask: Mask, a: &Self::Vector) -> Self::Vector {
        self.select(mask, &self.sub(&Zeroable::zeroed(), a), a)
    }

    /// One canonical element in every lane.
    #[inline(always)]
    fn splat(&self, words: &[u64]) -> Self::Vector {
        self.import(words, &[0; MAX_WIDTH])
    }
}

/// The positions of elements that lie `stride` words apart. Lanes from `count` up repeat the last element.
#[inline(always)]
pub fn strided(stride: usize, count: usize) -> [u32; MAX_WIDTH] {
    let (stride, last) = (stride as u32, count as u32 - 1);
    core::array::from_fn(|lane| (lane as u32).min(last).wrapping_mul(stride))
}

/// [`Lanes::invert`] for a field that can invert one stored element in place.
#[inline(always)]
pub fn invert_lanes<F: Lanes>(field: &F, a: &F::Vector, invert_stored: impl FnOnce(&mut [u64])) -> F::Vector {
    const { assert!(F::STORED_WORDS <= MAX_STORED_WORDS) };
    let mut store = [0; MAX_WIDTH * MAX_STORED_WORDS];
    let own = strided(F::STORED_WORDS, F::WIDTH);
    // For the aligned group of `span` lanes around a lane, `all` is their product and `others` leaves that lane out.
    let (mut all, mut others) = (*a, field.one());
    let mut span = 1;
    while span < F::WIDTH {
        field.scatter(&all, &mut store, &own);
        let (mut at, mut paired) = ([0; MAX_WIDTH], 0);
        for (lane, at) in at[..F::WIDTH].iter_mut().enumerate() {
            let neighbour = (lane ^ span) & !(span - 1);
            *at = own[neighbour];
            paired |= Mask::from(neighbour < F::WIDTH) << lane;
        }
        let neighbours = field.select(paired, &field.gather(&store, &at), &field.one());
        all = field.mul(&all, &neighbours);
        others = if span == 1 { neighbours } else { field.mul(&others, &neighbours) };
        span *= 2;
    }
    field.scatter(&all, &mut store, &own);
    invert_stored(&mut store[..F::STORED_WORDS]);
    field.mul(&others, &field.gather(&store, &[0; MAX_WIDTH]))
}
