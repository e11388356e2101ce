//! Sums over points that stay the same from call to call.

use alloc::vec::Vec;
use core::ops::{Bound, Range, RangeBounds};

use ark_ff::{Field, Zero};

use crate::arkworks::GroupOf;
use crate::calls::common;
use crate::engine::{Job, Table, try_collect};
use crate::error::check_lengths;
use crate::{Error, Method, Options, Point, Scalar};

/// The default budget for each point over a prime field, and for all of them.
const POINT_BYTES: usize = 1 << 10;
const TOTAL_BYTES: usize = 256_000_000;

/// Points with a table that makes each sum over them faster. It can be shared between threads.
///
/// ```
/// # use ark_bn254::{Fr, G1Affine};
/// # use ark_ec::AffineRepr;
/// # let (points, scalars) = ([G1Affine::generator(); 4], [1, 2, 3, 4].map(Fr::from));
/// let prepared = msm::Prepared::new(&points)?;
/// assert_eq!(prepared.msm(&scalars)?, msm::msm(&points, &scalars)?);
/// assert_eq!(prepared.msm_range(..2, &scalars[..2])?, msm::msm(&points[..2], &scalars[..2])?);
/// # Ok::<(), msm::Error>(())
/// ```
pub struct Prepared<A: Point> {
    pub(crate) group: GroupOf<A>,
    pub(crate) table: Table,
}

impl<A: Point> Prepared<A> {
    /// Spends at most 1 KB a point, and at most 256 MB unless the points alone take more. Over a quadratic extension,
    /// as in G2, both figures double.
    pub fn new(points: &[A]) -> Result<Self, Error> {
        Self::build(GroupOf::affine(), points, None, Options::new())
    }

    /// Makes the fastest table of at most `bytes`.
    ///
    /// # Errors
    ///
    /// [`Error::Budget`] names the least that works.
    pub fn with_budget(points: &[A], bytes: usize) -> Result<Self, Error> {
        Self::build(GroupOf::affine(), points, Some(bytes), Options::new())
    }

    fn build(group: GroupOf<A>, points: &[A], budget: Option<usize>, options: Options<'_>) -> Result<Self, Error> {
        let budget = budget.unwrap_or_else(|| Self::default_budget(points.len()));
        let table = Table::new(&group, &group.unchecked_job::<bool>(points, &[], points.len()), budget, options)?;
        Ok(Self { group, table })
    }

    /// The budget of [`new`](Self::new) for `count` points.
    pub fn default_budget(count: usize) -> usize {
        let usual = count.saturating_mul(POINT_BYTES).min(TOTAL_BYTES) * A::BaseField::extension_degree() as usize;
        usual.max(count.saturating_mul(16 * A::WORDS).saturating_add(63) / 64 * 64)
    }

    /// `Σ scalars[i]·points[i]`, with a scalar for every point.
    pub fn msm(&self, scalars: &[A::ScalarField]) -> Result<A::Group, Error> {
        self.msm_range(.., scalars)
    }

    /// The sum over the points in `range`, for any kind of [`Scalar`].
    pub fn msm_range(
        &self,
        range: impl RangeBounds<usize>,
        scalars: &[impl Scalar<A::ScalarField>],
    ) -> Result<A::Group, Error> {
        Options::new().msm_prepared(self, range, scalars)
    }

    /// The number of points.
    pub fn len(&self) -> usize {
        self.table.count()
    }

    /// Whether there are no points.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The memory that it holds, which is never more than the budget.
    pub fn bytes(&self) -> usize {
        self.table.bytes()
    }

    /// The method that the table is for.
    pub fn method(&self) -> Method {
        self.table.method()
    }

    /// How many copies `2^(k·s)·P` of each point the table has, `P` included. 0 means that it only keeps the points
    /// as they came, and converts them in each call.
    pub fn copies(&self) -> usize {
        self.table.copies()
    }

    /// The first point of `range`, and the job of its scalars.
    fn job<'s, S: Scalar<A::ScalarField>>(
        &self,
        range: impl RangeBounds<usize>,
        scalars: &'s [S],
    ) -> Result<(usize, impl Job + 's), Error> {
        let edge = |bound: Bound<&usize>, [included, excluded]: [usize; 2], unbounded| match bound {
            Bound::Included(edge) => edge.saturating_add(included),
            Bound::Excluded(edge) => edge.saturating_add(excluded),
            Bound::Unbounded => unbounded,
        };
        let (start, end) = (edge(range.start_bound(), [0, 1], 0), edge(range.end_bound(), [1, 0], self.len()));
        if start > end || end > self.len() {
            return Err(Error::Range { start, end, points: self.len() });
        }
        check_lengths(end - start, scalars.len())?;
        Ok((start, self.group.unchecked_job(&[], scalars, scalars.len())))
    }
}

impl<A: Point> core::fmt::Debug for Prepared<A> {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let mut fields = formatter.debug_struct("Prepared");
        fields.field("len", &self.len()).field("method", &self.method());
        fields.field("copies", &self.copies()).field("bytes", &self.bytes()).finish()
    }
}

impl Options<'_> {
    /// Makes a [`Prepared`] of at most `budget` bytes, or with the default budget. It keeps the back end, the method
    /// and the window width, and is planned for sums with this thread limit and memory limit.
    pub fn prepare<A: Point>(self, points: &[A], budget: Option<usize>) -> Result<Prepared<A>, Error> {
        Prepared::build(GroupOf::new(&self), points, budget, self)
    }

    /// The sum over the points in `range` of `prepared`, on the back end that built it.
    ///
    /// # Errors
    ///
    /// [`Error::FixedByPrepared`] if these options name another method or window width than it has.
    pub fn msm_prepared<A: Point>(
        self,
        prepared: &Prepared<A>,
        range: impl RangeBounds<usize>,
        scalars: &[impl Scalar<A::ScalarField>],
    ) -> Result<A::Group, Error> {
        let (first, job) = prepared.job(range, scalars)?;
        let common = common(scalars).filter(|_| prepared.table.is_unforced());
        self.sum(&prepared.group, &job, common, &|job, options, add| {
            prepared.table.sum(&prepared.group, (first, job), options, add)
        })
    }

    /// Like [`msm_each`](Self::msm_each), for ranges of `prepared`, each with its scalars.
    pub fn msm_prepared_each<'s, A: Point, S: Scalar<A::ScalarField> + 's>(
        self,
        prepared: &Prepared<A>,
        inputs: impl IntoIterator<Item = (Range<usize>, &'s [S])>,
    ) -> Result<Vec<A::Group>, Error> {
        let owned = try_collect(inputs.into_iter().map(|(range, scalars)| prepared.job(range, scalars)))?;
        let jobs = try_collect(owned.iter().map(|(first, job)| Ok((*first, job as &dyn Job))))?;
        let mut sums = try_collect(jobs.iter().map(|_| Ok(A::Group::zero())))?;
        prepared
            .table
            .sum_each(&prepared.group, &jobs, self, &mut |number, part| sums[number] += A::from_jacobian(part))?;
        Ok(sums)
    }
}
