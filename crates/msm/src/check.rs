//! The check of points that are arkworks' values already.

use msm_curves::bytes::{self, Reason};
use msm_engine::Error;

use crate::arkworks::{Point, PointSlice};
use crate::options::Options;

/// Checks that all points are on the curve and in the subgroup. Many are tested together, and a bad list then passes
/// with probability at most 2^−128.
///
/// ```
/// use ark_bls12_381::{Fq, G1Affine};
/// use ark_ec::AffineRepr;
///
/// let points = [G1Affine::generator(), G1Affine::new_unchecked(Fq::from(0), Fq::from(2))];
/// assert_eq!(msm::check_points(&points).unwrap_err().to_string(), "point 1: not in the subgroup");
/// ```
///
/// # Errors
///
/// [`Error::Encoding`] names the first bad point and the reason.
pub fn check_points<A: Point>(points: &[A]) -> Result<(), Error> {
    Options::new().check_points(points)
}

impl Options<'_> {
    /// See [`check_points`]. [`assume_subgroup`](Self::assume_subgroup) has no effect on it.
    pub fn check_points<A: Point>(self, points: &[A]) -> Result<(), Error> {
        let (curve, disguised) = (A::curve()?, points.iter().position(A::is_disguised));
        self.0.check_points(curve, &PointSlice(curve, &points[..disguised.unwrap_or(points.len())]))?;
        disguised.map_or(Ok(()), |index| Err(bytes::Error::Point { index, reason: Reason::NotOnCurve }.into()))
    }
}
