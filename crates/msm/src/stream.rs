//! Sums whose input comes in pieces.

use core::marker::PhantomData;

use msm_curves::Curve;
use msm_engine::Error;

use crate::arkworks::{Point, PointSlice, Scalar, ScalarSlice};
use crate::options::Options;

/// A sum whose points and scalars come in pieces, for input that is larger than memory.
/// Pieces of a few thousand points for each thread, or more, are about as fast as one call.
///
/// ```
/// # use ark_bn254::{Fr, G1Affine};
/// # use ark_ec::AffineRepr;
/// # let (points, scalars) = ([G1Affine::generator(); 4], [1, 2, 3, 4].map(Fr::from));
/// let mut stream = msm::Options::new().stream()?;
/// for (points, scalars) in points.chunks(2).zip(scalars.chunks(2)) {
///     stream.push(points, scalars)?;
/// }
/// assert_eq!(stream.finish()?, msm::msm(&points, &scalars)?);
/// # Ok::<(), msm::Error>(())
/// ```
pub struct Stream<'a, A: Point> {
    curve: &'static Curve,
    pub(crate) engine: msm_engine::Stream<'a>,
    points: PhantomData<A>,
}

impl<'a> Options<'a> {
    /// Starts a [`Stream`]. Its [`Progress::total`](crate::Progress::total) counts the pieces so far.
    pub fn stream<A: Point>(self) -> Result<Stream<'a, A>, Error> {
        let curve = A::curve()?;
        Ok(Stream { curve, engine: self.0.stream(curve)?, points: PhantomData })
    }
}

impl<'a, A: Point> Stream<'a, A> {
    /// Adds `Σ scalars[i]·points[i]`.
    ///
    /// # Errors
    ///
    /// After [`Error::Cancelled`], or a panic in the progress callback, every call fails. Any other error leaves the
    /// sum as it was.
    pub fn push(&mut self, points: &[A], scalars: &[impl Scalar<A::ScalarField>]) -> Result<(), Error> {
        self.engine.push(&PointSlice(self.curve, points), &ScalarSlice::new(scalars))
    }

    /// The sum of all pieces.
    pub fn finish(self) -> Result<A::Group, Error> {
        A::from_jacobian(self.curve, &self.engine.finish()?)
    }
}
