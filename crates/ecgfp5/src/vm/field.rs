//! GF(p^5) in the machine. The algorithms are those of the native field.

use core::ops::{Add, Div, Mul, Neg, Sub};

use super::machine::{Fault, Machine, Value};
use super::word::{Bit, Word};
use crate::arith::Quintic;

/// An element of GF(p^5) in a [`Machine`]. A division by zero gives zero, and is no fault.
#[derive(Clone, Copy)]
pub struct Fp5<'m>(pub(super) Quintic<Word<'m>>);

impl Machine {
    /// An input or a constant.
    pub fn fp5(&self, value: &crate::Fp5) -> Fp5<'_> {
        Fp5::new(value.coefficients().map(|coefficient| self.word(coefficient)))
    }
}

impl<'m> Fp5<'m> {
    /// The element with these coefficients of 1, z, z², z³ and z⁴.
    pub fn new(coefficients: [Word<'m>; 5]) -> Self {
        Self(Quintic(coefficients))
    }

    /// The coefficients of 1, z, z², z³ and z⁴.
    pub fn coefficients(&self) -> [Word<'m>; 5] {
        self.0.0
    }

    /// Whether the elements are equal.
    pub fn eq(&self, other: &Self) -> Bit<'m> {
        self.0.equals(&other.0)
    }

    /// `other` if `control` is 1, and `self` if it is 0.
    pub fn select(&self, other: &Self, control: Bit<'m>) -> Self {
        Self(self.0.select(&other.0, control))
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
    pub fn legendre(&self) -> Word<'m> {
        self.0.legendre()
    }

    /// The same square root as the native one, and whether there is any. A non-square gives zero.
    pub fn sqrt(&self) -> (Self, Bit<'m>) {
        let (root, is_square) = self.0.sqrt();
        (Self(root), is_square)
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for Fp5<'_> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(&other.0))
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div);

impl Neg for Fp5<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.neg())
    }
}

impl Value for Fp5<'_> {
    type Native = crate::Fp5;

    fn read(&self, machine: &Machine) -> Result<crate::Fp5, Fault> {
        Ok(crate::Fp5::new(five!(|i| machine.read(&self.0.0[i])?)))
    }
}
