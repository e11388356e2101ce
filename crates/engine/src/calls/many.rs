//! Many sums in one call. Large jobs take all threads in turn. Small ones of similar size form *packs*, whose jobs
//! share one thread's batches and lanes.

use alloc::vec::Vec;

use msm_host::{threads, with_default_floats};

use super::single;
use crate::error::{Error, check_lengths};
use crate::group::{Group, infinity};
use crate::input::{Job, Jobs, Points, Scalars};
use crate::memory::{Overhead, Scratch, cut, with_capacity};
use crate::options::{Options, Settings};
use crate::plan::choice::{Limits, Plan};
use crate::plan::lengths::{Lengths, census};
use crate::plan::planner::Planner;
use crate::run::feed::{Run, Stage};

/// A pack has no more points than this, so that its buckets stay in the cache.
const PACK_POINTS: usize = 2048;
/// Nor more jobs, which is a whole number of vectors on every back end.
const PACK_JOBS: usize = 48;
/// A larger job loses little to being shared among threads.
const ALONE_POINTS: usize = 1 << 14;
/// The lists of jobs get one part in so many of the memory limit.
const LIST_SHARE: usize = 8;

/// Receives a job's number and its sum, as a canonical Jacobian point. The sums come in any order.
pub type Emit<'a> = &'a mut dyn FnMut(usize, &[u64]) -> Result<(), Error>;

impl Options<'_> {
    /// One sum for each pair of points and scalars.
    ///
    /// If there are too many jobs to list within the memory limit, they are taken in rounds, and
    /// [`Progress::total`](crate::Progress::total) counts the rounds so far.
    pub fn sum_each<P: Points, S: Scalars>(
        self,
        group: &dyn Group,
        inputs: impl Iterator<Item = (P, S)>,
        emit: Emit<'_>,
    ) -> Result<(), Error> {
        with_default_floats(|| {
            let planner = self.planner(group)?;
            let jobs = inputs
                .map(|(points, scalars)| check_lengths(points.count(), scalars.count()).map(|()| (points, 0, scalars)));
            self.in_rounds(planner, jobs, emit)
        })
    }

    /// Each job has its points, the first that it uses, and its scalars.
    pub(super) fn in_rounds<P: Points, S: Scalars>(
        mut self,
        planner: Planner<'_>,
        inputs: impl Iterator<Item = Result<(P, usize, S), Error>>,
        emit: Emit<'_>,
    ) -> Result<(), Error> {
        let (limit, mut inputs) = (self.settings.bytes_for(1), inputs.peekable());
        // A list that grows is held three times over for a moment.
        let most = (limit / LIST_SHARE / (3 * size_of::<(P, usize, S)>() + size_of::<(Job<'_>, usize)>())).max(1);
        let (mut round, mut before) = (with_capacity(inputs.size_hint().0.min(most))?, [0; 2]);
        let own = &mut self.own_scratch();
        let scratch = self.scratch.take().unwrap_or(own);
        while inputs.peek().is_some() {
            round.clear();
            for input in inputs.by_ref().take(most) {
                round.try_reserve(1).map_err(|_| Error::OutOfMemory { bytes: 2 * size_of_val(&round[..]) })?;
                round.push(input?);
            }
            let mut jobs = with_capacity(round.len())?;
            jobs.extend(round.iter().map(|(points, first, scalars)| Job { points, first: *first, scalars }));
            let outcome = self.round(planner, &jobs, scratch, &mut |number, sum| emit(before[0] + number, sum));
            outcome.map_err(|error| match error {
                Error::MemoryLimit { needed, .. } => {
                    Error::MemoryLimit { limit, needed: needed + (needed - 1) / (LIST_SHARE - 1) }
                }
                Error::NeedsSubgroup { index } => Error::NeedsSubgroup { index: before[1] + index },
                other => other,
            })?;
            before = [before[0] + jobs.len(), before[1].saturating_add(Jobs(&jobs).count())];
        }
        Ok(())
    }

    fn round(
        &mut self,
        planner: Planner<'_>,
        jobs: &[Job<'_>],
        scratch: &mut Scratch,
        emit: Emit<'_>,
    ) -> Result<(), Error> {
        let (total, form) = (Jobs(jobs).count(), planner.recoder.form);
        let threads = planner.useful_threads(&Lengths::uniform(total.saturating_mul(form.parts), form.bits));
        let limit = planner.settings.bytes_for(threads);
        let settings = Settings { memory_limit: Some(limit - limit / LIST_SHARE), ..planner.settings };
        let planner = &self.admit_each(Planner { settings, ..planner }, jobs)?;

        let mut order = with_capacity(jobs.len())?;
        order.extend(0..jobs.len());
        order.sort_unstable_by_key(|&number| core::cmp::Reverse(jobs[number].count()));
        let (mut rest, empty) = order.split_at(order.partition_point(|&number| jobs[number].count() > 0));
        empty.iter().try_for_each(|&number| emit(number, &infinity(planner.group)))?;
        let mut done = 0;
        while let [largest, ..] = *rest {
            let (count, left) = (jobs[largest].count(), total - done);
            let wave = (count <= ALONE_POINTS && count * threads <= left)
                .then(|| plan_wave(planner, jobs, rest, left, threads));
            // A job on its own needs the least memory, so it is also what a wave that does not fit falls back on.
            if let Some(Ok(packs)) = wave {
                let taken = rest.split_off(..packs.iter().map(|pack| pack.jobs.len()).sum()).unwrap_or_default();
                run_wave(planner, &packs, scratch, &mut |index, sum| emit(taken[index], sum))?;
                done += packs.iter().map(|pack| Jobs(&pack.jobs).count()).sum::<usize>();
                self.meter.report(done, total)?;
            } else {
                let report = &mut |more| self.meter.report(done + more, total);
                emit(largest, &single::sum(planner, jobs[largest], scratch, report)?)?;
                (rest, done) = (&rest[1..], done + count);
            }
        }
        self.meter.end_piece(total);
        Ok(())
    }

    /// One planner for the points of all jobs.
    fn admit_each<'g>(&mut self, planner: Planner<'g>, jobs: &[Job<'_>]) -> Result<Planner<'g>, Error> {
        let (mut is_exact, mut overhead, mut before, total) = (false, Overhead::default(), 0, Jobs(jobs).count());
        for job in jobs {
            let own = self.admit(planner, job.points, total).map_err(|error| match error {
                Error::NeedsSubgroup { index } => Error::NeedsSubgroup { index: before + index },
                other => other,
            })?;
            (is_exact, before) = (is_exact || own.is_exact(), before + job.count());
            overhead.held = overhead.held.max(own.overhead.held);
            overhead.per_thread = overhead.per_thread.max(own.overhead.per_thread);
        }
        Ok(Planner { overhead, ..if is_exact { planner } else { planner.in_subgroup() } })
    }
}

struct Pack<'a> {
    jobs: Vec<Job<'a>>,
    plan: Plan,
}

/// One pack for each thread, from the front of `rest`, which has `left` points and descends in size.
fn plan_wave<'a>(
    planner: &Planner<'_>,
    jobs: &[Job<'a>],
    mut rest: &[usize],
    left: usize,
    threads: usize,
) -> Result<Vec<Pack<'a>>, Error> {
    let Limits { bytes, overhead, .. } = planner.limits(threads);
    let (bytes, overhead) = (bytes.saturating_sub(overhead.held) / threads, Overhead { held: 0, ..overhead });
    let (limits, mut packs) = (Limits { bytes, overhead, ..planner.limits(1) }, Vec::new());
    while let ([first, ..], true) = (rest, packs.len() < threads) {
        let count = jobs[*first].count();
        let most = (PACK_POINTS / count).min(left.div_ceil(threads * count)).clamp(1, PACK_JOBS);
        let similar = rest.iter().map(|&number| jobs[number]).take_while(|job| 2 * job.count() >= count);
        let jobs: Vec<_> = similar.take(most).collect();
        let lengths = Lengths::new(&census(planner.group.order(), Jobs(&jobs), planner.settings), planner.recoder);
        let plan = planner.plan(&lengths, jobs.len(), Jobs(&jobs).count(), &limits)?;
        rest = &rest[jobs.len()..];
        packs.push(Pack { jobs, plan });
    }
    Ok(packs)
}

/// Runs the packs side by side. A job's number is its place in the wave.
fn run_wave(planner: &Planner<'_>, packs: &[Pack<'_>], scratch: &mut Scratch, emit: Emit<'_>) -> Result<(), Error> {
    let mut memory = scratch.words(packs.iter().map(|pack| pack.plan.words()).sum())?;
    let mut workers: Vec<_> =
        packs.iter().map(|pack| (pack, cut(&mut memory, pack.plan.words()), Ok(&[][..]))).collect();
    threads::each(&mut workers, |(pack, memory, sums)| {
        *sums = Run { planner, plan: &pack.plan }.feed(
            core::mem::take(memory),
            Jobs(&pack.jobs),
            Stage::WHOLE,
            &mut |_| Ok(()),
        );
    });
    let mut numbers = 0..;
    for (pack, _, sums) in workers {
        sums?
            .chunks(pack.plan.shape.jacobian_words)
            .zip(&mut numbers)
            .try_for_each(|(sum, number)| emit(number, sum))?;
    }
    Ok(())
}
