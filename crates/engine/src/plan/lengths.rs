//! What the planner knows of the scalars.

use alloc::vec::Vec;

use msm_curves::scalars::{Census, Order};
use msm_host::threads;

use crate::input::{BLOCK_POINTS, Jobs, blocks};
use crate::options::Settings;
use crate::stages::terms::Recoder;

/// Counts every scalar of `jobs`.
pub(crate) fn census(order: &dyn Order, jobs: Jobs<'_>, settings: Settings) -> Census {
    /// About the nanoseconds of one scalar.
    const COST: f32 = 8.0;
    /// The scalars that a thread takes at a time.
    const PIECE: usize = 32 * BLOCK_POINTS;
    /// More than one thread holds.
    const THREAD_BYTES: usize = 64 << 10;

    let (count, value) = (jobs.count(), order.prime().value());
    let threads = settings.threads_for(count as f32 * COST);
    let threads = threads.min(settings.bytes_for(threads) / THREAD_BYTES).max(1);
    let worker = |_| (Census::new(value), alloc::vec![0; count.min(BLOCK_POINTS) * value.len()]);
    let mut workers: Vec<_> = (0..threads).map(worker).collect();
    threads::share(&mut workers, (0..count).step_by(PIECE), |(census, raw), start| {
        for (_, job, range) in jobs.within(start..start.saturating_add(PIECE)) {
            for block in blocks(range) {
                let raw = &mut raw[..block.len() * value.len()];
                job.scalars.read(block, raw);
                order.count(raw, job.scalars.are_montgomery(), census);
            }
        }
    });
    let (mut all, _) = workers.swap_remove(0);
    workers.iter().for_each(|(census, _)| all.merge(census));
    all
}

/// How long the terms of an input are.
#[derive(Clone, Debug)]
pub(crate) struct Lengths {
    /// For each bit, the terms that have a digit there or above. No term is longer than this list.
    reaching: Vec<f32>,
}

impl Lengths {
    pub(crate) fn new(census: &Census, recoder: Recoder<'_>) -> Self {
        let mut reaching = alloc::vec![0.0; recoder.form.bits];
        let mut longest = 1;
        for (length, count) in census.parts(recoder.recoding).filter(|&(_, count)| count > 0.0) {
            reaching[length - 1] += count;
            longest = longest.max(length);
        }
        reaching.truncate(longest);
        (1..longest).rev().for_each(|bit| reaching[bit - 1] += reaching[bit]);
        Self { reaching }
    }

    /// `count` terms of `bits` bits.
    pub(crate) fn uniform(count: usize, bits: usize) -> Self {
        Self { reaching: alloc::vec![count as f32; bits] }
    }

    /// The most bits that a term has, with its sign.
    pub(crate) fn bound(&self) -> usize {
        self.reaching.len()
    }

    /// The lengths when every `shift` bits of a term count as a term of their own.
    pub(crate) fn folded(&self, shift: usize) -> Self {
        let reaching = (0..shift.min(self.bound())).map(|bit| self.reaching[bit..].iter().step_by(shift).sum());
        Self { reaching: reaching.collect() }
    }

    /// The lengths of twice as much input of the same kind, in which a term may have up to `bits` bits.
    pub(crate) fn doubled(mut self, bits: usize) -> Self {
        self.reaching.iter_mut().for_each(|count| *count *= 2.0);
        self.reaching.resize(bits, 0.0);
        self
    }

    /// About how many terms have a digit at `bit` or above. It is never quite zero, so every window has a cost.
    pub(crate) fn reaching(&self, bit: usize) -> f32 {
        self.reaching.get(bit).map_or(0.0, |&count| count).max(0.25)
    }

    /// The first bit that fewer than a quarter of the terms reach that reach `bit`.
    pub(crate) fn end_of_class(&self, bit: usize) -> usize {
        let end = bit + self.reaching[bit..].partition_point(|&count| count >= self.reaching[bit] / 4.0);
        if end + 4 >= self.bound() {
            return self.bound();
        }
        // A few bits more are cheaper in the last window than in a new one.
        let longest = (end..=end + 4).rfind(|&length| self.reaching[length] < self.reaching[length - 1]).unwrap_or(end);
        if longest + 4 >= self.bound() { self.bound() } else { longest }
    }
}
