//! Turns any stream of "add this point to that sum" into batches of independent additions.
//!
//! Each sum has a *key*. Its first point is copied to it, and each batch adds at most one more. Further points for
//! the same key pair up in *spare* slots, and each spare joins the next batch as one point. A crowded key therefore
//! becomes a tree with as many additions as any other order, and batches stay full whatever the scalars are.

use core::hint::select_unpredictable;

use msm_curves::{Kernel, Shape};

use super::batch::{List, Origin, Pending};
use super::memory::{cut, words_for};
use super::scalars::BLOCK_TERMS;

/// The key of an entry that is to be left out.
pub(super) const SKIP: u32 = u32::MAX;

/// The stamp of a key that has no point yet.
const EMPTY: u8 = 0;
/// The stamp of a key that has had only its copy. Any later stamp is the batch of the key's last addition.
const COPIED: u8 = 1;

/// The sizes of a [`Scheduler`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Capacity {
    pub(super) keys: usize,
    /// A batch runs once it has this many additions.
    pub(super) batch: usize,
}

impl Capacity {
    /// Entries go in this many at a time, with no check between them.
    fn step(self) -> usize {
        self.batch.min(BLOCK_TERMS)
    }

    /// The most additions, and the most spares, in a batch.
    fn most(self) -> usize {
        self.batch + self.step()
    }

    /// Two batches' spares come first, since one batch reads those of the last while it writes its own.
    fn slots(self) -> usize {
        2 * self.most() + self.keys
    }

    pub(super) fn words(self, shape: &Shape) -> usize {
        let marks = words_for::<u8>(self.keys)
            + words_for::<u16>(self.keys)
            + 3 * words_for::<u32>(self.most());
        (marks + Pending::words(self.most(), shape))
            .saturating_add(self.slots().saturating_mul(shape.stored_words).next_multiple_of(8))
    }
}

pub(super) struct Scheduler<'a> {
    pub(super) pending: Pending<'a>,
    capacity: Capacity,
    stride: usize,
    sums: &'a mut [u64],
    stamps: &'a mut [u8],
    /// Stamps wrap around. An old one that matches by chance sends a point through a spare, which is harmless.
    batch_stamp: u8,
    spares: Spares<'a>,
    /// The keys and positions of the last batch's spares.
    carried: [&'a mut [u32]; 2],
}

struct Spares<'a> {
    keys: &'a mut [u32],
    count: usize,
    first_slot: usize,
    /// For each key, the number of its spare that has only one point, plus one; or zero.
    waiting: &'a mut [u16],
}

impl Spares<'_> {
    /// The slot for a point whose key is taken in this batch, and whether the point is the first there.
    #[inline(always)]
    fn place(&mut self, key: u32) -> (usize, bool) {
        let waiting = &mut self.waiting[key as usize];
        let is_first = *waiting == 0;
        let number =
            select_unpredictable(is_first, self.count, usize::from(*waiting).wrapping_sub(1));
        self.keys[number] = key;
        self.count += usize::from(is_first);
        *waiting = select_unpredictable(is_first, self.count as u16, 0);
        (self.first_slot + number, is_first)
    }
}

impl<'a> Scheduler<'a> {
    /// Between [`drain`](Self::drain) and the next entry, all state is in `memory`, so a scheduler can be made anew
    /// on the same words. The first one must [`clear`](Self::clear) them.
    pub(super) fn new(
        memory: &mut &'a mut [u64],
        capacity: Capacity,
        kernel: &'a dyn Kernel,
    ) -> Self {
        let (stride, most) = (kernel.shape().stored_words, capacity.most());
        Self {
            pending: Pending::new(memory, most, kernel),
            capacity,
            stride,
            stamps: cut(memory, capacity.keys),
            batch_stamp: COPIED + 1,
            spares: Spares {
                keys: cut(memory, most),
                count: 0,
                first_slot: 0,
                waiting: cut(memory, capacity.keys),
            },
            carried: [cut(memory, most), cut(memory, most)],
            sums: cut(memory, capacity.slots() * stride),
        }
    }

    pub(super) fn clear(&mut self) {
        self.stamps.fill(EMPTY);
        self.spares.waiting.fill(0);
    }

    pub(super) fn batch_size(&self) -> usize {
        self.capacity.batch
    }

    /// The position of a key's sum, if it has had a point.
    #[inline(always)]
    pub(super) fn position(&self, key: usize) -> Option<u32> {
        (self.stamps[key] != EMPTY)
            .then_some(((2 * self.capacity.most() + key) * self.stride) as u32)
    }

    /// The sums from `key` up, with infinity for those that have had no point.
    pub(super) fn sums_from(&mut self, key: usize) -> &[u64] {
        let sums = &mut self.sums[(2 * self.capacity.most() + key) * self.stride..];
        for (sum, _) in sums
            .chunks_exact_mut(self.stride)
            .zip(&self.stamps[key..])
            .filter(|(_, stamp)| **stamp == EMPTY)
        {
            sum.fill(0);
        }
        sums
    }

    /// Adds each source to the sum of its key. A source among the sums must get no point until the next drain.
    pub(super) fn feed(&mut self, origin: Origin, keys: &[u32], sources: &[u32], table: &[u64]) {
        let step = self.capacity.step();
        for (keys, sources) in keys.chunks(step).zip(sources.chunks(step)) {
            self.enter(origin, keys, sources);
            let batch = self.capacity.batch;
            while self.pending.additions().max(self.spares.count) >= batch
                || self.pending.copies() >= 2 * batch
            {
                self.run_batch(table);
            }
        }
    }

    /// Completes every addition.
    pub(super) fn drain(&mut self, table: &[u64]) {
        while self.pending.additions() + self.pending.copies() > 0 {
            self.run_batch(table);
        }
    }

    fn enter(&mut self, origin: Origin, keys: &[u32], sources: &[u32]) {
        let (first_home, stride, batch_stamp) =
            (2 * self.capacity.most(), self.stride, self.batch_stamp);
        let (stamps, shared) = (&mut *self.stamps, self.pending.list(origin));
        // A local copy keeps the list's lengths in registers.
        let mut list =
            List { targets: &mut *shared.targets, sources: &mut *shared.sources, ..*shared };
        for (&key, &source) in keys.iter().zip(sources) {
            let Some(stamp) = stamps.get_mut(key as usize) else { continue };
            let (slot, is_first) = if *stamp == batch_stamp {
                self.spares.place(key)
            } else {
                let is_first = *stamp == EMPTY;
                *stamp = select_unpredictable(is_first, COPIED, batch_stamp);
                (first_home + key as usize, is_first)
            };
            list.push(is_first, (slot * stride) as u32, source);
        }
        (shared.additions_end, shared.copies_end) = (list.additions_end, list.copies_end);
    }

    /// A key with a spare has the old stamp, so its sum takes one of them and the others halve.
    fn run_batch(&mut self, table: &[u64]) {
        self.pending.run(self.sums, table);
        self.batch_stamp = self.batch_stamp.checked_add(1).unwrap_or(COPIED + 1);

        let [keys, sources] = core::mem::take(&mut self.carried);
        let spares = &mut self.spares;
        let count = core::mem::take(&mut spares.count);
        for (number, &key) in spares.keys[..count].iter().enumerate() {
            spares.waiting[key as usize] = 0;
            (keys[number], sources[number]) =
                (key, ((spares.first_slot + number) * self.stride) as u32);
        }
        spares.first_slot = self.capacity.most() - spares.first_slot;
        self.enter(Origin::Sums, &keys[..count], &sources[..count]);
        self.carried = [keys, sources];
    }
}
