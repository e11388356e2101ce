//! The group.

use core::fmt;

use subtle::{Choice, ConditionallySelectable};

use crate::arith::Entry;
use crate::curve::{self, Affine, Fractional, Product, tables, vartime};
use crate::error::Error;
use crate::field::Fp5;
use crate::lanes;
use crate::scalar::Scalar;

/// An element of the ecGFp5 group, which has prime order n.
///
/// Every value of this type is in the group, and the formulas have no exceptional case. Operations take constant
/// time unless their name ends in `vartime`.
#[derive(Clone, Copy)]
pub struct Point(pub(crate) Fractional);

/// A point in half the space, which is also faster to add to a [`Point`].
#[derive(Clone, Copy)]
pub struct AffinePoint(Affine);

impl Point {
    /// The neutral element. Its encoding is zero.
    pub const NEUTRAL: Self = Self(Fractional::NEUTRAL);
    /// The conventional generator G. Its encoding is 4.
    pub const GENERATOR: Self = Self(Fractional::from_affine(&tables::GENERATOR));

    /// Reads the canonical encoding. The time depends only on whether it is refused, and why.
    ///
    /// # Errors
    ///
    /// [`Error::LimbOutOfRange`] or [`Error::NotAPoint`].
    pub fn decode(bytes: &[u8; 40]) -> Result<Self, Error> {
        let (point, valid) = Fractional::decode(&Fp5::decode(bytes)?.0);
        if valid.reveal() { Ok(Self(point)) } else { Err(Error::NotAPoint) }
    }

    /// Checks an encoding as [`decode`](Self::decode) does, with a Legendre symbol in place of the square root.
    ///
    /// # Errors
    ///
    /// Those of [`decode`](Self::decode).
    pub fn validate(bytes: &[u8; 40]) -> Result<(), Error> {
        if curve::is_encoding(&Fp5::decode(bytes)?.0).reveal() { Ok(()) } else { Err(Error::NotAPoint) }
    }

    /// The canonical encoding: the field element y/x, or zero for the neutral.
    pub fn encode(&self) -> [u8; 40] {
        Fp5(self.0.encode()).encode()
    }

    /// Whether this is the neutral element.
    pub fn is_neutral(&self) -> Choice {
        self.0.u.is_zero().into()
    }

    /// `2·self`.
    pub fn double(&self) -> Self {
        self.double_times(1)
    }

    /// `2^count·self`, faster than one doubling at a time. The time depends on `count`.
    pub fn double_times(&self, count: u32) -> Self {
        if count == 0 { *self } else { Self(self.0.double_times(count)) }
    }

    /// `scalar·G`, several times faster than `Point::GENERATOR * scalar`.
    pub fn mul_generator(scalar: &Scalar) -> Self {
        Self(lanes::dispatch_single(lanes::backend(), Product { point: None, scalar }))
    }

    /// `s·G + k·q`, for public inputs.
    pub fn mul_add_vartime(s: &Scalar, k: &Scalar, q: &Self) -> Self {
        Self(vartime::combine(s, [(&q.0, (*k, false))]))
    }

    /// Whether `s·G + k·q = r`, for public inputs. Lagrange's reduction halves the doublings that the sum would take.
    #[must_use]
    pub fn verify_mul_add_vartime(s: &Scalar, k: &Scalar, q: &Self, r: &Self) -> bool {
        vartime::verify(s, k, &q.0, &r.0)
    }

    fn mul(&self, scalar: &Scalar) -> Self {
        Self(lanes::dispatch_single(lanes::backend(), Product { point: Some(&self.0), scalar }))
    }
}

operator!(+ |a: Point, b: Point| Point(a.0.add(&b.0)));
operator!(-|a: Point, b: Point| Point(a.0.add(&b.0.neg())));
operator!(+ |a: Point, b: AffinePoint| Point(a.0.add_affine(&b.0)));
operator!(-|a: Point, b: AffinePoint| -(-a + b));
operator!(*|a: Point, b: Scalar| Point::mul(&a, &b));
operator!(neg |a: Point| Point(a.0.neg()));
equality!(|a: Point, b| a.0.equals(&b.0));
equality!(|a: AffinePoint, b| a.0.u.equals(&b.0.u).into());

impl core::iter::Sum for Point {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        points.fold(Self::NEUTRAL, |sum, point| sum + point)
    }
}

impl From<Point> for AffinePoint {
    fn from(point: Point) -> Self {
        Self(point.0.to_affine())
    }
}

impl From<AffinePoint> for Point {
    fn from(point: AffinePoint) -> Self {
        Self(Fractional::from_affine(&point.0))
    }
}

impl Default for Point {
    fn default() -> Self {
        Self::NEUTRAL
    }
}

impl ConditionallySelectable for Point {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        Self(a.0.select(&b.0, choice.into()))
    }
}

impl zeroize::DefaultIsZeroes for Point {}

impl fmt::Debug for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Point").field(&self.0.encode().0).finish()
    }
}

impl fmt::Debug for AffinePoint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Point::from(*self).fmt(formatter)
    }
}
