//! GF(p) in the 64-bit lanes of one register. Each lane holds the same word as an [`Fp`].
//!
//! With φ = 2^32, p is φ² − φ + 1. So φ² = φ − 1, and the Montgomery factor 1/φ² is −φ.

use core::ops::{Add, Mul, Neg, Sub};

use bytemuck::Pod;
use msm_field::cpu::{Cpu, align_frame};

use super::vector::{MAX_WIDTH, Vector};
use crate::arith::{Base, fermat_inverse};
use crate::field::Fp;
use crate::field::prime::{EPSILON, P};

/// Defines methods of a CPU token, each of which is an expression in intrinsics that the token unlocks.
macro_rules! instructions {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $output:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> $output {
            // SAFETY: the token `self` proves the CPU features, and the intrinsics touch no memory.
            unsafe { $body }
        }
    )*};
}
pub(super) use instructions;

/// The instructions of one back end. All arithmetic is on 64-bit lanes, and wraps.
pub(super) trait Simd: Cpu {
    type Register: Pod + Send + Sync;
    type Factor: Copy;
    type Sum: Copy;

    fn splat(self, word: u64) -> Self::Register;
    fn add(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn sub(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn high_half(self, a: Self::Register) -> Self::Register;
    /// The low half of `low`, below the low half of `high`.
    fn join_halves(self, low: Self::Register, high: Self::Register) -> Self::Register;
    /// The product of the low halves.
    fn mul_halves(self, a: Self::Register, b: Self::Register) -> Self::Register;
    /// `value + p` where `a < b`, and `value` elsewhere.
    fn add_p_if_less(self, value: Self::Register, a: Self::Register, b: Self::Register) -> Self::Register;
    fn equals(self, a: Self::Register, b: Self::Register) -> u8;
    /// `b` in the lanes of `mask`, and `a` in the others.
    fn select(self, a: Self::Register, b: Self::Register, mask: u8) -> Self::Register;

    fn factor(self, a: Self::Register) -> Self::Factor;
    fn triple(self, a: Self::Factor) -> Self::Factor;
    fn empty_sum(self) -> Self::Sum;
    fn add_product(self, sum: Self::Sum, a: Self::Factor, b: Self::Factor) -> Self::Sum;
    fn double_sum(self, sum: Self::Sum) -> Self::Sum;
    /// Two integers below 2^63 for which `low + high·φ` is congruent to `sum/φ²`.
    fn fold_sum(self, sum: Self::Sum) -> [Self::Register; 2];
}

#[derive(Clone, Copy)]
pub(super) struct Packed<S: Simd>(pub(super) S, pub(super) S::Register);

impl<S: Simd> Packed<S> {
    /// The product with a constant below 2^31 for each lane.
    #[inline(always)]
    pub(super) fn times_each(self, small: S::Register) -> Self {
        let Self(cpu, word) = self;
        Self::from_parts(cpu, [cpu.mul_halves(word, small), cpu.mul_halves(cpu.high_half(word), small)])
    }

    /// `low + high·φ` modulo p, for two integers below 2^63.
    #[inline(always)]
    fn from_parts(cpu: S, [low, high]: [S::Register; 2]) -> Self {
        debug_assert!(bytemuck::cast_slice::<_, i64>(&[low, high]).iter().all(|&part| part >= 0));
        let high = cpu.add(high, cpu.high_half(low));
        // The value is now `word + top·(φ − 1)`. That is below 2p, which is all that an addition needs.
        let word = cpu.join_halves(low, high);
        let folded_top = cpu.mul_halves(cpu.high_half(high), cpu.splat(EPSILON));
        Self(cpu, word) + Self(cpu, folded_top)
    }
}

impl<S: Simd> Add for Packed<S> {
    type Output = Self;

    #[inline(always)]
    #[allow(clippy::suspicious_arithmetic_impl, reason = "a + b is a − (p − b)")]
    fn add(self, other: Self) -> Self {
        self - Self(self.0, self.0.sub(self.0.splat(P), other.1))
    }
}

impl<S: Simd> Sub for Packed<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0, self.0.add_p_if_less(self.0.sub(self.1, other.1), self.1, other.1))
    }
}

impl<S: Simd> Neg for Packed<S> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::zero(self.0) - self
    }
}

impl<S: Simd> Mul for Packed<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self::reduce(Self::product(self.factor(), other.factor()))
    }
}

impl<S: Simd> Base for Packed<S> {
    type Flag = u8;
    type Factor = (S, S::Factor);
    type Sum = (S, S::Sum);

    #[inline(always)]
    fn constant(self, value: Fp) -> Self {
        Self(self.0, self.0.splat(value.0))
    }

    #[inline(always)]
    fn call<T>(self, task: impl FnOnce() -> T) -> T {
        self.0.run(
            #[inline(always)]
            || {
                align_frame::<S::Register>();
                task()
            },
        )
    }

    #[inline(always)]
    fn call_product<T>(self, task: impl FnOnce() -> T) -> T {
        self.0.run_product(
            #[inline(always)]
            || {
                align_frame::<S::Register>();
                task()
            },
        )
    }

    #[inline(always)]
    fn equals(self, other: Self) -> u8 {
        self.0.equals(self.1, other.1)
    }

    #[inline(always)]
    fn select(self, other: Self, flag: u8) -> Self {
        Self(self.0, self.0.select(self.1, other.1, flag))
    }

    #[inline(always)]
    fn times(self, small: u32) -> Self {
        self.times_each(self.0.splat(small.into()))
    }

    #[inline(always)]
    fn reciprocal(self) -> Self {
        fermat_inverse(self)
    }

    #[inline(always)]
    fn factor(self) -> Self::Factor {
        (self.0, self.0.factor(self.1))
    }

    #[inline(always)]
    fn tripled(self) -> Self::Factor {
        (self.0, self.0.triple(self.0.factor(self.1)))
    }

    #[inline(always)]
    fn product(a: Self::Factor, b: Self::Factor) -> Self::Sum {
        Self::add_product((a.0, a.0.empty_sum()), a, b)
    }

    #[inline(always)]
    fn add_product((cpu, sum): Self::Sum, a: Self::Factor, b: Self::Factor) -> Self::Sum {
        (cpu, cpu.add_product(sum, a.1, b.1))
    }

    #[inline(always)]
    fn double_sum((cpu, sum): Self::Sum) -> Self::Sum {
        (cpu, cpu.double_sum(sum))
    }

    #[inline(always)]
    fn reduce((cpu, sum): Self::Sum) -> Self {
        Self::from_parts(cpu, cpu.fold_sum(sum))
    }
}

impl<S: Simd> Vector for Packed<S> {
    const WIDTH: usize = size_of::<S::Register>() / 8;
    type Cpu = S;
    type Register = S::Register;

    #[inline(always)]
    fn from_register(cpu: S, register: S::Register) -> Self {
        Self(cpu, register)
    }

    #[inline(always)]
    fn register(self) -> S::Register {
        self.1
    }

    #[inline(always)]
    fn gather(self, element: impl Fn(usize) -> Fp) -> Self {
        let mut words = [0; MAX_WIDTH];
        for (lane, word) in words[..Self::WIDTH].iter_mut().enumerate() {
            *word = element(lane).0;
        }
        Self(self.0, bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words[..Self::WIDTH])))
    }

    #[inline(always)]
    fn lane(&self, index: usize) -> Fp {
        Fp(bytemuck::cast_slice(core::slice::from_ref(&self.1))[index])
    }

    #[inline(always)]
    fn bits(flag: u8) -> u8 {
        flag & u8::MAX >> (MAX_WIDTH - Self::WIDTH)
    }

    #[inline(always)]
    fn flag(bits: u8) -> u8 {
        bits
    }
}
