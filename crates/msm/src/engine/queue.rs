//! Where CycloneMSM's schedulers keep the points that have met a conflict.
//!
//! On its own, a queue takes time quadratic in the points of one bucket. This one is bounded, and takes back at most
//! half of a pass. The points that it refuses go to the scheduler's trees.

use core::ops::Range;

use super::schedule::Entry;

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

pub(super) struct Queue<'a> {
    entries: &'a mut [Entry],
    len: usize,
    room: usize,
    pub(super) counts: QueueCounts,
}

impl<'a> Queue<'a> {
    pub(super) fn new(entries: &'a mut [Entry]) -> Self {
        Self { len: 0, room: entries.len(), entries, counts: QueueCounts::default() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Takes as many from the end of `crowded` as there is room for, and returns how many are left.
    pub(super) fn admit(&mut self, crowded: &[Entry]) -> usize {
        let (left, taken) = crowded.split_at(crowded.len().saturating_sub(self.room - self.len));
        self.entries[self.len..][..taken.len()].copy_from_slice(taken);
        self.len += taken.len();
        self.counts.conflicts += taken.len();
        left.len()
    }

    /// Empties the queue, and returns how many entries the pass has. Those that come back overwrite only ones that
    /// have been [`read`](Self::read).
    pub(super) fn start_pass(&mut self) -> usize {
        let count = core::mem::take(&mut self.len);
        self.room = if count > SHORT_PASS { count / 2 } else { count };
        self.counts.passes += 1;
        self.counts.longest = self.counts.longest.max(count);
        count
    }

    pub(super) fn read(&self, range: Range<usize>) -> &[Entry] {
        &self.entries[range]
    }

    pub(super) fn end_pass(&mut self) {
        self.room = self.entries.len();
    }
}
