//! GF(p^5).

use core::fmt;

use subtle::{Choice, ConditionallySelectable, CtOption};

use super::fp::Fp;
use super::prime::P;
use crate::arith::Quintic;
use crate::error::Error;

/// An element of GF(p^5) = GF(p)\[z\]/(z^5 − 3). Arithmetic takes constant time, and a division by zero gives zero.
#[derive(Clone, Copy)]
pub struct Fp5(pub(crate) Quintic<Fp>);

impl Fp5 {
    /// 0.
    pub const ZERO: Self = Self(Quintic::from_base(Fp::ZERO));
    /// 1.
    pub const ONE: Self = Self(Quintic::from_base(Fp::ONE));

    /// The element with these coefficients of 1, z, z², z³ and z⁴.
    pub const fn new(coefficients: [Fp; 5]) -> Self {
        Self(Quintic(coefficients))
    }

    /// The coefficients of 1, z, z², z³ and z⁴.
    pub const fn coefficients(&self) -> [Fp; 5] {
        self.0.0
    }

    /// Reads five coefficients of 8 little-endian bytes each.
    ///
    /// # Errors
    ///
    /// [`Error::LimbOutOfRange`] if one is p or more.
    pub fn decode(bytes: &[u8; 40]) -> Result<Self, Error> {
        let limbs = five!(|i| u64::from_le_bytes(bytes.as_chunks().0[i]));
        // One branch for all limbs tells no more than the result does.
        let in_range = Choice::from(limbs.iter().fold(1, |all, &limb| all & u8::from(limb < P)));
        if in_range.into() { Ok(Self::new(limbs.map(Fp::new))) } else { Err(Error::LimbOutOfRange) }
    }

    /// The five coefficients, as 8 little-endian bytes each.
    pub fn encode(&self) -> [u8; 40] {
        let mut bytes = [0; 40];
        bytes.copy_from_slice(self.0.0.map(Fp::encode).as_flattened());
        bytes
    }

    /// The square.
    pub fn square(&self) -> Self {
        Self(self.0.square())
    }

    /// The p-th power.
    pub fn frobenius(&self) -> Self {
        Self(self.0.frobenius(1))
    }

    /// The inverse. Zero gives zero.
    pub fn invert(&self) -> Self {
        Self(self.0.invert())
    }

    /// The Legendre symbol: 0 for zero, 1 for another square, and −1 for a non-square.
    pub fn legendre(&self) -> i8 {
        ((self.0.legendre() + Fp::ONE).value() as i8).wrapping_sub(1)
    }

    /// One of the square roots, if there is any.
    pub fn sqrt(&self) -> CtOption<Self> {
        let (root, is_square) = self.0.sqrt();
        CtOption::new(Self(root), is_square.into())
    }
}

operator!(+ |a: Fp5, b: Fp5| Fp5(a.0.add(&b.0)));
operator!(-|a: Fp5, b: Fp5| Fp5(a.0.sub(&b.0)));
operator!(*|a: Fp5, b: Fp5| Fp5(a.0.mul(&b.0)));
operator!(/ |a: Fp5, b: Fp5| Fp5(a.0.div(&b.0)));
operator!(neg |a: Fp5| Fp5(a.0.neg()));
equality!(|a: Fp5, b| a.0.equals(&b.0).into());

impl From<Fp> for Fp5 {
    fn from(value: Fp) -> Self {
        Self(Quintic::from_base(value))
    }
}

impl Default for Fp5 {
    fn default() -> Self {
        Self::ZERO
    }
}

impl ConditionallySelectable for Fp5 {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        Self(a.0.select(&b.0, choice.into()))
    }
}

impl zeroize::DefaultIsZeroes for Fp5 {}

impl fmt::Debug for Fp5 {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Fp5").field(&self.0.0).finish()
    }
}
