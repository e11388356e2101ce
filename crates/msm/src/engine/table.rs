//! Points that are stored once, for many sums.

use alloc::vec::Vec;
use core::ops::Range;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use msm_curves::{Kernel, Strided};

use super::input::{Group, Job, ScalarForm};
use super::layout::Layout;
use super::memory::{LINE_WORDS, words_for, zeroed};
use super::scalars::drop_infinities;
use super::{Engine, few, fill, many};
use crate::{Backend, Error, Method, Options};

/// With fewer copies, a handful of points still takes so many doublings that it is faster without the table.
const FEW_COPIES: usize = 4;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Line([u64; LINE_WORDS]);

/// The points of one group, in the form that makes their sums fastest within a budget.
/// Each call takes the group that built it, and jobs whose own points are never read.
pub struct Table {
    lines: Vec<Line>,
    points: usize,
    /// Such a point is all zeros in the first copy.
    has_infinity: bool,
    /// Without a layout, the points are in canonical form.
    pub(super) layout: Option<Layout>,
    backend: Backend,
    /// What the caller named.
    method: Option<Method>,
    width: Option<u8>,
}

impl Table {
    /// Stores the points of `job`, whose scalars are never read, in at most `budget` bytes.
    pub fn new(group: &dyn Group, job: &dyn Job, budget: usize, mut options: Options<'_>) -> Result<Self, Error> {
        let (engine, points) = (Engine::new(group, None, &options)?, job.count());
        let (backend, layout) = (options.chosen_backend()?, Layout::choose(&engine, points, budget)?);
        let canonical_words = words_for::<u64>(points * engine.wide.shape().affine_words);
        let mut lines = zeroed(layout.map_or(canonical_words, |layout| layout.words()) / LINE_WORDS)?;
        let doubler = super::kernel(group, backend, Method::Buckets)?;
        let filler = fill::Filler { engine: &engine, doubler: &*doubler, job, layout };
        let has_infinity = filler.fill(cast_slice_mut(&mut lines), &mut |done| options.report(done, points))?;
        Ok(Self { lines, points, has_infinity, layout, backend, method: engine.method, width: engine.width })
    }

    /// The number of points.
    pub fn count(&self) -> usize {
        self.points
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.lines[..])
    }

    /// The method that it was made for.
    pub fn method(&self) -> Method {
        self.layout.map_or(Method::Buckets, |layout| layout.method)
    }

    /// The number of shifted copies, or 0 if the points are as they came.
    pub fn copies(&self) -> usize {
        self.layout.map_or(0, |layout| layout.copies)
    }

    /// The back end, and the method and width that were named for the table. A call may only repeat those.
    pub(super) fn settings(&self, options: &Options<'_>) -> Result<(Backend, Option<Method>, Option<u8>), Error> {
        if options.method.is_some_and(|method| method != self.method()) || options.window.or(self.width) != self.width {
            return Err(Error::FixedByPrepared);
        }
        Ok((self.backend, self.method, self.width))
    }

    /// Whether the caller left it to the engine how to compute.
    pub fn is_unforced(&self) -> bool {
        self.method.is_none() && self.width.is_none()
    }

    pub(super) fn words(&self) -> &[u64] {
        cast_slice(&self.lines)
    }

    /// Like [`sum`](super::sum), over the points from `first` on.
    pub fn sum(
        &self,
        group: &dyn Group,
        (first, scalars): (usize, &dyn Job),
        mut options: Options<'_>,
        add: &mut dyn FnMut(&[u64]),
    ) -> Result<(), Error> {
        let engine = Engine::new(group, Some(self), &options)?;
        let job = self.job(&*engine.wide, first, scalars)?;
        let is_few = few::suits(&job) && self.is_unforced() && self.copies() < FEW_COPIES;
        if is_few && few::try_sum(&*engine.narrow, &job, engine.form, &mut options, add)? {
            return Ok(());
        }
        engine.sum_one(&job, options, add)
    }

    /// Like [`sum_each`](super::sum_each), where each job has its first point.
    pub fn sum_each(
        &self,
        group: &dyn Group,
        jobs: &[(usize, &dyn Job)],
        options: Options<'_>,
        add: &mut dyn FnMut(usize, &[u64]),
    ) -> Result<(), Error> {
        let engine = Engine::new(group, Some(self), &options)?;
        let jobs = jobs.iter().map(|&(first, scalars)| self.job(&*engine.wide, first, scalars));
        let jobs = super::try_collect(jobs)?;
        many::sum_with(&engine, &super::try_collect(jobs.iter().map(|job| Ok(job as &dyn Job)))?, options, add)
    }

    fn job<'a>(&'a self, kernel: &'a dyn Kernel, first: usize, scalars: &'a dyn Job) -> Result<Stored<'a>, Error> {
        match first.saturating_add(scalars.count()) {
            end if end > self.points => Err(Error::Range { start: first, end, points: self.points }),
            _ => Ok(Stored { table: self, kernel, first, scalars }),
        }
    }
}

/// Scalars for some of a table's points.
struct Stored<'a> {
    table: &'a Table,
    kernel: &'a dyn Kernel,
    first: usize,
    scalars: &'a dyn Job,
}

impl Job for Stored<'_> {
    fn count(&self) -> usize {
        self.scalars.count()
    }

    fn scalars(&self, range: Range<usize>, form: ScalarForm, out: &mut [u64]) {
        self.scalars.scalars(range.clone(), form, out);
        if let Some(Layout { point_words, .. }) = self.table.layout.filter(|_| self.table.has_infinity) {
            let (points, words) = (
                self.table.words()[(self.first + range.start) * point_words..].chunks(point_words),
                self.kernel.shape().table_words,
            );
            drop_infinities(out, form, points.take(range.len()).map(|point| &point[..words]).enumerate());
        }
    }

    /// Serves the plans that do without the layout, which only affine tables allow.
    fn points(&self, start: usize, picks: &[u8], out: &mut [u64], stride: usize) {
        let (words, affine_words, mut done) = (self.table.words(), self.kernel.shape().affine_words, 0);
        for run in picks.chunk_by(|&pick, &next| usize::from(pick) + 1 == usize::from(next)) {
            let (first, out) = (self.first + start + usize::from(run[0]), &mut out[done * stride..]);
            if let Some(Layout { point_words, .. }) = self.table.layout {
                let points = Strided { words: &words[first * point_words..], stride: point_words };
                self.kernel.export(run.len(), points, Strided { words: out, stride });
            } else {
                let points = words[first * affine_words..].chunks(affine_words).take(run.len());
                points.zip(out.chunks_mut(stride)).for_each(|(point, out)| out[..affine_words].copy_from_slice(point));
            }
            done += run.len();
        }
    }

    fn first_point(&self) -> usize {
        self.first
    }
}
