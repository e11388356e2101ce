//! Double-odd curves, `y² = x·(x² + a·x + b)`. An element is a point `(e, u)` of `e² = c·u⁴ − 2a·u² + 1`, with
//! `c = a² − 4b`, and `(−e, −u)` is the same element.
//!
//! `(e, u) → (9/u² − 6a, 27e/u³)` is an isogeny that forgets exactly that sign. So it takes the elements one to one
//! to the subgroup of prime order of a short Weierstrass curve.

use alloc::vec::Vec;

use ark_ec::AffineRepr;
use ark_ec::double_odd::{Affine, DOCurveConfig, Projective};
use ark_ff::{AdditiveGroup, Field, Zero, serial_batch_inversion_and_mul};
use msm_curves::{Curve, is_zero};
use msm_engine::Error;

use super::field::Coordinate;
use super::point::{Adapter, Model, Point};
use super::scalar::ScalarField;

/// `6a`.
fn shift<P: DOCurveConfig>() -> P::BaseField {
    (P::COEFF_A.double() + P::COEFF_A).double()
}

/// The image of a point, given `3/u`, or zero for the neutral element.
fn image<P: DOCurveConfig>(point: &Affine<P>, ratio: P::BaseField) -> [P::BaseField; 2] {
    let square = ratio.square();
    if ratio.is_zero() { [ratio; 2] } else { [square - shift::<P>(), point.e * square * ratio] }
}

impl<P: DOCurveConfig<BaseField: Coordinate, ScalarField: ScalarField>> Point for Affine<P> {}

impl<P: DOCurveConfig<BaseField: Coordinate, ScalarField: ScalarField>> Adapter for Affine<P> {
    const COLUMNS: usize = 2;

    fn model() -> Model<P::BaseField> {
        let (small, a, c) = (|number: u64| P::BaseField::from(number), P::COEFF_A, P::get_c());
        Model {
            a: small(81) * c - small(108) * a.square(),
            b: a * (small(486) * c - small(432) * a.square()),
            generator: || image(&P::GENERATOR, P::GENERATOR.u.inverse().unwrap_or_default() * P::BaseField::from(3u64)),
            has_cofactor: false,
            edwards: None,
        }
    }

    fn write_points(_: &Curve, points: &[Self], picks: &[u8], out: &mut [u64], stride: usize) {
        let points = picks.iter().map(|&pick| &points[usize::from(pick)]);
        let mut ratios: Vec<_> = points.clone().map(|point| point.u).collect();
        serial_batch_inversion_and_mul(&mut ratios, &P::BaseField::from(3u64));
        for ((point, ratio), out) in points.zip(ratios).zip(out.chunks_mut(stride)) {
            let [x, y] = image(point, ratio);
            x.write_words(out);
            y.write_words(&mut out[Self::WORDS..]);
        }
    }

    /// With `w = 3Z/u`, the element has `e = Y/w³`.
    fn from_jacobian(_: &Curve, words: &[u64]) -> Result<Projective<P>, Error> {
        let [x, y, z] = [0, 1, 2].map(|index| P::BaseField::from_words(&words[index * Self::WORDS..]));
        // Only input that is off the curve leaves no root.
        let Some(w) = (x + shift::<P>() * z.square()).sqrt().filter(|w| !z.is_zero() && !w.is_zero()) else {
            return Ok(Projective::ZERO);
        };
        let (thrice_z, square) = (z.double() + z, w.square());
        Ok(Projective::new_unchecked(y, square * w, thrice_z * square, thrice_z.square() * w))
    }

    fn read_affine(_: &Curve, words: &mut [u64], out: &mut [Self]) -> Result<(), Error> {
        let points = words.chunks(2 * Self::WORDS);
        let root = |point: &[u64]| (P::BaseField::from_words(point) + shift::<P>()).sqrt().filter(|_| !is_zero(point));
        let mut inverses: Vec<_> = points.clone().map(|point| root(point).unwrap_or_default()).collect();
        serial_batch_inversion_and_mul(&mut inverses, &P::BaseField::ONE);
        for ((out, point), inverse) in out.iter_mut().zip(points).zip(inverses) {
            let e = P::BaseField::from_words(&point[Self::WORDS..]) * inverse.square() * inverse;
            *out = if inverse.is_zero() { Self::zero() } else { Self { e, u: inverse.double() + inverse } };
        }
        Ok(())
    }

    fn is_disguised(&self) -> bool {
        (self.u.is_zero() || self.e.is_zero()) && !self.is_on_curve()
    }
}
