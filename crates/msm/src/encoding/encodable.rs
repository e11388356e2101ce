//! The kinds of point that have encodings.

use ark_ec::short_weierstrass as sw;
use ark_ec::twisted_edwards::{self as te, TECurveConfig};
use msm_curves::bytes::{self, Layout, PointFormat};
use msm_engine::Error;

use crate::arkworks::{Coordinate, Curve, Point, ScalarField, from_affine, model_words, read_images};

/// A point that has encodings: an affine point of a short Weierstrass [`Curve`] or of a twisted Edwards curve.
/// This trait is sealed.
pub trait Encodable: Point + Decoder {}

impl<P: Curve> Encodable for sw::Affine<P> {}

impl<P: TECurveConfig<BaseField: Coordinate, ScalarField: ScalarField>> Encodable for te::Affine<P> {}

pub trait Decoder: Sized {
    /// How `format` lays out these points.
    fn layout(curve: &'static msm_curves::Curve, format: PointFormat) -> Result<Layout, bytes::Error>;

    /// Reads packed canonical affine points, which it may spoil.
    fn read_points(curve: &msm_curves::Curve, words: &mut [u64], out: &mut [Self]) -> Result<(), Error>;
}

impl<P: Curve> Decoder for sw::Affine<P> {
    fn layout(curve: &'static msm_curves::Curve, format: PointFormat) -> Result<Layout, bytes::Error> {
        curve.layout(format)
    }

    fn read_points(curve: &msm_curves::Curve, words: &mut [u64], out: &mut [Self]) -> Result<(), Error> {
        let points = words.chunks(2 * curve.field().one().len());
        out.iter_mut().zip(points).for_each(|(out, words)| *out = from_affine(curve, words));
        Ok(())
    }
}

impl<P: TECurveConfig<BaseField: Coordinate, ScalarField: ScalarField>> Decoder for te::Affine<P> {
    fn layout(curve: &'static msm_curves::Curve, format: PointFormat) -> Result<Layout, bytes::Error> {
        curve.edwards_layout(format, model_words::<P>)
    }

    fn read_points(curve: &msm_curves::Curve, words: &mut [u64], out: &mut [Self]) -> Result<(), Error> {
        out.iter_mut().zip(read_images(curve, words)?).for_each(|(out, point)| *out = point);
        Ok(())
    }
}
