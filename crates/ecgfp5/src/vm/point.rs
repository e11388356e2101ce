//! The group law in the machine. A division is cheap there, so points are affine, on the Weierstrass curve.

use core::ops::{Add, Neg};

use super::field::Fp5;
use super::machine::{Fault, Machine, Value};
use super::word::{Bit, Word};
use crate::arith::{Entry, Quintic};
use crate::curve::{abscissas, is_encoding};
use crate::weierstrass::{SHIFT, Weierstrass};

/// A group element in a [`Machine`]. The operator `+` handles every case.
#[derive(Clone, Copy)]
pub struct Point<'m> {
    /// Meaningless at infinity.
    pub(super) finite: Finite<'m>,
    pub(super) infinity: Bit<'m>,
}

/// A point that is taken not to be infinity.
#[derive(Clone, Copy)]
pub(super) struct Finite<'m> {
    x: Quintic<Word<'m>>,
    y: Quintic<Word<'m>>,
}

/// A slope, as a numerator and a denominator.
type Slope<'m> = [Quintic<Word<'m>>; 2];

impl<'m> Finite<'m> {
    fn chord(&self, other: &Self) -> Slope<'m> {
        [other.y.sub(&self.y), other.x.sub(&self.x)]
    }

    fn tangent(&self) -> Slope<'m> {
        let [a0, a1, ..] = Weierstrass::A.coefficients();
        [self.x.square().times(3).add_term(a0, 0).add_term(a1, 1), self.y.double()]
    }

    fn sum_along(&self, other: &Self, [rise, run]: Slope<'m>) -> Self {
        let slope = rise.div(&run);
        let x = slope.square().sub(&self.x).sub(&other.x);
        Self { x, y: slope.mul(&self.x.sub(&x)).sub(&self.y) }
    }

    pub(super) fn add_distinct(&self, other: &Self) -> Self {
        self.sum_along(other, self.chord(other))
    }

    /// The order is odd, so a double is never infinity.
    pub(super) fn double_times(&self, count: usize) -> Self {
        (0..count).fold(*self, |point, _| point.sum_along(&point, point.tangent()))
    }
}

impl<'m> Entry<Word<'m>> for Finite<'m> {
    fn select(&self, other: &Self, flag: Bit<'m>) -> Self {
        Self { x: self.x.select(&other.x, flag), y: self.y.select(&other.y, flag) }
    }

    fn negate_if(&self, flag: Bit<'m>) -> Self {
        Self { x: self.x, y: self.y.select(&self.y.neg(), flag) }
    }
}

impl Machine {
    /// An input or a constant.
    pub fn point(&self, point: &crate::Point) -> Point<'_> {
        let Weierstrass { x, y, infinity } = (*point).into();
        Point { finite: Finite { x: self.fp5(&x).0, y: self.fp5(&y).0 }, infinity: self.bit(infinity) }
    }
}

impl<'m> Point<'m> {
    /// The point that `w` encodes, and whether there is one. If not, the point is infinity.
    pub fn decode(Fp5(w): &Fp5<'m>) -> (Self, Bit<'m>) {
        let x = abscissas(w);
        let finite = Finite { x: x.square.add_term(SHIFT, 0), y: w.mul(&x.square).neg() };
        (Self { finite, infinity: !x.exist }, x.exist | w.is_zero())
    }

    /// Whether `w` encodes a point, by a Legendre symbol alone.
    pub fn validate(w: &Fp5<'m>) -> Bit<'m> {
        is_encoding(&w.0)
    }

    /// The canonical encoding.
    pub fn encode(&self) -> Fp5<'m> {
        let w = self.finite.y.div(&self.finite.x.neg().add_term(SHIFT, 0));
        Fp5(w.select(&w.integer(0), self.infinity))
    }

    /// The Weierstrass coordinates X and Y, and the flag of infinity, which makes them meaningless.
    pub fn coordinates(&self) -> (Fp5<'m>, Fp5<'m>, Bit<'m>) {
        (Fp5(self.finite.x), Fp5(self.finite.y), self.infinity)
    }

    /// Whether the points are equal.
    pub fn eq(&self, other: &Self) -> Bit<'m> {
        let same = self.finite.x.equals(&other.finite.x) & self.finite.y.equals(&other.finite.y);
        same.select(self.infinity & other.infinity, self.infinity | other.infinity)
    }

    /// `other` if `control` is 1, and `self` if it is 0.
    pub fn select(&self, other: &Self, control: Bit<'m>) -> Self {
        Self {
            finite: self.finite.select(&other.finite, control),
            infinity: self.infinity.select(other.infinity, control),
        }
    }

    /// `2·self`.
    pub fn double(&self) -> Self {
        Self { finite: self.finite.double_times(1), ..*self }
    }

    /// The sum of two points that are neither infinity, equal nor opposite. Other inputs give a meaningless result.
    pub fn add_distinct(&self, other: &Self) -> Self {
        Self { finite: self.finite.add_distinct(&other.finite), ..*self }
    }

    /// `self + other`, given `sum`, which is right unless one of them is infinity.
    pub(super) fn sum_unless_infinite(&self, other: &Self, sum: &Self) -> Self {
        sum.select(other, self.infinity).select(self, other.infinity)
    }
}

impl Add for Point<'_> {
    type Output = Self;

    #[allow(clippy::suspicious_arithmetic_impl, reason = "the flags are part of the group law")]
    fn add(self, other: Self) -> Self {
        let (p, q) = (&self.finite, &other.finite);
        let (same_x, chord, tangent) = (p.x.equals(&q.x), p.chord(q), p.tangent());
        let slope = [0, 1].map(|i| chord[i].select(&tangent[i], same_x));
        let sum = Self { finite: p.sum_along(q, slope), infinity: same_x & p.y.differs(&q.y) };
        self.sum_unless_infinite(&other, &sum)
    }
}

impl Neg for Point<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        Self { finite: Finite { y: self.finite.y.neg(), ..self.finite }, ..self }
    }
}

impl Value for Point<'_> {
    type Native = crate::Point;

    /// A meaningless result of [`Point::add_distinct`] is [`Fault::NotAPoint`].
    fn read(&self, machine: &Machine) -> Result<crate::Point, Fault> {
        let (x, y, infinity) = self.coordinates();
        let point = Weierstrass { x: machine.read(&x)?, y: machine.read(&y)?, infinity: machine.read(&infinity)? };
        point.try_into().map_err(|_| Fault::NotAPoint)
    }
}
