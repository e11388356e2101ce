//! Short Weierstrass curves, `y² = x³ + a·x + b`.

use alloc::vec::Vec;

use ark_ec::AffineRepr;
use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ff::{Field, Zero};
use msm_curves::{EdwardsMap, is_zero};
use msm_engine::Error;

use super::edwards::with_minus_one;
use super::field::Coordinate;
use super::point::{Adapter, Model, Point};
use super::scalar::ScalarField;

/// A short Weierstrass curve of arkworks over a prime field or its quadratic extension.
/// Every such curve has this trait already.
pub trait Curve: SWCurveConfig<BaseField: Coordinate, ScalarField: ScalarField> {}

impl<P: SWCurveConfig<BaseField: Coordinate, ScalarField: ScalarField>> Curve for P {}

impl<P: Curve> Point for Affine<P> {}

/// The form needs a root of the cubic, and that of `x³ ± 1` is plain to see.
fn edwards_form<P: Curve>() -> Option<EdwardsMap<Vec<u64>>> {
    let one = P::BaseField::ONE;
    (P::COEFF_A.is_zero() && (P::COEFF_B == one || P::COEFF_B == -one)).then_some(())?;
    let offset = (one + one + one).sqrt()?;
    [offset, -offset].into_iter().find_map(|offset| with_minus_one(-P::COEFF_B, offset))
}

impl<P: Curve> Adapter for Affine<P> {
    const COLUMNS: usize = 0;

    fn model() -> Model<P::BaseField> {
        Model {
            a: P::COEFF_A,
            b: P::COEFF_B,
            generator: || [P::GENERATOR.x, P::GENERATOR.y],
            has_cofactor: !P::cofactor_is_one(),
            edwards: Some(edwards_form::<P>),
        }
    }

    #[inline]
    fn write_points(curve: &msm_curves::Curve, points: &[Self], picks: &[u8], out: &mut [u64], stride: usize) {
        for (&pick, out) in picks.iter().zip(out.chunks_mut(stride)) {
            let (point, out) = (&points[usize::from(pick)], &mut out[..2 * Self::WORDS]);
            point.x.write_words(out);
            point.y.write_words(&mut out[Self::WORDS..]);
            // Without a flag, infinity already has zero coordinates.
            if size_of::<P::ZeroFlag>() > 0 {
                match curve.origin() {
                    _ if point.is_zero() => out.fill(0),
                    Some(origin) if is_zero(out) => out[..Self::WORDS].copy_from_slice(origin),
                    _ => {}
                }
            }
        }
    }

    fn from_jacobian(_: &msm_curves::Curve, words: &[u64]) -> Result<Projective<P>, Error> {
        let [x, y, z] = [0, 1, 2].map(|index| P::BaseField::from_words(&words[index * Self::WORDS..]));
        Ok(if z.is_zero() { Projective::zero() } else { Projective::new_unchecked(x, y, z) })
    }

    fn read_affine(curve: &msm_curves::Curve, words: &mut [u64], out: &mut [Self]) -> Result<(), Error> {
        out.iter_mut().zip(words.chunks(2 * Self::WORDS)).for_each(|(out, words)| *out = from_affine(curve, words));
        Ok(())
    }

    fn is_disguised(&self) -> bool {
        self.y.is_zero() && !self.is_on_curve()
    }
}

/// Reads the canonical affine form.
fn from_affine<P: Curve>(curve: &msm_curves::Curve, words: &[u64]) -> Affine<P> {
    let (x, y) = words.split_at(P::BaseField::WORDS);
    match is_zero(y) {
        true if is_zero(x) => Affine::identity(),
        true if curve.origin() == Some(x) => Affine::new_unchecked(Zero::zero(), Zero::zero()),
        _ => Affine::new_unchecked(P::BaseField::from_words(x), P::BaseField::from_words(y)),
    }
}
