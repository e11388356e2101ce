//! The short Weierstrass form.

use crate::arith::{Base, Entry, Quintic};
use crate::curve::{B_COEFFICIENT, Fractional};
use crate::error::Error;
use crate::field::{Fp, Fp5};
use crate::point::Point;

/// X − x, which is a/3.
pub(crate) const SHIFT: Fp = Fp::ratio(2, 3);

const B: i64 = B_COEFFICIENT as i64;

const fn linear(constant: Fp, z_term: Fp) -> Fp5 {
    Fp5::new([constant, z_term, Fp::ZERO, Fp::ZERO, Fp::ZERO])
}

/// Affine coordinates on Y² = X³ + A·X + B.
///
/// The points of order n on that curve, under the chord-and-tangent law, are the same group as [`Point`].
/// `From<Point>` takes constant time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weierstrass {
    /// X. At infinity it is written as zero and never read.
    pub x: Fp5,
    /// Y. At infinity it is written as zero and never read.
    pub y: Fp5,
    /// Whether this is the point at infinity, which stands for [`Point::NEUTRAL`].
    pub infinity: bool,
}

impl Weierstrass {
    /// A = 263z − 4/3.
    pub const A: Fp5 = linear(Fp::ratio(-4, 3), Fp::ratio(B, 1));
    /// B = 16/27 − 526z/3.
    pub const B: Fp5 = linear(Fp::ratio(16, 27), Fp::ratio(-2 * B, 3));
    /// The point at infinity.
    pub const INFINITY: Self = Self { x: Fp5::ZERO, y: Fp5::ZERO, infinity: true };
}

impl Point {
    /// The element for the Weierstrass point `(X/Z², Y/Z³)`, which must have odd order. Infinity has `Z = 0`.
    pub(crate) fn from_jacobian([x, y, z]: [Quintic<Fp>; 3]) -> Self {
        // Adding (0, 0) replaces x by b/x and u by −u.
        let zz = z.square();
        let x = x.sub(&zz.scale(SHIFT));
        let point = Fractional { x: zz.times_z(B_COEFFICIENT), z: x, u: x.mul(&z).neg(), t: y };
        Self(point.select(&Fractional::NEUTRAL, z.is_zero()))
    }
}

impl<F: Base> Fractional<Quintic<F>> {
    /// The common denominator of X and Y. It is zero for the neutral alone.
    #[inline(always)]
    pub(crate) fn weierstrass_denominator(&self) -> Quintic<F> {
        self.x.mul(&self.u)
    }

    /// X and Y, from the inverse of their denominator.
    #[inline(always)]
    pub(crate) fn weierstrass(&self, inverse: &Quintic<F>) -> [Quintic<F>; 2] {
        let scale = self.z.times_z(B_COEFFICIENT).mul(inverse);
        [scale.mul(&self.u).add_term(SHIFT, 0), scale.mul(&self.t).neg()]
    }
}

impl From<Point> for Weierstrass {
    fn from(Point(point): Point) -> Self {
        let [x, y] = point.weierstrass(&point.weierstrass_denominator().invert());
        let infinity = point.u.is_zero();
        Self { x: Fp5(x.select(&Fp5::ZERO.0, infinity)), y: Fp5(y), infinity: infinity.reveal() }
    }
}

impl TryFrom<Weierstrass> for Point {
    type Error = Error;

    /// Refuses coordinates off the curve with [`Error::NotOnCurve`], and a point of even order with
    /// [`Error::NotInSubgroup`].
    fn try_from(point: Weierstrass) -> Result<Self, Error> {
        let Weierstrass { x, y, infinity } = point;
        if !(infinity | (y.square() == (x.square() + Weierstrass::A) * x + Weierstrass::B)) {
            return Err(Error::NotOnCurve);
        }
        // The points of odd order are the doubles, and their x is a non-zero square.
        if !(infinity | ((x - Fp5::from(SHIFT)).legendre() == 1)) {
            return Err(Error::NotInSubgroup);
        }
        Ok(Self::from_jacobian([x.0, y.0, Quintic::from_base(Fp::small(u32::from(!infinity)))]))
    }
}
