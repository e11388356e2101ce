//! The `asm` and `portable` back ends: vectors of one element, always in canonical form.

#[cfg(target_arch = "x86_64")]
mod adx;
pub(crate) mod cios;

use crate::{Lanes, Mask, Modulus, words};
use cios::Multiplier;

/// A prime field on the multiplier `M`. Every value is below `p`, so the three states of [`Lanes`] are one.
#[derive(Clone)]
pub(crate) struct Scalar<M, const N: usize> {
    cpu: M,
    modulus: Modulus<N>,
}

impl<M: Multiplier, const N: usize> Scalar<M, N> {
    pub(crate) fn new(cpu: M, modulus: &Modulus<N>) -> Self {
        Self { cpu, modulus: *modulus }
    }

    #[inline(always)]
    fn product(&self, out: &mut [u64; N], a: &[u64; N], b: &[u64; N]) {
        self.cpu.run(
            #[inline(always)]
            move || *out = cios::mul(self.cpu, &self.modulus, a, b),
        );
    }

    #[inline(always)]
    fn dedicated_square(&self, out: &mut [u64; N], a: &[u64; N]) {
        self.cpu.run(
            #[inline(always)]
            move || *out = cios::square(self.cpu, &self.modulus, a),
        );
    }
}

/// A copy in single words. A wider load would stall until the product's stores of single words have retired.
#[inline(always)]
fn word_by_word<const N: usize>(a: &[u64; N]) -> [u64; N] {
    // SAFETY: a reference is valid for reads.
    core::array::from_fn(|i| unsafe { core::ptr::read_volatile(&a[i]) })
}

impl<M: Multiplier, const N: usize> Lanes for Scalar<M, N> {
    const WIDTH: usize = 1;
    const STORED_WORDS: usize = N;
    const CANONICAL_WORDS: usize = N;
    const PRODUCT_COST: f32 = M::COST * (2 * N * (N + 1)) as f32;
    const INVERSION_COST: f32 = Modulus::<N>::DIVISION_COST;

    type Cpu = M;
    type Vector = [u64; N];

    #[inline(always)]
    fn cpu(&self) -> M {
        self.cpu
    }

    #[inline(always)]
    fn one(&self) -> [u64; N] {
        self.modulus.one
    }

    #[inline(always)]
    fn gather(&self, store: &[u64], at: &[u32]) -> [u64; N] {
        *words::read(store, at[0] as usize)
    }

    #[inline(always)]
    fn scatter(&self, a: &[u64; N], store: &mut [u64], at: &[u32]) {
        store[at[0] as usize..][..N].copy_from_slice(a);
    }

    #[inline(always)]
    fn import(&self, words: &[u64], at: &[u32]) -> [u64; N] {
        self.gather(words, at)
    }

    #[inline(always)]
    fn export(&self, a: &[u64; N], words: &mut [u64], at: &[u32]) {
        self.scatter(a, words, at);
    }

    #[inline(always)]
    fn add(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        let (sum, carry) = words::add(a, b);
        cios::subtract_once(&self.modulus, &sum, carry)
    }

    #[inline(always)]
    fn sub(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        let (difference, borrow) = words::sub(a, b);
        words::add(&difference, &words::select(borrow, &self.modulus.p, &[0; N])).0
    }

    #[inline(always)]
    fn select(&self, mask: Mask, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        words::select(mask & 1 == 1, a, b)
    }

    #[inline(always)]
    fn relax(&self, a: &[u64; N]) -> [u64; N] {
        *a
    }

    #[inline(always)]
    fn reduce(&self, a: &[u64; N]) -> [u64; N] {
        *a
    }

    #[inline(always)]
    fn mul_into<const LAZY: bool>(&self, out: &mut [u64; N], a: &[u64; N], b: &[u64; N]) {
        self.product(out, a, b);
    }

    #[inline(always)]
    fn square_into<const LAZY: bool>(&self, out: &mut [u64; N], a: &[u64; N]) {
        if self.modulus.bits + 2 <= 64 * N { self.dedicated_square(out, a) } else { self.product(out, a, a) }
    }

    #[inline(always)]
    fn mul(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        let mut out = [0; N];
        self.product(&mut out, a, b);
        word_by_word(&out)
    }

    #[inline(always)]
    fn square(&self, a: &[u64; N]) -> [u64; N] {
        let mut out = [0; N];
        self.square_into::<false>(&mut out, a);
        word_by_word(&out)
    }

    fn invert(&self, a: &[u64; N]) -> [u64; N] {
        self.cpu.run(
            #[inline(always)]
            || self.modulus.divide_vartime(&self.modulus.r_squared, a),
        )
    }

    #[inline(always)]
    fn maybe_zero(&self, a: &[u64; N]) -> Mask {
        Mask::from(a[0] == 0)
    }

    #[inline(always)]
    fn zeros(&self, a: &[u64; N]) -> Mask {
        Mask::from(a.iter().all(|&word| word == 0))
    }
}
