//! The entry points on slices.

use alloc::vec::Vec;

use ark_ec::CurveGroup;
use ark_ff::Zero;

use crate::arkworks::{Both, GroupOf};
use crate::engine::{self, Job};
use crate::{Error, Options, Point, Scalar};

/// `Σ scalars[i]·points[i]`.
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
        let group = GroupOf::<A>::new();
        let job = group.job(points, scalars)?;
        match scalars {
            // Adding the points first leaves one multiplication.
            [first, rest @ ..] if rest.len() > 2 && self.is_unforced() && rest.iter().all(|scalar| scalar == first) => {
                let last_step = Options::new().backend(self.chosen_backend()?);
                let total = self.sum::<A>(&group, &job.with_ones())?.into_affine();
                last_step.sum::<A>(&group, &group.job(&[total], &[*first])?)
            }
            _ => self.sum::<A>(&group, &job),
        }
    }

    /// One sum for each pair of points and scalars. Small sums share lanes and threads, so this is faster than a
    /// call for each. The pairs may differ in length, and may borrow the same points.
    pub fn msm_each<'s, A: Point, S: Scalar<A::ScalarField> + 's>(
        self,
        inputs: impl IntoIterator<Item = (&'s [A], &'s [S])>,
    ) -> Result<Vec<A::Group>, Error> {
        let group = GroupOf::<A>::new();
        let slices = try_collect(inputs.into_iter().map(|(points, scalars)| group.job(points, scalars)))?;
        let jobs = try_collect(slices.iter().map(|job| Ok(job as &dyn Job)))?;
        let mut sums = try_collect(jobs.iter().map(|_| Ok(A::Group::zero())))?;
        engine::sum_each(&group, &jobs, self, &mut |number, part| sums[number] += A::from_jacobian(part))?;
        Ok(sums)
    }

    /// The sums of the same scalars over two groups of one order, such as G1 and G2, with the digits and the schedule
    /// computed once.
    pub fn msm_pair<A: Point, B: Point<ScalarField = A::ScalarField>>(
        self,
        first: &[A],
        second: &[B],
        scalars: &[impl Scalar<A::ScalarField>],
    ) -> Result<(A::Group, B::Group), Error> {
        let group = Both::<GroupOf<A>, GroupOf<B>>::new();
        let job = Both(group.0.job(first, scalars)?, group.1.job(second, scalars)?);
        let mut sums = (A::Group::zero(), B::Group::zero());
        engine::sum(&group, &job, self, &mut |part| {
            sums.0 += A::from_jacobian(part);
            sums.1 += B::from_jacobian(&part[3 * A::WORDS..]);
        })?;
        Ok(sums)
    }

    pub(crate) fn sum<A: Point>(self, group: &GroupOf<A>, job: &dyn Job) -> Result<A::Group, Error> {
        let mut sum = A::Group::zero();
        engine::sum(group, job, self, &mut |part| sum += A::from_jacobian(part))?;
        Ok(sum)
    }
}

/// Collects `items`, with an error in place of an abort if memory runs out.
pub(crate) fn try_collect<T>(items: impl Iterator<Item = Result<T, Error>>) -> Result<Vec<T>, Error> {
    let mut all = Vec::new();
    for item in items {
        all.try_reserve(1).map_err(|_| Error::OutOfMemory { bytes: 2 * size_of_val(&all[..]) })?;
        all.push(item?);
    }
    Ok(all)
}
