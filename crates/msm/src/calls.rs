//! The entry points on slices.

use alloc::vec::Vec;

use msm_engine::Error;

use crate::arkworks::{Point, PointSlice, Scalar, ScalarSlice, sums};
use crate::options::Options;

/// `Σ scalars[i]·points[i]`, exactly, for any points of the curve.
///
/// ```
/// use ark_bls12_381::{Fr, G1Affine};
/// use ark_ec::AffineRepr;
///
/// let g = G1Affine::generator();
/// assert_eq!(msm::msm(&[g, -g], &[Fr::from(7), Fr::from(2)])?, g * Fr::from(5));
/// # Ok::<(), msm::Error>(())
/// ```
///
/// # Errors
///
/// If the lengths differ or memory runs out.
pub fn msm<A: Point>(points: &[A], scalars: &[A::ScalarField]) -> Result<A::Group, Error> {
    Options::new().msm(points, scalars)
}

/// [`msm`] for `BigInt`s, primitive integers or `bool`s.
///
/// ```
/// # use ark_bls12_381::{Fr, G1Affine};
/// # use ark_ec::AffineRepr;
/// # let g = G1Affine::generator();
/// assert_eq!(msm::msm_integers(&[g, g], &[7i8, -2])?, g * Fr::from(5));
/// # Ok::<(), msm::Error>(())
/// ```
pub fn msm_integers<A: Point>(points: &[A], scalars: &[impl Scalar<A::ScalarField>]) -> Result<A::Group, Error> {
    Options::new().msm(points, scalars)
}

impl Options<'_> {
    /// `Σ scalars[i]·points[i]`, for any kind of [`Scalar`].
    pub fn msm<A: Point>(self, points: &[A], scalars: &[impl Scalar<A::ScalarField>]) -> Result<A::Group, Error> {
        let curve = A::curve()?;
        A::from_jacobian(curve, &self.0.sum(curve, &PointSlice(curve, points), &ScalarSlice::new(scalars))?)
    }

    /// One sum for each pair of points and scalars. Small sums share lanes and threads, so this is faster than a
    /// call for each. The pairs may differ in length, and may borrow the same points.
    pub fn msm_each<'s, A: Point, S: Scalar<A::ScalarField> + 's>(
        self,
        inputs: impl IntoIterator<Item = (&'s [A], &'s [S])>,
    ) -> Result<Vec<A::Group>, Error> {
        let curve = A::curve()?;
        let jobs = inputs.into_iter().map(|(points, scalars)| (PointSlice(curve, points), ScalarSlice::new(scalars)));
        sums::<A>(curve, jobs.size_hint().0, |emit| self.0.sum_each(curve, jobs, emit))
    }

    /// The sums of the same scalars over two groups of one order, such as G1 and G2, with the digits and the schedule
    /// computed once.
    pub fn msm_pair<A: Point, B: Point<ScalarField = A::ScalarField>>(
        self,
        first: &[A],
        second: &[B],
        scalars: &[impl Scalar<A::ScalarField>],
    ) -> Result<(A::Group, B::Group), Error> {
        let (one, other) = (A::curve()?, B::curve()?);
        let (first, second) = (&PointSlice(one, first), &PointSlice(other, second));
        let sums = self.0.sum_pair([one, other], [first, second], &ScalarSlice::new(scalars))?;
        Ok((A::from_jacobian(one, &sums[0])?, B::from_jacobian(other, &sums[1])?))
    }
}
