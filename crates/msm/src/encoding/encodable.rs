//! The kinds of point that have encodings.

use ark_ec::short_weierstrass::Affine;
use msm_curves::bytes::PointFormat;
use msm_engine::Error;

use crate::arkworks::{Curve, Point, from_affine};

/// A point that has encodings: `Affine<P>` for any [`Curve`]. This trait is sealed.
pub trait Encodable: Point + Decoder {}

impl<P: Curve> Encodable for Affine<P> {}

pub trait Decoder: Sized {
    /// The engine's name for `format` on these points.
    fn format(format: PointFormat) -> PointFormat {
        format
    }

    /// Reads packed canonical affine points, which it may spoil.
    fn read_points(curve: &msm_curves::Curve, words: &mut [u64], out: &mut [Self]) -> Result<(), Error>;
}

impl<P: Curve> Decoder for Affine<P> {
    fn read_points(curve: &msm_curves::Curve, words: &mut [u64], out: &mut [Self]) -> Result<(), Error> {
        let points = words.chunks(2 * curve.field().one().len());
        out.iter_mut().zip(points).for_each(|(out, words)| *out = from_affine(curve, words));
        Ok(())
    }
}
