//! [`Fp`] as a [`Base`], with the comparison and the selection that follow.

use subtle::{Choice, ConditionallySelectable};

use super::fp::Fp;
use super::mask::Mask;
use super::word::{self, Wide};
use crate::arith::{Base, fermat_inverse};

impl Base for Fp {
    type Flag = Mask;
    type Factor = u64;
    type Sum = Wide;

    #[inline(always)]
    fn constant(self, value: Fp) -> Self {
        value
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Mask {
        Mask(word::equal_mask(self.0, other.0))
    }

    #[inline(always)]
    fn select(self, other: Self, flag: Mask) -> Self {
        Self(self.0 ^ (flag.0 & (self.0 ^ other.0)))
    }

    #[inline(always)]
    fn times(self, small: u32) -> Self {
        Self(word::times(self.0, small))
    }

    #[inline(always)]
    fn reciprocal(self) -> Self {
        fermat_inverse(self)
    }

    #[inline(always)]
    fn factor(self) -> u64 {
        self.0
    }

    #[inline(always)]
    fn product(a: u64, b: u64) -> Wide {
        Wide::product(a, b)
    }

    #[inline(always)]
    fn add_product(sum: Wide, a: u64, b: u64) -> Wide {
        word::add_wide(sum, Wide::product(a, b))
    }

    #[inline(always)]
    fn double_sum(sum: Wide) -> Wide {
        word::double_wide(sum)
    }

    #[inline(always)]
    fn reduce(sum: Wide) -> Self {
        Self(word::reduce(sum))
    }
}

equality!(|a: Fp, b| a.equals(*b).into());

impl ConditionallySelectable for Fp {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        a.select(*b, choice.into())
    }
}
