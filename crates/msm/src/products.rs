//! Many products, each with a result of its own. All are exact for any points of the curve.

use alloc::vec::Vec;
use core::slice::from_ref;

use msm_curves::Curve;
use msm_engine::{Error, Store, filled};

use crate::arkworks::{Point, PointSlice, Scalar, ScalarSlice, store};
use crate::options::Options;

/// `scalars[i]·point` for each scalar.
///
/// ```
/// use ark_bn254::{Fr, G1Affine};
/// use ark_ec::AffineRepr;
///
/// let g = G1Affine::generator();
/// assert_eq!(msm::batch_mul(&g, &[1, -1, 0].map(Fr::from))?, [g, -g, G1Affine::zero()]);
/// # Ok::<(), msm::Error>(())
/// ```
pub fn batch_mul<A: Point>(point: &A, scalars: &[A::ScalarField]) -> Result<Vec<A>, Error> {
    Options::new().batch_mul(point, scalars)
}

/// `scalars[i]·points[i]` for each point.
pub fn mul_each<A: Point>(points: &[A], scalars: &[A::ScalarField]) -> Result<Vec<A>, Error> {
    Options::new().mul_each(points, scalars)
}

/// `scalar·points[i]` for each point.
pub fn mul_all<A: Point>(points: &[A], scalar: A::ScalarField) -> Result<Vec<A>, Error> {
    Options::new().mul_all(points, scalar)
}

/// `low[i] + scalar·high[i]` for each pair of points, as in a round of an inner product argument.
pub fn fold<A: Point>(low: &[A], high: &[A], scalar: A::ScalarField) -> Result<Vec<A>, Error> {
    Options::new().fold(low, high, scalar)
}

/// The `count` points that `compute` stores.
fn collect<A: Point>(
    count: usize,
    compute: impl FnOnce(&'static Curve, &mut [A], Store<'_, A>) -> Result<(), Error>,
) -> Result<Vec<A>, Error> {
    let (curve, mut all) = (A::curve()?, filled(count, A::zero())?);
    compute(curve, &mut all, &store(curve)).map(|()| all)
}

impl Options<'_> {
    /// [`batch_mul`] for any kind of [`Scalar`].
    pub fn batch_mul<A: Point>(self, point: &A, scalars: &[impl Scalar<A::ScalarField>]) -> Result<Vec<A>, Error> {
        collect(scalars.len(), |curve, out, store| {
            self.0.batch_mul(curve, &PointSlice(curve, from_ref(point)), &ScalarSlice::new(scalars), out, store)
        })
    }

    /// [`mul_each`] for any kind of [`Scalar`].
    pub fn mul_each<A: Point>(self, points: &[A], scalars: &[impl Scalar<A::ScalarField>]) -> Result<Vec<A>, Error> {
        collect(points.len(), |curve, out, store| {
            self.0.mul_each(curve, &PointSlice(curve, points), &ScalarSlice::new(scalars), out, store)
        })
    }

    /// [`mul_all`] for any kind of [`Scalar`].
    pub fn mul_all<A: Point>(self, points: &[A], scalar: impl Scalar<A::ScalarField>) -> Result<Vec<A>, Error> {
        collect(points.len(), |curve, out, store| {
            self.0.mul_all(curve, &PointSlice(curve, points), &ScalarSlice::new(&[scalar]), out, store)
        })
    }

    /// [`fold`] for any kind of [`Scalar`].
    pub fn fold<A: Point>(self, low: &[A], high: &[A], scalar: impl Scalar<A::ScalarField>) -> Result<Vec<A>, Error> {
        collect(low.len(), |curve, out, store| {
            let (low, high) = (&PointSlice(curve, low), &PointSlice(curve, high));
            self.0.fold(curve, [low, high], &ScalarSlice::new(&[scalar]), out, store)
        })
    }
}
