//! Twisted Edwards curves, `a·x² + y² = 1 + d·x²y²`. The engine sees their points in Weierstrass form.

use alloc::vec::Vec;

use ark_ec::short_weierstrass::{self as sw, SWCurveConfig};
use ark_ec::twisted_edwards::{Affine, Projective, TECurveConfig};
use ark_ec::{AdditiveGroup, AffineRepr};
use ark_ff::{Field, Zero, serial_batch_inversion_and_mul};
use msm_curves::EdwardsMap;
use msm_curves::glv::Endomorphism;

use super::field::Coordinate;
use super::point::{Adapter, Point, find_endomorphism};
use super::scalar::ScalarField;
use crate::Error;
use crate::engine::try_collect;

/// The points that share an inversion.
const BATCH: usize = 256;

/// The map to a Weierstrass form that takes no inversion to find, and that form's `a`.
fn model<P: TECurveConfig>() -> (EdwardsMap<P::BaseField>, P::BaseField) {
    let [scale, nine] = [6u64, 9].map(P::BaseField::from);
    let (root, offset) = (scale * (P::COEFF_A + P::COEFF_D), nine * (P::COEFF_A - P::COEFF_D));
    (EdwardsMap { root, offset, scale }, offset.square() - root.square().double() - root.square())
}

/// The map to the form with `a = −1` that has this root and offset, and twice its `d`.
pub(super) fn with_minus_one<F: Field>(root: F, offset: F) -> Option<(EdwardsMap<F>, F)> {
    let thrice = root.double() + root;
    let square = -thrice - offset.double();
    Some((EdwardsMap { root, offset, scale: square.sqrt()? }, (thrice - offset.double()).double() * square.inverse()?))
}

/// Maps each of `points` to `[X, Y]`, or to zeros if it is the identity.
fn weierstrass_points<P: TECurveConfig>(
    map: EdwardsMap<P::BaseField>,
    points: impl Iterator<Item = Affine<P>> + Clone,
) -> impl Iterator<Item = [P::BaseField; 2]> {
    let one = P::BaseField::ONE;
    let mut inverses: Vec<_> = points.clone().map(|point| (one - point.y) * point.x).collect();
    serial_batch_inversion_and_mul(&mut inverses, &map.offset);
    points.zip(inverses).map(move |(point, inverse)| {
        let ratio = (one + point.y) * inverse;
        if inverse.is_zero() { [inverse; 2] } else { [map.root + ratio * point.x, map.scale * ratio] }
    })
}

/// The image of a Jacobian point. What the map misses, and only points of even order do, gives the identity.
fn edwards_point<P: TECurveConfig>(map: EdwardsMap<P::BaseField>, [x, y, z]: [P::BaseField; 3]) -> Projective<P> {
    let z_squared = z.square();
    let (m, k) = (x - map.root * z_squared, map.offset * z_squared);
    let (x_above, y_above, y_below) = (map.scale * m * z, m - k, m + k);
    if z.is_zero() || y.is_zero() || y_below.is_zero() {
        return Projective::ZERO;
    }
    Projective::new_unchecked(x_above * y_below, y_above * y, x_above * y_above, y * y_below)
}

impl<P: TECurveConfig<BaseField: Coordinate, ScalarField: ScalarField>> Point for Affine<P> {}

impl<P: TECurveConfig<BaseField: Coordinate, ScalarField: ScalarField>> Adapter for Affine<P> {
    fn coefficient_a() -> P::BaseField {
        model::<P>().1
    }

    /// Of the curves with `a = 0` over one field, only one has the order of a tabled group with `b = 1`.
    fn endomorphism() -> Option<&'static Endomorphism> {
        find_endomorphism::<Self>(P::BaseField::ONE)
    }

    fn edwards_form() -> Option<(EdwardsMap<P::BaseField>, P::BaseField)> {
        let (map, _) = model::<P>();
        with_minus_one(map.root, map.offset)
    }

    fn write_points(points: &[Self], picks: &[u8], out: &mut [u64], stride: usize) {
        let mapped = weierstrass_points(model::<P>().0, picks.iter().map(|&pick| points[usize::from(pick)]));
        for ([x, y], out) in mapped.zip(out.chunks_mut(stride)) {
            x.write_words(out);
            y.write_words(&mut out[Self::WORDS..]);
        }
    }

    fn from_coordinates(jacobian: [P::BaseField; 3]) -> Projective<P> {
        edwards_point(model::<P>().0, jacobian)
    }

    /// Points outside the subgroup can add up to a `Z` of zero, on which arkworks panics.
    fn normalize(sum: Projective<P>) -> Self {
        if sum.z.is_zero() { Self::zero() } else { sum.into() }
    }
}

/// The map between the two forms of `P` that takes one generator to the other.
fn between_forms<P: SWCurveConfig + TECurveConfig>() -> Option<EdwardsMap<P::BaseField>> {
    let ((map, a), generator) = (model::<P>(), <P as SWCurveConfig>::GENERATOR);
    let [x, y] = weierstrass_points(map, [<P as TECurveConfig>::GENERATOR].into_iter()).next()?;
    // The model is the curve's own form with `x` and `y` over `λ²` and `λ³`.
    let (square, cube) = (generator.x * x.inverse()?, generator.y * y.inverse()?);
    let lambda = cube * square.inverse()?;
    let is_isomorphism = lambda.square() == square && a * square.square() == <P as SWCurveConfig>::COEFF_A;
    is_isomorphism.then(|| EdwardsMap {
        root: map.root * square,
        offset: map.offset * square,
        scale: map.scale * lambda,
    })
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
/// [`Error::UnrelatedForms`] if the curve's two generators are not one point, or if memory runs out.
pub fn to_edwards<P: SWCurveConfig + TECurveConfig>(points: &[sw::Affine<P>]) -> Result<Vec<Affine<P>>, Error> {
    let map = between_forms::<P>().ok_or(Error::UnrelatedForms)?;
    let image = |point: &sw::Affine<P>| {
        point.xy().map_or(Projective::<P>::ZERO, |(x, y)| edwards_point(map, [x, y, P::BaseField::ONE]))
    };
    try_collect(points.chunks(BATCH).flat_map(|points| {
        let images: Vec<_> = points.iter().map(image).collect();
        let mut inverses: Vec<_> = images.iter().map(|image| image.z).collect();
        serial_batch_inversion_and_mul(&mut inverses, &P::BaseField::ONE);
        images
            .into_iter()
            .zip(inverses)
            .map(|(image, inverse)| Ok(Affine::new_unchecked(image.x * inverse, image.y * inverse)))
    }))
}

/// The inverse of [`to_edwards`], with the same errors.
pub fn to_weierstrass<P: SWCurveConfig + TECurveConfig>(points: &[Affine<P>]) -> Result<Vec<sw::Affine<P>>, Error> {
    let map = between_forms::<P>().ok_or(Error::UnrelatedForms)?;
    let images = points.chunks(BATCH).flat_map(|points| weierstrass_points(map, points.iter().copied()));
    try_collect(
        images.map(|[x, y]| Ok(if y.is_zero() { sw::Affine::identity() } else { sw::Affine::new_unchecked(x, y) })),
    )
}
