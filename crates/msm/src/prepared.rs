//! Sums over points that stay the same from call to call.

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::ops::{Bound, Range, RangeBounds};

use ark_ff::Field;
use msm_curves::Curve;
use msm_engine::{Error, Method, Table};

use crate::arkworks::{Point, PointSlice, Scalar, ScalarSlice, sums};
use crate::options::Options;

/// Points with a table that makes each sum over them faster. It can be shared between threads.
///
/// On a curve with a cofactor it tests the points once, unless [`Options::assume_subgroup`] vouches for them. If all
/// are in the subgroup its sums use GLV, and otherwise they are exact without it.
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
    pub(crate) curve: &'static Curve,
    pub(crate) table: Table,
    pub(crate) points: PhantomData<A>,
}

impl<A: Point> Prepared<A> {
    /// Spends at most 1 KB a point, and at most 256 MB unless the points alone take more. Over a quadratic extension,
    /// as in G2, both figures double.
    pub fn new(points: &[A]) -> Result<Self, Error> {
        Options::new().prepare(points, None)
    }

    /// Makes the fastest table of at most `bytes`.
    ///
    /// # Errors
    ///
    /// [`Error::Budget`] names the least that works.
    pub fn with_budget(points: &[A], bytes: usize) -> Result<Self, Error> {
        Options::new().prepare(points, Some(bytes))
    }

    /// The budget of [`new`](Self::new) for `count` points.
    pub fn default_budget(count: usize) -> usize {
        Table::default_budget(count, A::WORDS, A::BaseField::extension_degree() as usize)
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

    /// The first point of `range`, and its scalars.
    fn job<'s, S: Scalar<A::ScalarField>>(
        &self,
        range: impl RangeBounds<usize>,
        scalars: &'s [S],
    ) -> Result<(usize, ScalarSlice<'s, S, A::ScalarField>), Error> {
        let edge = |bound: Bound<&usize>, [included, excluded]: [usize; 2], unbounded| match bound {
            Bound::Included(edge) => edge.saturating_add(included),
            Bound::Excluded(edge) => edge.saturating_add(excluded),
            Bound::Unbounded => unbounded,
        };
        let (start, end) = (edge(range.start_bound(), [0, 1], 0), edge(range.end_bound(), [1, 0], self.len()));
        if start > end || end > self.len() {
            return Err(Error::Range { start, end, points: self.len() });
        }
        if end - start != scalars.len() {
            return Err(Error::LengthMismatch { points: end - start, scalars: scalars.len() });
        }
        Ok((start, ScalarSlice::new(scalars)))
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
        let (curve, budget) = (A::curve()?, budget.unwrap_or_else(|| Prepared::<A>::default_budget(points.len())));
        Ok(Prepared { curve, table: self.0.table(curve, &PointSlice(curve, points), budget)?, points: PhantomData })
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
        let (first, scalars) = prepared.job(range, scalars)?;
        A::from_jacobian(prepared.curve, &self.0.sum_stored(&prepared.table, first, &scalars)?)
    }

    /// Like [`msm_each`](Self::msm_each), for ranges of `prepared`, each with its scalars.
    pub fn msm_prepared_each<'s, A: Point, S: Scalar<A::ScalarField> + 's>(
        self,
        prepared: &Prepared<A>,
        inputs: impl IntoIterator<Item = (Range<usize>, &'s [S])>,
    ) -> Result<Vec<A::Group>, Error> {
        let jobs = inputs.into_iter().map(|(range, scalars)| prepared.job(range, scalars));
        sums::<A>(prepared.curve, jobs.size_hint().0, |emit| self.0.sum_stored_each(&prepared.table, jobs, emit))
    }
}
