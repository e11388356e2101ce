//! What a field needs of one way to split its elements into limbs.

use super::simd::{Limbs, Simd};
use crate::lanes::Mask;

/// Montgomery arithmetic on `L` limbs, with `R = 2^(L·LIMB_BITS)`. The states are those of [`Lanes`]. The lazy one
/// holds any signed sum of 16 terms, each reduced or a lazy product, which covers the 8 and 8 that [`Packed`] promises.
///
/// [`Lanes`]: crate::Lanes
/// [`Packed`]: super::Packed
pub(crate) trait Radix<const L: usize>: Clone + Send + Sync + 'static {
    type Cpu: Simd;
    const LIMB_BITS: usize;
    /// `R` has at least this many bits more than `p`.
    const SPARE_BITS: usize;
    /// The time of one limb product for each lane, in nanoseconds.
    const COST: f32;

    /// Takes the unsigned limbs of `p`, and `−1/p mod 2^64`.
    fn new(cpu: Self::Cpu, p: [u64; L], neg_inverse: u64) -> Self;

    /// The stored form of an integer below `p`, from its unsigned limbs.
    fn store(&self, limbs: [u64; L]) -> [u64; L];
    fn read_limb(stored: u64) -> i64;

    /// Makes an operand of the unsigned limbs of an integer below `p`.
    #[inline(always)]
    fn adopt(&self, a: &Limbs<Self::Cpu, L>) -> Limbs<Self::Cpu, L> {
        *a
    }
    fn relax(&self, a: &Limbs<Self::Cpu, L>) -> Limbs<Self::Cpu, L>;
    fn reduce(&self, a: &Limbs<Self::Cpu, L>) -> Limbs<Self::Cpu, L>;
    /// The stored limbs that `reduce` gives for every multiple of `p`.
    fn reduced_zero(&self) -> [u64; L];
    /// The lanes in which a lazy value with this lowest limb could be a multiple of `p`.
    fn maybe_zero(&self, lowest: <Self::Cpu as Simd>::Register) -> Mask;

    /// `a·b/R`, where `SQUARE` promises that `b` is `a`. A real call, so that its code exists once.
    fn product<const W: usize, const SQUARE: bool, const LAZY: bool>(
        &self,
        out: &mut [Limbs<Self::Cpu, L>; W],
        a: &[Limbs<Self::Cpu, L>; W],
        b: &[Limbs<Self::Cpu, L>; W],
    );

    fn is_in(&self, state: State, a: &Limbs<Self::Cpu, L>) -> bool;
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum State {
    Reduced,
    Operand,
    Lazy,
}
