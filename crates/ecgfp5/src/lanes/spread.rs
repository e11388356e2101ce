//! One element of GF(p^5) on AVX2: four coefficients in a vector, and the last in a general-purpose register.
//!
//! The two kinds of unit work at the same time. Nothing here branches on a value or uses one as an index.

use core::arch::x86_64::*;

use msm_field::cpu::{Avx2, Cpu};

use super::avx2::{Factor, opaque};
use super::element::Element;
use super::packed::{Packed, Simd, instructions};
use super::vector::Vector;
use crate::arith::{Base, Quintic, dot, square_column};
use crate::field::{Fp, Mask};

#[derive(Clone, Copy)]
pub(super) struct Spread {
    cpu: Avx2,
    low: [u64; 4],
    top: Fp,
}

/// Moves between lanes.
trait Shuffles {
    /// `[a1, a2, a3, last]`.
    fn shift_down(self, a: __m256i, last: Fp) -> __m256i;
    /// `[first, a0, a1, a2]`.
    fn shift_up(self, a: __m256i, first: Fp) -> __m256i;
    /// `[a2, a3, a1, a1]` and `[a3, a3, a1, a2]`.
    fn cross_terms(self, a: __m256i) -> [__m256i; 2];
    /// The five runs of four lanes in `low ‖ high`, the highest first.
    fn windows(self, low: __m256i, high: __m256i) -> [__m256i; 5];
    fn spread_half(self, half: u32) -> __m256i;
    fn mul_add(self, sum: __m256i, a: __m256i, b: __m256i) -> __m256i;
    /// `b` if `mask` is all ones, and `a` if it is zero.
    fn blend(self, a: __m256i, b: __m256i, mask: u64) -> __m256i;
}

impl Shuffles for Avx2 {
    instructions! {
        fn shift_down(a: __m256i, last: Fp) -> __m256i =
            _mm256_blend_epi32::<0xc0>(_mm256_permute4x64_epi64::<0x39>(a), _mm256_set1_epi64x(last.0 as i64));

        fn shift_up(a: __m256i, first: Fp) -> __m256i =
            _mm256_blend_epi32::<0x03>(_mm256_permute4x64_epi64::<0x93>(a), _mm256_set1_epi64x(first.0 as i64));

        fn cross_terms(a: __m256i) -> [__m256i; 2] =
            [opaque(_mm256_permute4x64_epi64::<0x5e>(a)), opaque(_mm256_permute4x64_epi64::<0x9f>(a))];

        fn windows(low: __m256i, high: __m256i) -> [__m256i; 5] = {
            let (low, high) = (opaque(low), opaque(high));
            let middle = opaque(_mm256_permute2x128_si256::<0x21>(low, high));
            [high, opaque(_mm256_alignr_epi8::<8>(high, middle)), middle, opaque(_mm256_alignr_epi8::<8>(middle, low)), low]
        };

        fn spread_half(half: u32) -> __m256i = opaque(_mm256_set1_epi32(half as i32));

        fn mul_add(sum: __m256i, a: __m256i, b: __m256i) -> __m256i = opaque(_mm256_add_epi64(sum, _mm256_mul_epu32(a, b)));

        fn blend(a: __m256i, b: __m256i, mask: u64) -> __m256i =
            _mm256_xor_si256(a, _mm256_and_si256(_mm256_xor_si256(a, b), _mm256_set1_epi64x(mask as i64)));
    }
}

/// Reads from memory, where a load is free, instead of moving a value out of a vector.
#[inline(always)]
fn read<T: Copy>(place: &T) -> T {
    // SAFETY: a reference is valid for reads.
    unsafe { core::ptr::from_ref(place).read_volatile() }
}

impl Spread {
    pub(super) fn zero(cpu: Avx2) -> Self {
        Self::new(Packed::zero(cpu), Fp::ZERO)
    }

    #[inline(always)]
    fn cpu(&self) -> Avx2 {
        self.cpu
    }

    #[inline(always)]
    fn new(low: Packed<Avx2>, top: Fp) -> Self {
        Self { cpu: low.0, low: bytemuck::cast(low.1), top }
    }

    #[inline(always)]
    fn low(&self) -> Packed<Avx2> {
        Packed(self.cpu, bytemuck::cast(self.low))
    }

    #[inline(always)]
    fn coefficient(&self, index: usize) -> u64 {
        if index == 4 { self.top.0 } else { read(&self.low[index]) }
    }

    /// One half of one coefficient, in every lane.
    #[inline(always)]
    fn half(&self, index: usize, half: usize) -> __m256i {
        let halves: &[u32; 2] = match index {
            4 => bytemuck::cast_ref(&self.top.0),
            _ => &bytemuck::cast_ref::<_, [[u32; 2]; 4]>(&self.low)[index],
        };
        self.cpu().spread_half(read(&halves[half]))
    }

    /// One coefficient in every lane, as the first factor of a product.
    #[inline(always)]
    fn broadcast(&self, index: usize) -> Factor {
        let halves = [self.half(index, 0), self.half(index, 1)];
        Factor { halves, ..self.cpu().factor(halves[0]) }
    }

    /// For each half of the coefficients, the sum of their products with `rows`.
    #[inline(always)]
    fn rows(&self, rows: [__m256i; 5]) -> [__m256i; 2] {
        let cpu = self.cpu();
        let mut sums = [cpu.splat(0); 2];
        five!(|step| {
            // The rows that need no shuffle are ready first.
            let index = [0, 4, 2, 1, 3][step];
            sums[0] = cpu.mul_add(sums[0], self.half(index, 0), rows[index]);
            sums[1] = cpu.mul_add(sums[1], self.half(index, 1), rows[index]);
        });
        sums
    }

    /// `a` times a small weight for each lane, as the second factor of a product.
    #[inline(always)]
    fn weighted(&self, a: __m256i, weights: [u64; 4]) -> Factor {
        let mut factor = self.cpu().factor(a);
        for limb in &mut factor.limbs {
            *limb = self.cpu().mul_halves(*limb, bytemuck::cast(weights));
        }
        factor
    }
}

impl Element for Spread {
    type Word = Fp;

    #[inline(always)]
    fn word(&self) -> Fp {
        self.top
    }

    #[inline(always)]
    fn call<T>(&self, task: impl FnOnce() -> T) -> T {
        self.cpu().run(task)
    }

    #[inline(always)]
    fn load(&self, value: &Quintic<Fp>) -> Self {
        let [c0, c1, c2, c3, top] = value.0;
        Self::new(Packed(self.cpu(), bytemuck::cast([c0.0, c1.0, c2.0, c3.0])), top)
    }

    #[inline(always)]
    fn store(&self) -> Quintic<Fp> {
        Quintic(five!(|i| Fp(self.coefficient(i))))
    }

    #[inline(always)]
    fn add(&self, other: &Self) -> Self {
        Self::new(self.low() + other.low(), self.top + other.top)
    }

    #[inline(always)]
    fn sub(&self, other: &Self) -> Self {
        Self::new(self.low() - other.low(), self.top - other.top)
    }

    #[inline(always)]
    fn times(&self, small: u32) -> Self {
        Self::new(self.low().times(small), self.top.times(small))
    }

    #[inline(always)]
    fn times_z(&self, small: u32) -> Self {
        let shifted = Packed(self.cpu(), self.cpu().shift_up(self.low().1, self.top));
        let weights = [3 * small as u64, small as u64, small as u64, small as u64];
        Self::new(shifted.times_each(bytemuck::cast(weights)), Fp(self.coefficient(3)).times(small))
    }

    #[inline(always)]
    fn mul(&self, other: &Self) -> Self {
        outlined!(self.cpu(), run_product, {
            // Row i multiplies a_i by a run of four of 3·b1, …, 3·b4, b0, …, b3.
            let cpu = self.cpu();
            let plain = cpu.factor(other.low().1);
            let tripled = cpu.triple(cpu.factor(cpu.shift_down(other.low().1, other.top)));
            let [s0, s24, s48] = [
                self.rows(cpu.windows(tripled.limbs[0], plain.limbs[0])),
                self.rows(cpu.windows(tripled.limbs[1], plain.limbs[1])),
                self.rows(cpu.windows(tripled.limbs[2], plain.limbs[2])),
            ];
            let sum = [[s0[0], s24[0], s48[0]], [s0[1], s24[1], s48[1]]];
            let top = dot(&five!(|i| self.coefficient(i)), five!(|i| other.coefficient(4 - i)));
            Self::new(Packed::reduce((cpu, sum)), top)
        })
    }

    #[inline(always)]
    fn square(&self) -> Self {
        outlined!(self.cpu(), run_product, {
            let (cpu, low) = (self.cpu(), self.low().1);
            let [left, right] = cpu.cross_terms(low);
            let sum = cpu.add_product(cpu.empty_sum(), self.broadcast(0), self.weighted(low, [1, 2, 2, 2]));
            let sum = cpu.add_product(sum, cpu.factor(left), self.weighted(right, [6, 3, 1, 2]));
            let sum =
                cpu.add_product(sum, self.broadcast(4), self.weighted(cpu.shift_down(low, self.top), [6, 6, 6, 3]));
            let [a0, a1, a2, a3, a4] = five!(|i| self.coefficient(i));
            Self::new(Packed::reduce((cpu, sum)), square_column([(a0, a4), (a1, a3), (a2, a2)]))
        })
    }

    #[inline(always)]
    fn select(&self, other: &Self, flag: Mask) -> Self {
        let cpu = self.cpu();
        Self::new(Packed(cpu, cpu.blend(self.low().1, other.low().1, flag.0)), self.top.select(other.top, flag))
    }
}
