//! The inverse, the Legendre symbol and the square root of an [`Fp`].

use subtle::CtOption;

use super::fp::Fp;
use super::fp5::Fp5;
use crate::arith::{Base, inverse_sqrt};

impl Fp {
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
        let (inverse_root, is_square) = inverse_sqrt(self);
        CtOption::new(self * inverse_root, is_square.into())
    }
}
