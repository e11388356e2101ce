//! Square roots in lanes, in a prime field and in its quadratic extension. No lane takes a branch of its own.
//!
//! Write `p − 1 = 2^s·q` with `q` odd. For a non-residue `β`, the element `γ = β^q` has order `2^s`.

use alloc::vec::Vec;

use bytemuck::Zeroable;
use msm_field::cpu::Cpu;
use msm_field::{Fp2, Lanes, Mask, words};

use crate::kernel::affine::splat;

/// The width of the sliding window of an exponentiation.
const WINDOW: usize = 5;

/// What square roots need to know of a prime field.
pub(crate) struct RootConstants<'a> {
    /// `s`.
    pub(crate) two_adicity: usize,
    /// `(q − 1)/2`.
    pub(crate) exponent: &'a [u64],
    /// The canonical form of `β^exponent`.
    pub(crate) non_residue_power: &'a [u64],
}

pub(super) struct Roots<B: Lanes> {
    /// The exponent from the top, as pairs: square this often, then multiply by this power, which is odd or zero.
    windows: Vec<(usize, usize)>,
    non_residue: B::Vector,
    non_residue_power: B::Vector,
    /// `γ^(2^i)` for each `i < s`.
    unity: Vec<B::Vector>,
}

impl<B: Lanes> Roots<B> {
    pub(super) fn new(base: &B, non_residue: &[u64], constants: &RootConstants<'_>) -> Self {
        let (non_residue, non_residue_power) = (splat(base, non_residue), splat(base, constants.non_residue_power));
        let gamma = product(base, &non_residue, &square_times(base, &non_residue_power, 1));
        let squares = core::iter::successors(Some(gamma), |power| Some(square_times(base, power, 1)));
        let unity = squares.take(constants.two_adicity).collect();
        Self { windows: windows(constants.exponent), non_residue, non_residue_power, unity }
    }

    /// `a^exponent`.
    fn power(&self, base: &B, a: &B::Vector) -> B::Vector {
        base.cpu().run(
            #[inline(always)]
            || {
                let (square, mut odd) = (base.square(a), [*a; 1 << (WINDOW - 1)]);
                for i in 1..odd.len() {
                    let (lower, higher) = odd.split_at_mut(i);
                    base.mul_into::<false>(&mut higher[0], &lower[i - 1], &square);
                }
                let Some((&(_, top), windows)) = self.windows.split_first() else { return base.one() };
                // The two take turns, which spares a copy after each product.
                let [mut result, mut spare] = [odd[top / 2]; 2];
                let (mut result, mut spare) = (&mut result, &mut spare);
                for &(squarings, digit) in windows {
                    for _ in 0..squarings {
                        base.square_into::<false>(spare, result);
                        core::mem::swap(&mut result, &mut spare);
                    }
                    if digit > 0 {
                        base.mul_into::<false>(spare, result, &odd[digit / 2]);
                        core::mem::swap(&mut result, &mut spare);
                    }
                }
                *result
            },
        )
    }

    /// Finds the bits of the `e` with `h·g^e = 1`, where `g` is the entry of `unity` whose order is `2^bits.len()`.
    /// Halving the bits takes `s·log s` products, where Tonelli and Shanks take `s²/2`.
    fn logarithm(&self, base: &B, h: &B::Vector, bits: &mut [Mask]) {
        let count = bits.len();
        if let [bit] = bits {
            *bit = base.cpu().run(
                #[inline(always)]
                || B::ALL & !base.zeros(&base.sub(h, &base.one())),
            );
            return;
        }
        let (low, high) = bits.split_at_mut(count / 2);
        self.logarithm(base, &square_times(base, h, high.len()), low);
        self.logarithm(base, &scale(base, h, low, &self.unity[self.unity.len() - count..]), high);
    }

    /// A `v` with `a·v² = 1`, and the lanes where `a` is no square. There, `a·v² = 1/γ`. Zero gives zero.
    fn inverse_root(&self, base: &B, a: &B::Vector) -> (B::Vector, Mask) {
        let power = self.power(base, a);
        let mut bits = alloc::vec![0; self.unity.len()];
        self.logarithm(base, &product(base, a, &square_times(base, &power, 1)), &mut bits);
        (scale(base, &power, &bits[1..], &self.unity), bits[0])
    }
}

/// The prime field `B`, or its quadratic extension.
pub(super) trait Over<B: Lanes>: Lanes {
    /// A square root in each lane that has one, and anything in the others.
    fn sqrt(base: &B, roots: &Roots<B>, a: &Self::Vector) -> Self::Vector;
    /// `a^p`.
    fn conjugate(base: &B, a: &Self::Vector) -> Self::Vector;
}

impl<B: Lanes> Over<B> for B {
    fn sqrt(base: &B, roots: &Roots<B>, a: &B::Vector) -> B::Vector {
        // With `s = 1` the power is the inverse root already.
        product(base, a, &if roots.unity.len() == 1 { roots.power(base, a) } else { roots.inverse_root(base, a).0 })
    }

    #[inline(always)]
    fn conjugate(_: &B, a: &B::Vector) -> B::Vector {
        *a
    }
}

impl<B: Lanes> Over<B> for Fp2<B> {
    /// If `x0 + x1·u` is the root, then `x0²` and `β·x1²` are `(a0 ± √norm)/2` in some order, and `2·x0·x1 = a1`.
    /// One of the two is a square and the other is not, so one inverse root gives both halves.
    #[inline(always)]
    fn sqrt(base: &B, roots: &Roots<B>, [a0, a1]: &Self::Vector) -> Self::Vector {
        let norm = base.sub(&base.square(a0), &base.mul(&roots.non_residue, &base.square(a1)));
        let norm_root = <B as Over<B>>::sqrt(base, roots, &base.reduce(&norm));
        let sum = base.add(a0, &norm_root);
        let sum = base.reduce(&base.select(base.zeros(&sum), &base.sub(a0, &norm_root), &sum));
        let (inverse, swapped) = roots.inverse_root(base, &base.reduce(&base.add(&sum, &sum)));
        let inverse = scale(base, &inverse, &[swapped], core::slice::from_ref(&roots.non_residue_power));
        let (first, second) = (base.mul(&sum, &inverse), base.mul(a1, &inverse));
        [base.select(swapped, &base.mul(&second, &roots.non_residue), &first), base.select(swapped, &first, &second)]
    }

    #[inline(always)]
    fn conjugate(base: &B, a: &Self::Vector) -> Self::Vector {
        [a[0], base.reduce(&base.negate(B::ALL, &a[1]))]
    }
}

fn windows(exponent: &[u64]) -> Vec<(usize, usize)> {
    let (mut windows, mut done) = (Vec::new(), words::bit_length(exponent));
    while done > 0 {
        let top = (0..done).rfind(|&bit| words::bits_from(exponent, bit) & 1 == 1);
        let lowest = top.map_or(0, |top| {
            let start = (top + 1).saturating_sub(WINDOW);
            start + words::bits_from(exponent, start).trailing_zeros() as usize
        });
        let digit = top.map_or(0, |top| words::bits_from(exponent, lowest) % (2 << (top - lowest)));
        windows.push((done - lowest, digit as usize));
        done = lowest;
    }
    windows
}

fn product<B: Lanes>(base: &B, a: &B::Vector, b: &B::Vector) -> B::Vector {
    base.cpu().run(
        #[inline(always)]
        || base.mul(a, b),
    )
}

/// `a^(2^count)`, for a `count` of at least 1.
fn square_times<B: Lanes>(base: &B, a: &B::Vector, count: usize) -> B::Vector {
    base.cpu().run(
        #[inline(always)]
        || {
            let [mut result, mut spare] = <[B::Vector; 2]>::zeroed();
            let (mut result, mut spare) = (&mut result, &mut spare);
            base.square_into::<false>(result, a);
            for _ in 1..count {
                base.square_into::<false>(spare, result);
                core::mem::swap(&mut result, &mut spare);
            }
            *result
        },
    )
}

/// Multiplies `a` by each factor in the lanes of its mask.
fn scale<B: Lanes>(base: &B, a: &B::Vector, masks: &[Mask], factors: &[B::Vector]) -> B::Vector {
    base.cpu().run(
        #[inline(always)]
        || {
            let mut result = *a;
            for (&mask, factor) in masks.iter().zip(factors) {
                if mask != 0 {
                    result = base.select(mask, &base.mul(&result, factor), &result);
                }
            }
            result
        },
    )
}
