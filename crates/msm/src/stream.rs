//! Sums whose input comes in pieces.

use ark_ff::Zero;

use crate::arkworks::GroupOf;
use crate::{Error, Options, Point, Scalar, engine};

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
    group: GroupOf<A>,
    engine: engine::Stream<'a>,
    sum: A::Group,
}

impl<'a> Options<'a> {
    /// Starts a [`Stream`]. Its [`Progress::total`](crate::Progress::total) counts the pieces so far.
    pub fn stream<A: Point>(self) -> Result<Stream<'a, A>, Error> {
        let group = GroupOf::new(&self);
        Ok(Stream { engine: engine::Stream::new(&group, self)?, group, sum: A::Group::zero() })
    }
}

impl<'a, A: Point> Stream<'a, A> {
    /// Adds `Σ scalars[i]·points[i]`.
    ///
    /// # Errors
    ///
    /// After [`Error::Cancelled`] every call fails. Any other error leaves the sum as it was.
    pub fn push(&mut self, points: &[A], scalars: &[impl Scalar<A::ScalarField>]) -> Result<(), Error> {
        self.push_job(&self.group.job(points, scalars)?)
    }

    pub(crate) fn push_job(&mut self, job: &dyn engine::Job) -> Result<(), Error> {
        self.engine.push(job, &mut |part| self.sum += A::from_jacobian(part))
    }

    pub(crate) fn options(&self) -> &Options<'a> {
        &self.engine.options
    }

    /// The sum of all pieces.
    pub fn finish(mut self) -> Result<A::Group, Error> {
        self.engine.finish(&mut |part| self.sum += A::from_jacobian(part))?;
        Ok(self.sum)
    }
}
