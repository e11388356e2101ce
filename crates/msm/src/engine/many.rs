//! Many sums in one call. Large jobs take all threads in turn. Small ones of similar size form *packs*, whose jobs
//! share one thread's batches and lanes.

use alloc::vec::Vec;

use super::input::Jobs;
use super::lengths::Lengths;
use super::memory::{cut, zeroed};
use super::plan::{Limits, Plan};
use super::run::Stage;
use super::{Engine, Group, Job, Scratch, threads};
use crate::{Error, Options};

/// A pack has no more points than this, so that its buckets stay in the cache.
const PACK_POINTS: usize = 2048;
/// Nor more jobs, which is a whole number of vectors on every back end.
const PACK_JOBS: usize = 48;
/// A larger job loses little to being shared among threads.
const ALONE_POINTS: usize = 1 << 14;

/// Computes a sum for each job. `add` receives a job's number with canonical Jacobian points that add up to its sum.
pub fn sum_each(
    group: &dyn Group,
    jobs: &[&dyn Job],
    options: Options<'_>,
    add: &mut dyn FnMut(usize, &[u64]),
) -> Result<(), Error> {
    sum_with(&Engine::new(group, None, &options)?, jobs, options, add)
}

pub(super) fn sum_with(
    engine: &Engine<'_>,
    jobs: &[&dyn Job],
    mut options: Options<'_>,
    add: &mut dyn FnMut(usize, &[u64]),
) -> Result<(), Error> {
    let mut own = Scratch::new();
    let scratch = options.scratch.take().unwrap_or(&mut own);
    let total = Jobs(jobs).count();
    let threads = engine.useful_threads(&Lengths::sample(Jobs(jobs), engine.form));

    let mut order = zeroed::<usize>(jobs.len())?;
    order.iter_mut().enumerate().for_each(|(index, number)| *number = index);
    order.sort_unstable_by_key(|&number| core::cmp::Reverse(jobs[number].count()));
    let (mut rest, mut done) = (&order[..order.partition_point(|&number| jobs[number].count() > 0)], 0);
    while let [largest, ..] = *rest {
        let (count, left) = (jobs[largest].count(), total - done);
        let wave =
            (count <= ALONE_POINTS && count * threads <= left).then(|| plan_wave(engine, jobs, rest, left, threads));
        // A job on its own needs the least memory, so it is also what a wave that does not fit falls back on.
        if let Some(Ok(packs)) = wave {
            let taken = rest.split_off(..packs.iter().map(|pack| pack.jobs.len()).sum()).unwrap_or_default();
            run_wave(engine, &packs, scratch, &mut |index, total| add(taken[index], total))?;
            done += packs.iter().map(|pack| Jobs(&pack.jobs).count()).sum::<usize>();
            options.report(done, total)?;
        } else {
            engine.sum(jobs[largest], scratch, &mut |more| options.report(done + more, total), &mut |total| {
                add(largest, total)
            })?;
            (rest, done) = (&rest[1..], done + count);
        }
    }
    Ok(())
}

struct Pack<'a> {
    jobs: Vec<&'a dyn Job>,
    plan: Plan,
}

/// One pack for each thread, from the front of `rest`, which has `left` points and descends in size.
fn plan_wave<'a>(
    engine: &Engine<'_>,
    jobs: &[&'a dyn Job],
    mut rest: &[usize],
    left: usize,
    threads: usize,
) -> Result<Vec<Pack<'a>>, Error> {
    let limits = engine.limits(threads);
    let limits = Limits { threads: 1, bytes: limits.bytes / threads, ..limits };
    let mut packs = Vec::new();
    while let ([first, ..], true) = (rest, packs.len() < threads) {
        let count = jobs[*first].count();
        let most = (PACK_POINTS / count).min(left.div_ceil(threads * count)).clamp(1, PACK_JOBS);
        let similar = rest.iter().map(|&number| jobs[number]).take_while(|job| 2 * job.count() >= count);
        let jobs: Vec<_> = similar.take(most).collect();
        let plan = engine.plan(&Lengths::sample(Jobs(&jobs), engine.form), jobs.len(), Jobs(&jobs).count(), &limits)?;
        rest = &rest[jobs.len()..];
        packs.push(Pack { jobs, plan });
    }
    Ok(packs)
}

/// Runs the packs side by side. `add` receives each job's sum with its place in the wave.
fn run_wave(
    engine: &Engine<'_>,
    packs: &[Pack<'_>],
    scratch: &mut Scratch,
    add: &mut dyn FnMut(usize, &[u64]),
) -> Result<(), Error> {
    scratch.arena.reserve(packs.iter().map(|pack| pack.plan.words()).sum())?;
    let mut memory = scratch.arena.words();
    let mut workers: Vec<_> =
        packs.iter().map(|pack| (pack, cut(&mut memory, pack.plan.words()), Ok(Vec::new()))).collect();
    threads::each(&mut workers, |(pack, memory, totals)| {
        let stage = Stage { is_first: true, is_last: true };
        *totals = engine.run(&pack.plan).feed(core::mem::take(memory), Jobs(&pack.jobs), stage, &mut |_| Ok(()));
    });
    let mut first = 0;
    for (pack, _, tiles) in workers {
        for totals in tiles? {
            totals
                .chunks(pack.plan.shape.jacobian_words)
                .enumerate()
                .for_each(|(index, total)| add(first + index, total));
        }
        first += pack.jobs.len();
    }
    Ok(())
}
