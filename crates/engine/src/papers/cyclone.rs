//! CycloneMSM's schedulers, which keep the points that have met a conflict in a queue.
//!
//! On its own, a queue takes time quadratic in the points of one bucket. This one is bounded, and takes back at most
//! half of a pass. The points that it refuses go to the scheduler's trees.

use bytemuck::Zeroable;

use crate::method::Method;
use crate::stages::batch::Origin;
use crate::stages::buckets::BUCKETS;
use crate::stages::recipe::{Conflicts, Recipe, Source};
use crate::stages::schedule::{Entry, Scheduler};
use crate::stages::terms::BLOCK_TERMS;

pub(crate) const DELAYED: Recipe =
    Recipe { name: Method::Delayed, conflicts: &Cyclone { is_greedy: false }, ..BUCKETS };
pub(crate) const GREEDY: Recipe = Recipe { name: Method::Greedy, conflicts: &Cyclone { is_greedy: true }, ..BUCKETS };

/// A pass this short may come back whole.
const SHORT_PASS: usize = 16;

/// What a queue has seen.
#[derive(Clone, Copy, Debug, Default)]
pub struct QueueCounts {
    /// The times that a point was put off.
    pub conflicts: usize,
    /// The passes over the queue.
    pub passes: usize,
    /// The most points that waited at once.
    pub longest: usize,
}

/// A point waits for the next batch if the scheduler is greedy, and otherwise for the next pass.
pub(super) struct Cyclone {
    pub(super) is_greedy: bool,
}

impl Conflicts for Cyclone {
    fn room(&self, batch: usize, terms: usize) -> usize {
        if self.is_greedy { batch } else { 2 * terms }
    }

    fn add(&self, scheduler: &mut Scheduler<'_>, room: &mut [Entry], table: &[u64], source: Source<'_>) {
        self.add_and_count(scheduler, room, table, source);
    }
}

impl Cyclone {
    pub(super) fn add_and_count(
        &self,
        scheduler: &mut Scheduler<'_>,
        room: &mut [Entry],
        table: &[u64],
        source: Source<'_>,
    ) -> QueueCounts {
        let mut queue = Queue { len: 0, room: room.len(), entries: room, counts: QueueCounts::default() };
        source(&mut |entries| {
            for entries in entries.chunks(scheduler.capacity.step()) {
                if queue.enter(scheduler, entries, table) && self.is_greedy {
                    queue.retry(scheduler, table);
                }
            }
        });
        while queue.len > 0 {
            scheduler.next_batch(table);
            scheduler.run_full_batches(table);
            queue.retry(scheduler, table);
        }
        scheduler.drain(table);
        queue.counts
    }
}

struct Queue<'a> {
    entries: &'a mut [Entry],
    len: usize,
    room: usize,
    counts: QueueCounts,
}

impl Queue<'_> {
    /// Takes a step of entries, and tells whether a batch has run.
    fn enter(&mut self, scheduler: &mut Scheduler<'_>, entries: &[Entry], table: &[u64]) -> bool {
        scheduler.enter_unless(Origin::Table, entries, |crowded| {
            let (left, taken) = crowded.split_at(crowded.len().saturating_sub(self.room - self.len));
            self.entries[self.len..][..taken.len()].copy_from_slice(taken);
            self.len += taken.len();
            self.counts.conflicts += taken.len();
            left.len()
        });
        scheduler.run_full_batches(table)
    }

    /// Gives each point another turn. Those that come back overwrite only ones that have been read.
    fn retry(&mut self, scheduler: &mut Scheduler<'_>, table: &[u64]) {
        let count @ 1.. = core::mem::take(&mut self.len) else { return };
        self.room = if count > SHORT_PASS { count / 2 } else { count };
        (self.counts.passes, self.counts.longest) = (self.counts.passes + 1, self.counts.longest.max(count));
        let (capacity, mut start, mut entries) = (scheduler.capacity, 0, [Entry::zeroed(); BLOCK_TERMS]);
        while start < count {
            let length = (count - start).min(capacity.step()).min(capacity.batch - scheduler.pending.additions());
            entries[..length].copy_from_slice(&self.entries[start..start + length]);
            self.enter(scheduler, &entries[..length], table);
            start += length;
        }
        self.room = self.entries.len();
    }
}
