//! The quadratic extension of any prime field in lanes.

use bytemuck::Zeroable;

use crate::cpu::Cpu;
use crate::lanes::{Lanes, Mask};

/// `F[u]/(u² − β)`. An element is `c0 + c1·u`, with `c0` first in memory.
///
/// An operand is reduced, so that the sum of its halves is an operand of `F`.
///
/// A lazy product sums several lazy products of `F`: 3 in `c1`, and `1 − β` in `c0` for `β` from −1 to −7. Any other
/// `β` adds one reduced term to one lazy product. So `F` must allow 8 of them, and this field allows one.
#[derive(Clone)]
pub struct Fp2<F: Lanes> {
    base: F,
    non_residue: NonResidue<F::Vector>,
}

#[derive(Clone)]
enum NonResidue<V> {
    /// `−1` to `−7`, multiplied by repeated subtraction.
    Minus(u8),
    Other(V),
}

impl<F: Lanes> Fp2<F> {
    /// Extends the prime field `base` by a root of the canonical element `non_residue`.
    pub fn new(base: F, non_residue: &[u64]) -> Self {
        const { assert!(F::LAZY_PRODUCTS >= 8, "the base field's lazy sums are too short for an extension") };
        let non_residue = base.cpu().run(
            #[inline(always)]
            || {
                let (beta, one) = (base.splat(non_residue), base.one());
                let mut sum = beta;
                for count in 1..=7 {
                    sum = base.add(&sum, &one);
                    if base.zeros(&sum) != 0 {
                        return NonResidue::Minus(count);
                    }
                }
                NonResidue::Other(beta)
            },
        );
        Self { base, non_residue }
    }

    /// `a + β·b` for lazy products or reduced values, lazy.
    #[inline(always)]
    fn add_scaled(&self, a: &F::Vector, b: &F::Vector) -> F::Vector {
        let base = &self.base;
        match &self.non_residue {
            NonResidue::Minus(count) => {
                let mut sum = base.sub(a, b);
                for _ in 1..*count {
                    sum = base.sub(&sum, b);
                }
                sum
            }
            NonResidue::Other(beta) => base.add(a, &base.mul(beta, &base.reduce(b))),
        }
    }

    #[inline(always)]
    fn lazy_product(&self, a: &F::Vector, b: &F::Vector) -> F::Vector {
        let mut out = Zeroable::zeroed();
        self.base.mul_into::<true>(&mut out, a, b);
        out
    }

    #[inline(always)]
    fn finish<const LAZY: bool>(&self, half: F::Vector) -> F::Vector {
        if LAZY { half } else { self.base.reduce(&half) }
    }

    /// Karatsuba's three products. They reuse `out` and a spent operand, which saves clearing room for them.
    #[inline(always)]
    fn product<const LAZY: bool>(&self, out: &mut [F::Vector; 2], a: &[F::Vector; 2], b: &[F::Vector; 2]) {
        let base = &self.base;
        base.cpu().run_product(
            #[inline(always)]
            move || {
                let [low, mixed] = out;
                base.mul_into::<true>(low, &a[0], &b[0]);
                let (a_sum, b_sum) = (&mut base.reduce(&base.add(&a[0], &a[1])), base.relax(&base.add(&b[0], &b[1])));
                base.mul_into::<true>(mixed, a_sum, &b_sum);
                let high = a_sum;
                base.mul_into::<true>(high, &a[1], &b[1]);
                *mixed = self.finish::<LAZY>(base.sub(&base.sub(mixed, low), high));
                *low = self.finish::<LAZY>(self.add_scaled(low, high));
            },
        );
    }

    /// Two products: `c0 = (a0 + a1)(a0 + β·a1) − (1 + β)·a0·a1`.
    #[inline(always)]
    fn dedicated_square(&self, out: &mut [F::Vector; 2], a: &[F::Vector; 2]) {
        let base = &self.base;
        base.cpu().run_product(
            #[inline(always)]
            move || {
                let (scaled, sum) = (base.reduce(&self.add_scaled(&a[0], &a[1])), base.relax(&base.add(&a[0], &a[1])));
                let (cross, mixed) = (self.lazy_product(&a[0], &a[1]), self.lazy_product(&scaled, &sum));
                out[1] = base.add(&cross, &cross);
                out[0] = match self.non_residue {
                    NonResidue::Minus(1) => mixed,
                    // The terms of `cross` cancel exactly, so this has at most 7.
                    _ => base.sub(&mixed, &self.add_scaled(&cross, &cross)),
                };
            },
        );
    }
}

impl<F: Lanes> Lanes for Fp2<F> {
    const WIDTH: usize = F::WIDTH;
    const STORED_WORDS: usize = 2 * F::STORED_WORDS;
    const CANONICAL_WORDS: usize = 2 * F::CANONICAL_WORDS;
    const PRODUCT_COST: f32 = 3.3 * F::PRODUCT_COST;
    const INVERSION_COST: f32 = F::INVERSION_COST + (4 * F::WIDTH) as f32 * F::PRODUCT_COST;

    type Cpu = F::Cpu;
    type Vector = [F::Vector; 2];

    #[inline(always)]
    fn cpu(&self) -> F::Cpu {
        self.base.cpu()
    }

    #[inline(always)]
    fn one(&self) -> Self::Vector {
        [self.base.one(), Zeroable::zeroed()]
    }

    #[inline(always)]
    fn gather(&self, store: &[u64], at: &[u32]) -> Self::Vector {
        [self.base.gather(store, at), self.base.gather(&store[F::STORED_WORDS..], at)]
    }

    #[inline(always)]
    fn scatter(&self, a: &Self::Vector, store: &mut [u64], at: &[u32]) {
        self.base.scatter(&a[0], store, at);
        self.base.scatter(&a[1], &mut store[F::STORED_WORDS..], at);
    }

    #[inline(always)]
    fn import(&self, words: &[u64], at: &[u32]) -> Self::Vector {
        [self.base.import(words, at), self.base.import(&words[F::CANONICAL_WORDS..], at)]
    }

    #[inline(always)]
    fn export(&self, a: &Self::Vector, words: &mut [u64], at: &[u32]) {
        self.base.export(&a[0], words, at);
        self.base.export(&a[1], &mut words[F::CANONICAL_WORDS..], at);
    }

    #[inline(always)]
    fn add(&self, a: &Self::Vector, b: &Self::Vector) -> Self::Vector {
        [self.base.add(&a[0], &b[0]), self.base.add(&a[1], &b[1])]
    }

    #[inline(always)]
    fn sub(&self, a: &Self::Vector, b: &Self::Vector) -> Self::Vector {
        [self.base.sub(&a[0], &b[0]), self.base.sub(&a[1], &b[1])]
    }

    #[inline(always)]
    fn select(&self, mask: Mask, a: &Self::Vector, b: &Self::Vector) -> Self::Vector {
        [self.base.select(mask, &a[0], &b[0]), self.base.select(mask, &a[1], &b[1])]
    }

    #[inline(always)]
    fn relax(&self, a: &Self::Vector) -> Self::Vector {
        self.reduce(a)
    }

    #[inline(always)]
    fn reduce(&self, a: &Self::Vector) -> Self::Vector {
        [self.base.reduce(&a[0]), self.base.reduce(&a[1])]
    }

    #[inline(always)]
    fn mul_into<const LAZY: bool>(&self, out: &mut Self::Vector, a: &Self::Vector, b: &Self::Vector) {
        self.product::<LAZY>(out, a, b);
    }

    #[inline(always)]
    fn square_into<const LAZY: bool>(&self, out: &mut Self::Vector, a: &Self::Vector) {
        self.dedicated_square(out, a);
        if !LAZY {
            *out = self.reduce(out);
        }
    }

    /// The conjugate over the norm.
    fn invert(&self, a: &Self::Vector) -> Self::Vector {
        let base = &self.base;
        base.cpu().run_inversion(
            #[inline(always)]
            || {
                let minus_c1 = base.relax(&base.negate(F::ALL, &a[1]));
                let norm = self.add_scaled(&self.lazy_product(&a[0], &a[0]), &self.lazy_product(&a[1], &minus_c1));
                let inverse = base.invert(&base.reduce(&norm));
                [base.mul(&inverse, &a[0]), base.mul(&inverse, &minus_c1)]
            },
        )
    }

    #[inline(always)]
    fn maybe_zero(&self, a: &Self::Vector) -> Mask {
        self.base.maybe_zero(&a[0]) & self.base.maybe_zero(&a[1])
    }

    #[inline(always)]
    fn zeros(&self, a: &Self::Vector) -> Mask {
        self.base.zeros(&a[0]) & self.base.zeros(&a[1])
    }
}
