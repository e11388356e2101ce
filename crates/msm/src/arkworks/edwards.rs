//! Twisted Edwards curves, `a·x² + y² = 1 + d·x²y²`. The engine sees their points in Weierstrass form.

use alloc::vec::Vec;

use ark_ec::twisted_edwards::{Affine, Projective, TECurveConfig};
use ark_ff::{Field, One, Zero};
use msm_curves::{Curve, EdwardsMap};
use msm_engine::{Error, normalize};

use super::field::Coordinate;
use super::point::{Adapter, Model, Point};
use super::scalar::ScalarField;

/// The map to a Weierstrass form that takes no inversion to find.
pub(super) fn model_map<P: TECurveConfig>() -> EdwardsMap<P::BaseField> {
    let [scale, nine] = [6u64, 9].map(P::BaseField::from);
    EdwardsMap { root: scale * (P::COEFF_A + P::COEFF_D), offset: nine * (P::COEFF_A - P::COEFF_D), scale }
}

/// [`model_map`] as the engine takes it.
pub(crate) fn model_words<P: TECurveConfig<BaseField: Coordinate>>() -> EdwardsMap<Vec<u64>> {
    model_map::<P>().map(Coordinate::to_words)
}

/// The `a` and `b` of the Weierstrass curve that `map` leads to.
pub(super) fn equation<F: Field>(EdwardsMap { root, offset, .. }: EdwardsMap<F>) -> [F; 2] {
    let a = offset.square() - root.square().double() - root.square();
    [a, -root * (root.square() + a)]
}

/// The image of a point other than the neutral one, given the inverse of `x·(1 − y)`, or zero if there is none.
pub(super) fn image<P: TECurveConfig>(
    map: EdwardsMap<P::BaseField>,
    point: &Affine<P>,
    inverse: P::BaseField,
) -> [P::BaseField; 2] {
    let ratio = (map.offset + map.offset * point.y) * inverse;
    [map.root + ratio * point.x, map.scale * ratio]
}

pub(super) fn model_generator<P: TECurveConfig>() -> [P::BaseField; 2] {
    let Affine { x, y } = P::GENERATOR;
    image(model_map::<P>(), &P::GENERATOR, (x - x * y).inverse().unwrap_or_default())
}

/// The map to the form with `a = −1` that has this root and offset.
pub(super) fn with_minus_one<F: Coordinate>(root: F, offset: F) -> Option<EdwardsMap<Vec<u64>>> {
    let scale = (-root.double() - root - offset.double()).sqrt()?;
    Some(EdwardsMap { root, offset, scale }.map(F::to_words))
}

/// The points whose images on the model are the packed canonical `images`, which it spoils.
fn read_images<'a, P: TECurveConfig<BaseField: Coordinate>>(
    curve: &Curve,
    images: &'a mut [u64],
) -> Result<impl Iterator<Item = Affine<P>> + use<'a, P>, Error> {
    let (words, map) = (P::BaseField::WORDS, model_words::<P>());
    let count = images.len() / (2 * words);
    map.to_edwards(curve.field(), curve.origin(), images, count, 2 * words).map_err(|_| Error::NoEdwardsCoordinates)?;
    let read = P::BaseField::from_words;
    Ok(images.chunks(2 * words).map(move |point| Affine::new_unchecked(read(point), read(&point[words..]))))
}

impl<P: TECurveConfig<BaseField: Coordinate, ScalarField: ScalarField>> Point for Affine<P> {}

impl<P: TECurveConfig<BaseField: Coordinate, ScalarField: ScalarField>> Adapter for Affine<P> {
    const COLUMNS: usize = 12;

    fn model() -> Model<P::BaseField> {
        let [a, b] = equation(model_map::<P>());
        let edwards = || with_minus_one(model_map::<P>().root, model_map::<P>().offset);
        Model { a, b, generator: model_generator::<P>, has_cofactor: true, edwards: Some(edwards) }
    }

    fn write_points(curve: &Curve, points: &[Self], picks: &[u8], out: &mut [u64], stride: usize) {
        for (&pick, out) in picks.iter().zip(out.chunks_mut(stride)) {
            points[usize::from(pick)].x.write_words(out);
            points[usize::from(pick)].y.write_words(&mut out[Self::WORDS..]);
        }
        model_words::<P>().to_weierstrass(curve.field(), curve.origin(), out, picks.len(), stride);
    }

    fn from_jacobian(curve: &Curve, words: &[u64]) -> Result<Projective<P>, Error> {
        Ok(read_images(curve, &mut normalize(curve, words))?.next().unwrap_or_default().into())
    }

    fn read_affine(curve: &Curve, words: &mut [u64], out: &mut [Self]) -> Result<(), Error> {
        out.iter_mut().zip(read_images(curve, words)?).for_each(|(out, point)| *out = point);
        Ok(())
    }

    fn is_disguised(&self) -> bool {
        (self.x.is_zero() || self.y.is_one() || (-self.y).is_one()) && !self.is_on_curve()
    }
}
