//! GF(p).

use core::fmt;

use super::prime::{EPSILON, P};
use super::word::{self, portable};
use crate::error::Error;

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

impl From<u64> for Fp {
    fn from(value: u64) -> Self {
        Self::new(value)
    }
}

impl zeroize::DefaultIsZeroes for Fp {}

impl fmt::Debug for Fp {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(formatter)
    }
}
