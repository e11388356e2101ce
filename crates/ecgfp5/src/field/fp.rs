//! GF(p).

use core::fmt;
use core::ops::{BitAnd, BitOr, Not};

use subtle::{Choice, ConditionallySelectable, CtOption};

use super::word::{self, Wide, portable};
use super::{EPSILON, Fp5, P};
use crate::Error;
use crate::arith::Base;

/// An element of the Goldilocks field, GF(p) with p = 2^64 − 2^32 + 1. Arithmetic takes constant time.
// The word is the Montgomery form, x·2^64 mod p, and is always below p.
#[derive(Clone, Copy, Default)]
pub struct Fp(pub(crate) u64);

impl Fp {
    /// The prime p.
    pub const MODULUS: u64 = P;
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 1.
    pub const ONE: Self = Self::new(1);

    /// `value` modulo p.
    #[inline]
    pub const fn new(value: u64) -> Self {
        // 2^128 = −2^32.
        Self(portable::mul(value, P - (1 << 32)))
    }

    #[inline(always)]
    pub(crate) const fn small(value: u32) -> Self {
        Self((value as u64).wrapping_mul(EPSILON))
    }

    /// The representative below p.
    #[inline]
    pub fn value(self) -> u64 {
        word::mul(self.0, 1)
    }

    /// Reads 8 little-endian bytes.
    ///
    /// # Errors
    ///
    /// [`Error::LimbOutOfRange`] for p or more.
    pub fn decode(bytes: &[u8; 8]) -> Result<Self, Error> {
        let value = u64::from_le_bytes(*bytes);
        if value < P { Ok(Self::new(value)) } else { Err(Error::LimbOutOfRange) }
    }

    /// The representative below p, as 8 little-endian bytes.
    pub fn encode(self) -> [u8; 8] {
        self.value().to_le_bytes()
    }

    /// The inverse. Zero gives zero.
    pub fn invert(self) -> Self {
        self.reciprocal()
    }

    /// The Legendre symbol: 0 for zero, 1 for another square, and −1 for a non-square.
    pub fn legendre(self) -> i8 {
        // The extension has odd degree, so it has the same squares.
        Fp5::from(self).legendre()
    }

    /// One of the square roots, if there is any.
    pub fn sqrt(self) -> CtOption<Self> {
        let (inverse_root, is_square) = crate::arith::inverse_sqrt(self);
        CtOption::new(self * inverse_root, is_square.into())
    }

    /// A power, for computing constants.
    pub(crate) const fn const_pow(self, exponent: u64) -> Self {
        let (mut power, mut bit) = (Self::ONE, u64::BITS - exponent.leading_zeros());
        while bit > 0 {
            bit -= 1;
            power = power.const_mul(power);
            if exponent >> bit & 1 == 1 {
                power = power.const_mul(self);
            }
        }
        power
    }

    pub(crate) const fn const_mul(self, other: Self) -> Self {
        Self(portable::mul(self.0, other.0))
    }

    /// The constant `numerator/denominator`.
    pub(crate) const fn ratio(numerator: i64, denominator: u64) -> Self {
        let numerator = Self::new((numerator as i128).rem_euclid(P as i128) as u64);
        numerator.const_mul(Self::new(denominator).const_pow(P - 2))
    }
}

operator!(+ |a: Fp, b: Fp| Fp(word::sub(a.0, P.wrapping_sub(b.0))));
operator!(-|a: Fp, b: Fp| Fp(word::sub(a.0, b.0)));
operator!(*|a: Fp, b: Fp| Fp(word::mul(a.0, b.0)));
operator!(neg |a: Fp| Fp::ZERO - a);
equality!(|a: Fp, b| a.equals(*b).into());

impl From<u64> for Fp {
    fn from(value: u64) -> Self {
        Self::new(value)
    }
}

impl ConditionallySelectable for Fp {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        a.select(*b, choice.into())
    }
}

impl zeroize::DefaultIsZeroes for Fp {}

impl fmt::Debug for Fp {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(formatter)
    }
}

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

/// A secret truth value: all ones or all zeros.
#[derive(Clone, Copy)]
pub(crate) struct Mask(pub(crate) u64);

impl Mask {
    /// Gives up the secrecy of the value.
    #[inline(always)]
    pub(crate) fn reveal(self) -> bool {
        self.0 != 0
    }
}

impl BitAnd for Mask {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Mask {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Mask {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl From<Mask> for Choice {
    fn from(mask: Mask) -> Self {
        Self::from(mask.0 as u8 & 1)
    }
}

impl From<Choice> for Mask {
    fn from(choice: Choice) -> Self {
        Self(word::equal_mask(choice.unwrap_u8().into(), 1))
    }
}
