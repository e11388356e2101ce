//! One sum whose input comes in pieces. The buckets last from piece to piece.

use alloc::vec::Vec;

use msm_curves::scalars::Census;
use msm_host::with_default_floats;

use crate::error::{Error, check_lengths};
use crate::group::{Group, infinity};
use crate::input::{BLOCK_POINTS, Job, Jobs, Points, Scalars};
use crate::memory::{Overhead, Scratch};
use crate::options::Options;
use crate::plan::choice::Plan;
use crate::plan::lengths::{Lengths, census};
use crate::plan::planner::Planner;
use crate::run::feed::{Run, Stage};

/// A plan gives way when the best one for the input so far would take this share of its time.
const REPLAN_BELOW: f32 = 0.9;

/// A sum in progress.
pub struct Stream<'a> {
    /// For any points.
    planner: Planner<'static>,
    pub(super) options: Options<'a>,
    own_scratch: Scratch,
    /// What fills the buckets.
    run: Option<(Planner<'static>, Plan)>,
    /// What has left the buckets, in Jacobian form.
    total: Vec<u64>,
    /// A plan is for all the pieces so far, so that pieces of different kinds cannot make it change back and forth.
    census: Census,
    most_points: usize,
    most_threads: usize,
    has_been_exact: bool,
    /// Set when a piece stopped halfway, after which the sum is lost.
    failure: Option<Error>,
}

impl<'a> Options<'a> {
    /// Starts an empty sum. Its [`Progress::total`](crate::Progress::total) counts the pieces so far.
    pub fn stream(self, group: &'static dyn Group) -> Result<Stream<'a>, Error> {
        Ok(Stream {
            planner: with_default_floats(|| self.planner(group))?,
            options: self,
            own_scratch: Scratch::new(),
            run: None,
            total: infinity(group),
            census: Census::new(group.order().prime().value()),
            most_points: BLOCK_POINTS,
            most_threads: 1,
            has_been_exact: false,
            failure: None,
        })
    }
}

impl Stream<'_> {
    /// Adds a piece. After [`Error::Cancelled`] or a panic, every call fails. Any other error leaves the sum as it was.
    pub fn push(&mut self, points: &dyn Points, scalars: &dyn Scalars) -> Result<(), Error> {
        self.guarded(|stream| stream.add(points, scalars))
    }

    /// The sum of all pieces, as a canonical Jacobian point.
    pub fn finish(mut self) -> Result<Vec<u64>, Error> {
        self.guarded(Self::flush).map(|()| self.total)
    }

    /// Runs a step that may stop halfway.
    pub(super) fn guarded(&mut self, step: impl FnOnce(&mut Self) -> Result<(), Error>) -> Result<(), Error> {
        self.failure.map_or(Ok(()), Err)?;
        self.failure = Some(Error::Interrupted);
        let outcome = with_default_floats(|| step(self));
        self.failure = outcome.err().filter(|&error| error == Error::Cancelled);
        outcome
    }

    /// The memory that the buckets hold between pieces.
    pub(super) fn held_bytes(&self) -> usize {
        self.run.as_ref().map_or(0, |(_, plan)| plan.bytes())
    }

    pub(super) fn add(&mut self, points: &dyn Points, scalars: &dyn Scalars) -> Result<(), Error> {
        check_lengths(points.count(), scalars.count())?;
        let (jobs, count @ 1..) = (Jobs(&[Job { points, first: 0, scalars }]), points.count()) else { return Ok(()) };
        let overhead = Overhead { held: self.held_bytes(), per_thread: 0 };
        let mut planner = self.options.admit(Planner { overhead, ..self.planner }, points, count)?;
        if self.has_been_exact {
            planner.recoder = self.planner.recoder;
        }
        // The stream's own census and the lists of a second plan stay beside the first.
        let own_bytes = 64 * planner.recoder.form.parts * planner.recoder.form.bits + 4096;
        planner.overhead = Overhead { held: planner.overhead.held + own_bytes, ..planner.overhead };

        let mut all = census(planner.group.order(), jobs, planner.settings);
        let threads = planner.useful_threads(&Lengths::new(&all, planner.recoder)).max(self.most_threads);
        all.merge(&self.census);
        // Nobody knows how much will come, so expect as much again as there has been.
        let expected = Lengths::new(&all, planner.recoder).doubled(planner.recoder.form.bits);
        let limits = planner.limits(threads);
        let best = planner.plan(&expected, 1, count.max(self.most_points), &limits)?;
        let is_first = self.run.as_ref().is_none_or(|(current, plan)| {
            current.recoder.recoding != planner.recoder.recoding
                || best.cost < REPLAN_BELOW * planner.cost_of(plan, &expected)
                || best.chunk_blocks > 4 * plan.chunk_blocks
                || plan.bytes() + limits.overhead.bytes(plan.threads) > limits.bytes
        });
        if is_first {
            self.flush()?;
            self.own_scratch = self.options.own_scratch();
            self.options.scratch.as_deref_mut().unwrap_or(&mut self.own_scratch).words(best.words())?;
            self.run = Some((planner, best));
        }
        (self.census, self.most_points, self.most_threads) = (all, count.max(self.most_points), threads);
        self.has_been_exact = planner.is_exact();
        self.feed(jobs, Stage { is_first, is_last: false })?;
        self.options.meter.end_piece(count);
        Ok(())
    }

    /// Empties the buckets into the total.
    fn flush(&mut self) -> Result<(), Error> {
        self.feed(Jobs(&[]), Stage { is_first: false, is_last: true })?;
        self.run = None;
        Ok(())
    }

    fn feed(&mut self, jobs: Jobs<'_>, stage: Stage) -> Result<(), Error> {
        let Some((planner, plan)) = &self.run else { return Ok(()) };
        let memory = self.options.scratch.as_deref_mut().unwrap_or(&mut self.own_scratch).words(plan.words())?;
        let report = &mut |done| self.options.meter.report(done, jobs.count());
        let sum = Run { planner, plan }.feed(memory, jobs, stage, report)?;
        if stage.is_last {
            planner.group.results().add(&mut self.total, sum);
        }
        Ok(())
    }
}
