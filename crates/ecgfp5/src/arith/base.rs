//! What the algorithms need of GF(p).

use core::ops::{Add, BitAnd, BitOr, Mul, Neg, Not, Sub};

use crate::field::fp::Fp;

/// An element of GF(p) on some machine.
pub(crate) trait Base:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Neg<Output = Self>
{
    /// A truth value.
    type Flag: Copy + BitAnd<Output = Self::Flag> + BitOr<Output = Self::Flag> + Not<Output = Self::Flag>;
    /// An element in the form that the multiplier reads.
    type Factor: Copy;
    /// An unreduced sum of at most five products. A doubled product counts twice.
    type Sum: Copy;

    /// `value` on the machine of `self`.
    fn constant(self, value: Fp) -> Self;

    /// Runs `task` in a function of its own that has the CPU features of `self`.
    #[inline(always)]
    fn call<T>(self, task: impl FnOnce() -> T) -> T {
        #[inline(never)]
        fn enter<T>(task: impl FnOnce() -> T) -> T {
            task()
        }
        enter(task)
    }

    /// [`call`](Self::call) for a product in GF(p^5), which a profile then shows under a name of its own.
    #[inline(always)]
    fn call_product<T>(self, task: impl FnOnce() -> T) -> T {
        self.call(task)
    }

    fn equals(self, other: Self) -> Self::Flag;

    #[inline(always)]
    fn differs(self, other: Self) -> Self::Flag {
        !self.equals(other)
    }

    /// `other` where `flag` is set, and `self` elsewhere.
    fn select(self, other: Self, flag: Self::Flag) -> Self;

    /// 0 for zero, and 1 for any other element.
    #[inline(always)]
    fn indicator(self) -> Self {
        let zero = self.constant(Fp::ZERO);
        self.constant(Fp::ONE).select(zero, self.equals(zero))
    }

    /// The product with a constant below 2^31.
    fn times(self, small: u32) -> Self;

    /// `1/self`. Zero gives a meaningless value.
    fn reciprocal(self) -> Self;

    fn factor(self) -> Self::Factor;

    /// Three times `self`. It may only be the second factor of a product.
    #[inline(always)]
    fn tripled(self) -> Self::Factor {
        self.times(3).factor()
    }

    fn product(a: Self::Factor, b: Self::Factor) -> Self::Sum;
    fn add_product(sum: Self::Sum, a: Self::Factor, b: Self::Factor) -> Self::Sum;
    fn double_sum(sum: Self::Sum) -> Self::Sum;
    fn reduce(sum: Self::Sum) -> Self;
}
