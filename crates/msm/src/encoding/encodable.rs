//! The kinds of point that have encodings.

use ark_ec::short_weierstrass as sw;
use ark_ec::twisted_edwards::{self as te, TECurveConfig};
use msm_curves::bytes::{self, Layout, PointFormat};

use crate::arkworks::{Coordinate, Curve, Point, ScalarField, model_words};

/// A point that has encodings: an affine point of a short Weierstrass [`Curve`] or of a twisted Edwards curve.
/// This trait is sealed.
pub trait Encodable: Point + Decoder {}

impl<P: Curve> Encodable for sw::Affine<P> {}

impl<P: TECurveConfig<BaseField: Coordinate, ScalarField: ScalarField>> Encodable for te::Affine<P> {}

pub trait Decoder: Sized {
    /// How `format` lays out these points.
    fn layout(curve: &'static msm_curves::Curve, format: PointFormat) -> Result<Layout, bytes::Error>;
}

impl<P: Curve> Decoder for sw::Affine<P> {
    fn layout(curve: &'static msm_curves::Curve, format: PointFormat) -> Result<Layout, bytes::Error> {
        curve.layout(format)
    }
}

impl<P: TECurveConfig<BaseField: Coordinate, ScalarField: ScalarField>> Decoder for te::Affine<P> {
    fn layout(curve: &'static msm_curves::Curve, format: PointFormat) -> Result<Layout, bytes::Error> {
        curve.edwards_layout(format, model_words::<P>)
    }
}
