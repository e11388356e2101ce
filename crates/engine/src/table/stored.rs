//! A table of points, and how a sum reads it.

use msm_curves::kernel::{Coordinates, Strided};
use msm_field::Backend;
use msm_host::Words;

use super::choice::choose;
use super::fill::Filler;
use crate::error::Error;
use crate::group::Group;
use crate::input::{PackedPoints, Points};
use crate::memory::{words_for, zeroed};
use crate::method::Method;
use crate::options::Settings;
use crate::plan::layout::Layout;
use crate::plan::planner::{Planner, Stored};
use crate::run::feed::Report;

/// The default budget for each point over a prime field, and for all of them.
const POINT_BYTES: usize = 1 << 10;
const TOTAL_BYTES: usize = 256_000_000;

/// The points of one group, in the form that makes their sums fastest within a budget.
pub struct Table {
    group: &'static dyn Group,
    words: Words,
    points: usize,
    has_infinity: bool,
    /// Without a layout, the points are in canonical form.
    layout: Option<Layout>,
    backend: Backend,
    /// What the caller named.
    method: Option<Method>,
    window: Option<u8>,
    is_in_subgroup: bool,
}

impl Table {
    pub(crate) fn new(
        planner: &Planner<'static>,
        points: &dyn Points,
        budget: usize,
        report: Report<'_>,
    ) -> Result<Self, Error> {
        let (Planner { group, settings, .. }, count) = (*planner, points.count());
        let (backend, layout) = (settings.backend()?, choose(planner, count, budget)?);
        let canonical_words = words_for::<u64>(count.saturating_mul(2 * group.coordinate_words()));
        let mut words = zeroed(layout.map_or(canonical_words, |layout| layout.words()))?;
        let doubler = group.kernel(backend, Coordinates::Affine).unwrap_or(planner.wide);
        let has_infinity = Filler { planner, doubler, points, layout }.fill(&mut words, report)?;
        let (method, window, is_in_subgroup) = (settings.method, settings.window, !planner.is_exact());
        Ok(Self { group, words, points: count, has_infinity, layout, backend, method, window, is_in_subgroup })
    }

    /// Refuses a budget that is too small for these points, whether or not they are in the subgroup.
    pub(crate) fn check_budget(planner: &Planner<'_>, count: usize, budget: usize) -> Result<(), Error> {
        let fits = |planner: Planner<'_>| choose(&planner, count, budget).map(drop);
        if planner.is_exact() { fits(*planner).or_else(|_| fits(planner.in_subgroup())) } else { Ok(()) }
    }

    /// 1 KB a point, and at most 256 MB unless the points alone take more. Both figures grow with the `degree` of the
    /// field, whose elements have `coordinate_words`.
    pub fn default_budget(count: usize, coordinate_words: usize, degree: usize) -> usize {
        let usual = count.saturating_mul(POINT_BYTES).min(TOTAL_BYTES) * degree;
        usual.max(count.saturating_mul(16 * coordinate_words).saturating_add(63) / 64 * 64)
    }

    /// The group of the points.
    pub fn group(&self) -> &'static dyn Group {
        self.group
    }

    /// The number of points.
    pub fn count(&self) -> usize {
        self.points
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.words)
    }

    /// The method that it was made for.
    pub fn method(&self) -> Method {
        self.layout.map_or(Method::Buckets, |layout| layout.recipe.name)
    }

    /// The number of shifted copies, or 0 if the points are as they came.
    pub fn copies(&self) -> usize {
        self.layout.map_or(0, |layout| layout.copies)
    }

    /// A call may only repeat the method and the width that were named for the table.
    pub(crate) fn planner(&self, settings: Settings) -> Result<Planner<'_>, Error> {
        if settings.method.is_some_and(|method| method != self.method())
            || settings.window.or(self.window) != self.window
        {
            return Err(Error::FixedByPrepared);
        }
        let settings =
            Settings { method: self.method, window: self.window, assumes_subgroup: self.is_in_subgroup, ..settings };
        let stored = self.layout.map(|layout| Stored { layout, words: &self.words, has_infinity: self.has_infinity });
        Ok(Planner { stored, ..Planner::new(self.group, settings, self.backend)? })
    }
}

/// Serves the plans that do without the layout, which only affine tables allow.
#[derive(Clone, Copy)]
pub(crate) struct TablePoints<'a>(pub(crate) &'a Table);

impl Points for TablePoints<'_> {
    fn count(&self) -> usize {
        self.0.points
    }

    fn read(&self, start: usize, picks: &[u8], out: &mut [u64], stride: usize) {
        let Some(Layout { point_words, .. }) = self.0.layout else {
            let points = PackedPoints { words: &self.0.words, point_words: 2 * self.0.group.coordinate_words() };
            return points.read(start, picks, out, stride);
        };
        let kernel = self.0.group.kernel(self.0.backend, Coordinates::Affine).expect("every group has this kernel");
        let mut done = 0;
        for run in picks.chunk_by(|&pick, &next| usize::from(pick) + 1 == usize::from(next)) {
            let points =
                Strided { words: &self.0.words[(start + usize::from(run[0])) * point_words..], stride: point_words };
            kernel.export(run.len(), points, Strided { words: &mut out[done * stride..], stride });
            done += run.len();
        }
    }

    fn are_in_subgroup(&self) -> bool {
        self.0.is_in_subgroup
    }
}
