//! The entry points on slices.

use alloc::vec::Vec;

use ark_ff::Zero;

use crate::arkworks::{Both, GroupOf, Ones};
use crate::engine::{self, Job, try_collect};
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
    Options::new().msm_in(&GroupOf::affine(), points, scalars)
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
    Options::new().msm_in(&GroupOf::affine(), points, scalars)
}

impl Options<'_> {
    /// `Σ scalars[i]·points[i]`, for any kind of [`Scalar`].
    pub fn msm<A: Point>(self, points: &[A], scalars: &[impl Scalar<A::ScalarField>]) -> Result<A::Group, Error> {
        let group = GroupOf::new(&self);
        self.msm_in(&group, points, scalars)
    }

    /// One sum for each pair of points and scalars. Small sums share lanes and threads, so this is faster than a
    /// call for each. The pairs may differ in length, and may borrow the same points.
    pub fn msm_each<'s, A: Point, S: Scalar<A::ScalarField> + 's>(
        self,
        inputs: impl IntoIterator<Item = (&'s [A], &'s [S])>,
    ) -> Result<Vec<A::Group>, Error> {
        let group = GroupOf::<A>::new(&self);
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
        let group = Both::new(GroupOf::new(&self), GroupOf::new(&self));
        self.pair_in(group, first, second, scalars)
    }

    pub(crate) fn pair_in<A: Point, B: Point<ScalarField = A::ScalarField>>(
        self,
        group: Both<GroupOf<A>, GroupOf<B>>,
        first: &[A],
        second: &[B],
        scalars: &[impl Scalar<A::ScalarField>],
    ) -> Result<(A::Group, B::Group), Error> {
        let job = Both(group.0.job(first, scalars)?, group.1.job(second, scalars)?);
        let mut sums = (A::Group::zero(), B::Group::zero());
        engine::sum(&group, &job, self, &mut |part| {
            sums.0 += A::from_jacobian(part);
            sums.1 += B::from_jacobian(&part[3 * A::WORDS..]);
        })?;
        Ok(sums)
    }

    /// If the points are all one, adding the scalars first leaves one multiplication.
    fn msm_in<A: Point>(
        mut self,
        group: &GroupOf<A>,
        points: &[A],
        scalars: &[impl Scalar<A::ScalarField>],
    ) -> Result<A::Group, Error> {
        let job = group.job(points, scalars)?;
        if let Some(point) = common(points).filter(|_| points.len() > 1 && self.is_unforced()) {
            let total: A::ScalarField = scalars.iter().map(|scalar| A::ScalarField::from(scalar.to_integer())).sum();
            self.report(points.len(), points.len())?;
            return self.without_progress().msm_in(group, &[point], &[total]);
        }
        self.sum(group, &job, common(scalars), &|job, options, add| engine::sum(group, job, options, add))
    }

    /// Gives `job` to `engine`. If its scalars are all `common`, adding the points first leaves one multiplication.
    pub(crate) fn sum<A: Point>(
        self,
        group: &GroupOf<A>,
        job: &dyn Job,
        common: Option<impl Scalar<A::ScalarField>>,
        engine: &Summation<'_>,
    ) -> Result<A::Group, Error> {
        let mut sum = A::Group::zero();
        let add = &mut |part: &[u64]| sum += A::from_jacobian(part);
        let Some(common) = common.filter(|_| job.count() > 3 && self.is_unforced()) else {
            return engine(job, self, add).map(|()| sum);
        };
        let last_step = Options::new().backend(self.chosen_backend()?);
        engine(&Ones(job), self, add)?;
        last_step.msm_in(group, &[A::normalize(sum)], &[common])
    }
}

/// The value of all `items`, if they have but one.
pub(crate) fn common<T: Copy + PartialEq>(items: &[T]) -> Option<T> {
    items.first().copied().filter(|first| items.iter().all(|item| item == first))
}

/// A call into the engine, which gives the parts of the sum to its last argument.
type Summation<'a> = dyn Fn(&dyn Job, Options<'_>, &mut dyn FnMut(&[u64])) -> Result<(), Error> + 'a;
