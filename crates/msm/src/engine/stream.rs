//! One sum whose input comes in pieces. The buckets last from piece to piece.

use super::input::Jobs;
use super::lengths::Lengths;
use super::plan::Plan;
use super::run::Stage;
use super::scalars::BLOCK_POINTS;
use super::{Engine, Group, Job, Scratch};
use crate::{Error, Options};

/// A plan gives way when the best one for the input so far would take this share of its time.
const REPLAN_BELOW: f32 = 0.9;

/// A sum in progress. Wherever a method has `add`, that receives canonical Jacobian points; all of them together
/// add up to the sum.
pub struct Stream<'a> {
    engine: Engine<'static>,
    pub(crate) options: Options<'a>,
    own_scratch: Scratch,
    plan: Option<Plan>,
    done: usize,
    /// Set when a piece stopped halfway, after which the sum is lost.
    failure: Option<Error>,
}

impl<'a> Stream<'a> {
    /// An empty sum.
    pub fn new(group: &dyn Group, options: Options<'a>) -> Result<Self, Error> {
        Ok(Self {
            engine: Engine::new(group, None, &options)?,
            options,
            own_scratch: Scratch::new(),
            plan: None,
            done: 0,
            failure: None,
        })
    }

    /// Adds a piece. Only [`Error::Cancelled`] spoils the stream; after any other error it is as it was.
    pub fn push(&mut self, piece: &dyn Job, add: &mut dyn FnMut(&[u64])) -> Result<(), Error> {
        self.failure.map_or(Ok(()), Err)?;
        if piece.count() == 0 {
            return Ok(());
        }
        // Nobody knows how much will come, so expect as much again as there has been, all of it like this piece.
        let (engine, jobs) = (&self.engine, Jobs(&[piece]));
        let sample = Lengths::sample(jobs, engine.form);
        let expected = sample.scaled(2.0 * (self.done as f32 / piece.count() as f32 + 1.0), engine.form);
        let best = engine.plan(
            &expected,
            1,
            piece.count().max(BLOCK_POINTS),
            &engine.limits(engine.useful_threads(&sample)),
        )?;
        let is_first = self.plan.as_ref().is_none_or(|plan| {
            let is_slow = best.cost < REPLAN_BELOW * plan.cost_of(&engine.load(&plan.shape, &expected, 1));
            is_slow || best.chunk_blocks > 4 * plan.chunk_blocks
        });
        if is_first {
            self.flush(add)?;
            self.options.scratch.as_deref_mut().unwrap_or(&mut self.own_scratch).arena.reserve(best.words())?;
            self.plan = Some(best);
        }
        self.feed(jobs, Stage { is_first, is_last: false }, add)
    }

    /// Ends the sum.
    pub fn finish(mut self, add: &mut dyn FnMut(&[u64])) -> Result<(), Error> {
        self.failure.map_or(Ok(()), Err)?;
        self.flush(add)
    }

    /// Empties the buckets into `add`.
    fn flush(&mut self, add: &mut dyn FnMut(&[u64])) -> Result<(), Error> {
        self.feed(Jobs(&[]), Stage { is_first: false, is_last: true }, add)?;
        self.plan = None;
        Ok(())
    }

    fn feed(&mut self, jobs: Jobs<'_>, stage: Stage, add: &mut dyn FnMut(&[u64])) -> Result<(), Error> {
        let Some(plan) = &self.plan else { return Ok(()) };
        let mut lent = self.options.scratch.take();
        let memory = lent.as_deref_mut().unwrap_or(&mut self.own_scratch).arena.words();
        let (before, total) = (self.done, self.done.saturating_add(jobs.count()));
        let progress = &mut |done| {
            if stage.is_last { Ok(()) } else { self.options.report(before.saturating_add(done), total) }
        };
        let outcome =
            self.engine.run(plan).feed(memory, jobs, stage, progress).map(|totals| totals.into_iter().for_each(add));
        (self.options.scratch, self.done, self.failure) = (lent, total, outcome.err());
        outcome
    }
}
