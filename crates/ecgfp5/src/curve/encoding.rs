//! A point is encoded as w = y/x, and the neutral as 0.

use super::law::{B_COEFFICIENT, Fractional};
use crate::arith::{Base, Entry, Quintic};
use crate::field::Fp;
use crate::lanes::Vector;

/// The curve points with a given w have `x² − e·x + b = 0`, for `e = w² − 2`. Returns `e` and the discriminant.
#[inline(always)]
fn quadratic<F: Base>(w: &Quintic<F>) -> (Quintic<F>, Quintic<F>) {
    let e = w.square().add_term(const { Fp::ratio(-2, 1) }, 0);
    (e, e.square().add_term(const { Fp::ratio(-4 * B_COEFFICIENT as i64, 1) }, 1))
}

/// Whether `w` encodes a point.
#[inline(always)]
pub(crate) fn is_encoding<F: Base>(w: &Quintic<F>) -> F::Flag {
    !quadratic(w).1.is_non_square() | w.is_zero()
}

/// The two values of x for a given w.
pub(crate) struct Abscissas<F: Base> {
    /// That of the group element.
    pub(crate) non_square: Quintic<F>,
    /// That of the curve point of odd order.
    pub(crate) square: Quintic<F>,
    /// Whether they exist. They do not for `w = 0`.
    pub(crate) exist: F::Flag,
}

#[inline(always)]
pub(crate) fn abscissas<F: Base>(w: &Quintic<F>) -> Abscissas<F> {
    outlined!(w.word(), {
        let (e, discriminant) = quadratic(w);
        let (root, exist) = discriminant.sqrt();
        let first = e.add(&root).scale(w.word().constant(const { Fp::ratio(1, 2) }));
        let second = e.sub(&first);
        // Their product b is not a square, so exactly one of them is.
        let swap = first.is_non_square();
        Abscissas { non_square: second.select(&first, swap), square: first.select(&second, swap), exist }
    })
}

impl<F: Vector> Fractional<Quintic<F>> {
    /// The point, and whether `w` encodes one. If not, the point is the neutral.
    #[inline(always)]
    pub(crate) fn decode(w: &Quintic<F>) -> (Self, F::Flag) {
        let (x, neutral) = (abscissas(w), Self::neutral(w));
        let point = Self { x: x.non_square, z: neutral.z, u: neutral.z, t: *w };
        (neutral.select(&point, x.exist), x.exist | w.is_zero())
    }

    #[inline(always)]
    pub(crate) fn encode(&self) -> Quintic<F> {
        self.t.div(&self.u)
    }
}
