//! Changes of form, on a curve that arkworks has both as short Weierstrass and as twisted Edwards.
//!
//! These calls take fields of any kind, whose words the engine cannot read, so they compute in arkworks' arithmetic.

use alloc::vec::Vec;

use ark_ec::AffineRepr;
use ark_ec::short_weierstrass::{self as sw, SWCurveConfig};
use ark_ec::twisted_edwards::{Affine, TECurveConfig};
use ark_ff::{Field, Zero, serial_batch_inversion_and_mul};
use msm_curves::EdwardsMap;
use msm_engine::{Error, filled};

use super::edwards::{equation, image, model_generator, model_map};

/// The points that share an inversion.
const BATCH: usize = 256;

/// The map between the two forms of `P` that takes one generator to the other.
fn between_forms<P: SWCurveConfig + TECurveConfig>() -> Option<EdwardsMap<P::BaseField>> {
    let (map, [x, y], generator) = (model_map::<P>(), model_generator::<P>(), <P as SWCurveConfig>::GENERATOR);
    // The model is the curve's own form with `x` and `y` over `λ²` and `λ³`.
    let (square, cube) = (generator.x * x.inverse()?, generator.y * y.inverse()?);
    let lambda = cube * square.inverse()?;
    let map = EdwardsMap { root: map.root * square, offset: map.offset * square, scale: map.scale * lambda };
    (lambda.square() == square && equation(map)[0] == <P as SWCurveConfig>::COEFF_A).then_some(map)
}

/// The same points in the twisted Edwards form of their curve. The map takes generator to generator.
///
/// ```
/// use ark_bls12_377::{G1Affine, G1TEAffine};
/// use ark_ec::AffineRepr;
///
/// let points = [G1Affine::generator(), G1Affine::zero()];
/// assert_eq!(msm::to_edwards(&points)?, [G1TEAffine::generator(), G1TEAffine::zero()]);
/// assert_eq!(msm::to_weierstrass(&msm::to_edwards(&points)?)?, points);
/// # Ok::<(), msm::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::UnrelatedForms`] if the curve's two generators are not one point, [`Error::NoEdwardsCoordinates`] for the
/// few points of order 2 or 4 that an incomplete Edwards curve lacks, or if memory runs out.
pub fn to_edwards<P: SWCurveConfig + TECurveConfig>(points: &[sw::Affine<P>]) -> Result<Vec<Affine<P>>, Error> {
    let (map, one) = (between_forms::<P>().ok_or(Error::UnrelatedForms)?, P::BaseField::ONE);
    convert(
        points,
        |point| point.y * (point.x - map.root + map.offset),
        |point, inverse| {
            let shifted = point.x - map.root;
            match inverse.is_zero() {
                _ if point.is_zero() => Ok(Affine::zero()),
                true if shifted.is_zero() => Ok(Affine::new_unchecked(shifted, -one)),
                true => Err(Error::NoEdwardsCoordinates),
                false => Ok(Affine::new_unchecked(
                    map.scale * shifted * (shifted + map.offset) * inverse,
                    (shifted - map.offset) * point.y * inverse,
                )),
            }
        },
    )
}

/// The inverse of [`to_edwards`]. Every point has an image.
pub fn to_weierstrass<P: SWCurveConfig + TECurveConfig>(points: &[Affine<P>]) -> Result<Vec<sw::Affine<P>>, Error> {
    let map = between_forms::<P>().ok_or(Error::UnrelatedForms)?;
    convert(
        points,
        |point| point.x - point.x * point.y,
        |point, inverse| {
            let [x, y] = image(map, point, inverse);
            Ok(if point.is_zero() { sw::Affine::identity() } else { sw::Affine::new_unchecked(x, y) })
        },
    )
}

/// Gives `finish` each point with the inverse of its `denominator`, or with zero.
fn convert<A: AffineRepr, B: AffineRepr>(
    points: &[A],
    denominator: impl Fn(&A) -> A::BaseField,
    finish: impl Fn(&A, A::BaseField) -> Result<B, Error>,
) -> Result<Vec<B>, Error> {
    let mut all = filled(points.len(), B::zero())?;
    for (points, out) in points.chunks(BATCH).zip(all.chunks_mut(BATCH)) {
        let mut inverses: Vec<_> = points.iter().map(&denominator).collect();
        serial_batch_inversion_and_mul(&mut inverses, &A::BaseField::ONE);
        for ((point, inverse), out) in points.iter().zip(inverses).zip(out) {
            *out = finish(point, inverse)?;
        }
    }
    Ok(all)
}
