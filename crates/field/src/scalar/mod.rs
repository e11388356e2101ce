//! The `asm` and `portable` back ends: vectors of one element, in Montgomery form with `R = 2^(64N)`.
//!
//! # Bounds
//!
//! The three states of [`Lanes`] are one: a value is below the field's `bound`. That is `2p` where `5p < R`, and
//! otherwise `p`. With `2p`, the sums inside a square stay below `5p`, and a product is below `4p²/R + p < 2p`, so
//! it needs no final subtraction.

#[cfg(target_arch = "x86_64")]
mod adx;
#[cfg(target_arch = "aarch64")]
mod arm64;
pub(crate) mod cios;

use crate::lanes::{Lanes, Mask};
use crate::linear::Linear;
use crate::modulus::Modulus;
use crate::words;
use cios::Multiplier;

/// A prime field on the multiplier `M`.
#[derive(Clone)]
pub(crate) struct Scalar<M, const N: usize> {
    cpu: M,
    modulus: Modulus<N>,
    is_roomy: bool,
    bound: [u64; N],
}

impl<M: Multiplier, const N: usize> Scalar<M, N> {
    pub(crate) fn new(cpu: M, modulus: &Modulus<N>) -> Self {
        let is_roomy = words::mul_add(&mut [0; N], 5, &modulus.p, 0) == 0;
        let bound = if is_roomy { words::add(&modulus.p, &modulus.p).0 } else { modulus.p };
        Self { cpu, modulus: *modulus, is_roomy, bound }
    }

    #[inline(always)]
    fn check(&self, a: &[u64; N]) {
        debug_assert!(words::sub(a, &self.bound).1, "a value is not below its bound");
    }

    #[inline(always)]
    fn canonical(&self, a: &[u64; N]) -> [u64; N] {
        self.cpu.subtract_once(&self.modulus.p, a, false)
    }

    /// These are real calls, so that their code exists once. They need no [`Cpu::run`](crate::cpu::Cpu::run): a
    /// multiplier's assembly does not depend on how the function around it is compiled.
    #[inline(never)]
    fn roomy_product(&self, out: &mut [u64; N], a: &[u64; N], b: &[u64; N]) {
        (*out, _) = cios::product::<N, false>(self.cpu, &self.modulus, a, b);
    }

    #[inline(never)]
    fn tight_product(&self, out: &mut [u64; N], a: &[u64; N], b: &[u64; N]) {
        *out = cios::mul(self.cpu, &self.modulus, a, b);
    }

    #[inline(never)]
    fn dedicated_square(&self, out: &mut [u64; N], a: &[u64; N]) {
        let square = cios::square(self.cpu, &self.modulus, a);
        *out = if self.is_roomy { square } else { self.canonical(&square) };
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
    const LAZY_PRODUCTS: usize = 8;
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
        self.scatter(&self.canonical(a), words, at);
    }

    #[inline(always)]
    fn add(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        self.cpu.add(&self.bound, a, b)
    }

    #[inline(always)]
    fn sub(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        self.cpu.sub(&self.bound, a, b)
    }

    #[inline(always)]
    fn butterfly(&self, a: &[u64; N], b: &[u64; N]) -> [[u64; N]; 2] {
        self.cpu.butterfly(&self.bound, a, b)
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
        self.check(a);
        self.check(b);
        if self.is_roomy { self.roomy_product(out, a, b) } else { self.tight_product(out, a, b) }
    }

    #[inline(always)]
    fn square_into<const LAZY: bool>(&self, out: &mut [u64; N], a: &[u64; N]) {
        self.check(a);
        if self.modulus.bits + 2 <= 64 * N { self.dedicated_square(out, a) } else { self.tight_product(out, a, a) }
    }

    #[inline(always)]
    fn mul(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        let mut out = [0; N];
        self.mul_into::<false>(&mut out, a, b);
        word_by_word(&out)
    }

    #[inline(always)]
    fn square(&self, a: &[u64; N]) -> [u64; N] {
        let mut out = [0; N];
        self.square_into::<false>(&mut out, a);
        word_by_word(&out)
    }

    fn invert(&self, a: &[u64; N]) -> [u64; N] {
        self.cpu.run_inversion(
            #[inline(always)]
            || self.modulus.divide_vartime(&self.modulus.r_squared, &self.canonical(a)),
        )
    }

    #[inline(always)]
    fn maybe_zero(&self, a: &[u64; N]) -> Mask {
        Mask::from((a[0] == 0) | (a[0] == self.modulus.p[0]))
    }

    #[inline(always)]
    fn zeros(&self, a: &[u64; N]) -> Mask {
        Mask::from(self.maybe_zero(a) != 0 && self.canonical(a) == [0; N])
    }
}

impl<M: Multiplier, const N: usize> Linear for Scalar<M, N> {
    const FACTOR_VECTORS: usize = 1;

    #[inline(always)]
    fn read(&self, words: &[u64], at: &[u32]) -> [u64; N] {
        self.import(words, at)
    }

    #[inline(always)]
    fn write(&self, a: &[u64; N], words: &mut [u64], at: &[u32]) {
        self.export(a, words, at);
    }

    #[inline(always)]
    fn prepare(&self, factors: &mut [[u64; N]], a: &[u64; N]) {
        factors[0] = *a;
    }

    #[inline(always)]
    fn scale(&self, a: &mut [u64; N], factors: &[[u64; N]], _: Option<usize>) {
        self.weigh(a, &factors[0]);
    }

    #[inline(always)]
    fn scaled_butterfly(&self, a: &mut [u64; N], b: &mut [u64; N], factors: &[[u64; N]], _: usize) {
        [*a, *b] = self.butterfly(a, &self.mul(b, &factors[0]));
    }

    #[inline(always)]
    fn weigh(&self, a: &mut [u64; N], term: &[u64; N]) {
        *a = self.mul(a, term);
    }
}
