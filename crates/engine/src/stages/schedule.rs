//! Turns any stream of "add this point to that sum" into batches of independent additions.
//!
//! Each sum has a *key*. Its first point is copied to it, and each batch adds at most one more. Further points for
//! the same key pair up in *spare* slots, and each spare joins the next batch as one point. A crowded key therefore
//! becomes a tree with as many additions as any other order, and batches stay full whatever the scalars are.

use core::hint::select_unpredictable;

use bytemuck::{Pod, Zeroable};
use msm_curves::kernel::{Kernel, Shape};

use super::batch::{Origin, Pending};
use super::terms::BLOCK_TERMS;
use crate::memory::{cut, words_for};

/// "Add the point at this source to the sum of this key", in one word so that it moves in one instruction.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Entry(u64);

impl Entry {
    /// `source` is a position, with the kernel's sign bit.
    #[inline(always)]
    pub(crate) fn new(key: u32, source: u32) -> Self {
        Self(u64::from(key) | u64::from(source) << 32)
    }

    fn key(self) -> u32 {
        self.0 as u32
    }

    fn source(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

/// The key of an entry that is to be left out.
pub(crate) const SKIP: u32 = u32::MAX;

/// The stamp of a key that has no point yet.
const EMPTY: u8 = 0;
/// The stamp of a key that has had only its copy. Any later stamp is the batch of the key's last addition.
const COPIED: u8 = 1;

/// The sizes of a [`Scheduler`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capacity {
    pub(crate) keys: usize,
    /// A batch runs once it has this many additions.
    pub(crate) batch: usize,
}

impl Capacity {
    /// Entries go in this many at a time, with no check between them.
    pub(crate) fn step(self) -> usize {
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

    pub(crate) fn words(self, shape: &Shape) -> usize {
        let marks = words_for::<u8>(self.keys)
            + words_for::<u16>(self.keys)
            + words_for::<u32>(self.most())
            + words_for::<Entry>(self.most())
            + words_for::<Sorted>(1);
        (marks + Pending::words(self.most(), shape))
            .saturating_add(self.slots().saturating_mul(shape.sum_words).next_multiple_of(8))
    }
}

pub(crate) struct Scheduler<'a> {
    pub(crate) pending: Pending<'a>,
    pub(crate) capacity: Capacity,
    stride: usize,
    sums: &'a mut [u64],
    stamps: &'a mut [u8],
    batch_stamp: u8,
    spares: Spares<'a>,
    /// The last batch's spares.
    carried: &'a mut [Entry],
    sorted: &'a mut Sorted,
}

struct Spares<'a> {
    keys: &'a mut [u32],
    count: usize,
    first_slot: usize,
    /// For each key, the number of its spare that has only one point, plus one; or zero.
    waiting: &'a mut [u16],
}

/// Room to sort a block of entries into three kinds.
type Sorted = [[Entry; BLOCK_TERMS]; 3];

/// Sorts entries into the first of their key, those that their key's sum can take in this batch, and the crowded rest.
/// Each entry is written to every list and kept by one, so that no branch depends on the keys.
#[inline(never)]
fn sort_out<'s>(entries: &[Entry], stamps: &mut [u8], batch_stamp: u8, sorted: &'s mut Sorted) -> [&'s [Entry]; 3] {
    let (mut first, mut crowded, mut all) = (0, 0, 0);
    for &entry in entries {
        let Some(stamp) = stamps.get_mut(entry.key() as usize) else { continue };
        sorted[0][first % BLOCK_TERMS] = entry;
        sorted[1][(all - first - crowded) % BLOCK_TERMS] = entry;
        sorted[2][crowded % BLOCK_TERMS] = entry;
        first += usize::from(*stamp == EMPTY);
        crowded += usize::from(*stamp == batch_stamp);
        all += 1;
        *stamp = select_unpredictable(*stamp == EMPTY, COPIED, batch_stamp);
    }
    [&sorted[0][..first], &sorted[1][..all - first - crowded], &sorted[2][..crowded]]
}

impl Spares<'_> {
    /// Gives each of the `count` crowded entries a spare, whose slot replaces its key.
    /// Returns those that are first in their spare, and those that are second.
    #[inline(never)]
    fn pair_up<'s>(&mut self, count: usize, [firsts, seconds, crowded]: &'s mut Sorted) -> [&'s [Entry]; 2] {
        let (before, mut opened, mut closed) = (self.count, 0, 0);
        let (keys, waiting, first_slot) = (&mut self.keys[before..], &mut *self.waiting, self.first_slot as u32);
        for entry in &crowded[..count] {
            let (key, source) = (entry.key(), entry.source());
            let partner = waiting[key as usize];
            let (is_first, own) = (partner == 0, (before + opened + 1) as u16);
            waiting[key as usize] = select_unpredictable(is_first, own, 0);
            keys[opened] = key;
            firsts[opened % BLOCK_TERMS] = Entry::new(first_slot + u32::from(own) - 1, source);
            seconds[closed % BLOCK_TERMS] = Entry::new((first_slot + u32::from(partner)).wrapping_sub(1), source);
            opened += usize::from(is_first);
            closed += usize::from(!is_first);
        }
        self.count += opened;
        [&firsts[..opened], &seconds[..closed]]
    }
}

impl<'a> Scheduler<'a> {
    /// Between [`drain`](Self::drain) and the next entry, all state is in `memory`, so a scheduler can be made anew
    /// on the same words. The first one must [`clear`](Self::clear) them. A stamp that then matches by chance only
    /// sends a point the long way.
    pub(crate) fn new(memory: &mut &'a mut [u64], capacity: Capacity, kernel: &'a dyn Kernel) -> Self {
        let (stride, most) = (kernel.shape().sum_words, capacity.most());
        Self {
            pending: Pending::new(memory, most, kernel),
            capacity,
            stride,
            stamps: cut(memory, capacity.keys),
            batch_stamp: COPIED + 1,
            spares: Spares { keys: cut(memory, most), count: 0, first_slot: 0, waiting: cut(memory, capacity.keys) },
            carried: cut(memory, most),
            sorted: &mut cut(memory, 1)[0],
            sums: cut(memory, capacity.slots() * stride),
        }
    }

    pub(crate) fn clear(&mut self) {
        self.stamps.fill(EMPTY);
        self.spares.waiting.fill(0);
    }

    /// The position of a key's sum, if it has had a point.
    #[inline(always)]
    pub(crate) fn position(&self, key: usize) -> Option<u32> {
        (self.stamps[key] != EMPTY).then_some(((2 * self.capacity.most() + key) * self.stride) as u32)
    }

    /// What the positions point into.
    pub(crate) fn sums(&self) -> &[u64] {
        self.sums
    }

    /// The sums from `key` up, with infinity for those that have had no point.
    pub(crate) fn sums_from(&mut self, key: usize) -> &[u64] {
        let sums = &mut self.sums[(2 * self.capacity.most() + key) * self.stride..];
        for (sum, _) in
            sums.chunks_exact_mut(self.stride).zip(&self.stamps[key..]).filter(|(_, stamp)| **stamp == EMPTY)
        {
            sum.fill(0);
        }
        sums
    }

    /// Adds each source to the sum of its key. A source among the sums must get no point until the next drain.
    pub(crate) fn feed(&mut self, origin: Origin, entries: &[Entry], table: &[u64]) {
        for entries in entries.chunks(self.capacity.step()) {
            self.enter(origin, entries);
            self.run_full_batches(table);
        }
    }

    /// Completes every addition.
    pub(crate) fn drain(&mut self, table: &[u64]) {
        while !self.is_idle() {
            self.next_batch(table);
            self.run_full_batches(table);
        }
        self.pending.flush(self.sums, table);
    }

    /// Whether the batch in the making is empty.
    pub(crate) fn is_idle(&self) -> bool {
        self.pending.additions() + self.pending.copies() == 0
    }

    /// Makes room for another step of entries, and tells whether that took a batch.
    pub(crate) fn run_full_batches(&mut self, table: &[u64]) -> bool {
        let (batch, mut has_run) = (self.capacity.batch, false);
        while self.pending.additions().max(self.spares.count) >= batch || self.pending.copies() >= 2 * batch {
            self.next_batch(table);
            has_run = true;
        }
        has_run
    }

    fn enter(&mut self, origin: Origin, entries: &[Entry]) {
        self.enter_unless(origin, entries, <[Entry]>::len);
    }

    /// Takes at most a step of entries. `divert` sees those whose key is busy, and may keep some from their end.
    /// It returns how many it has left.
    pub(crate) fn enter_unless(&mut self, origin: Origin, entries: &[Entry], divert: impl FnOnce(&[Entry]) -> usize) {
        let [first, next, crowded] = sort_out(entries, self.stamps, self.batch_stamp, self.sorted);
        let (list, stride) = (self.pending.lists(origin), self.stride as u32);
        let first_home = 2 * self.capacity.most() as u32;
        let at_home = |entry: &Entry| ((first_home + entry.key()) * stride, entry.source());
        list.copies.extend(first.iter().map(at_home));
        list.additions.extend(next.iter().map(at_home));

        let count = divert(crowded);
        let [first, second] = self.spares.pair_up(count, self.sorted);
        let in_spare = |entry: &Entry| (entry.key() * stride, entry.source());
        list.copies.extend(first.iter().map(in_spare));
        list.additions.extend(second.iter().map(in_spare));
    }

    /// A key with a spare has the old stamp, so its sum takes one of them and the others halve.
    pub(crate) fn next_batch(&mut self, table: &[u64]) {
        self.pending.advance(self.sums, table);
        if self.batch_stamp == u8::MAX {
            self.stamps.iter_mut().for_each(|stamp| *stamp = COPIED.min(*stamp));
            self.batch_stamp = COPIED;
        }
        self.batch_stamp += 1;

        let (all, spares) = (core::mem::take(&mut self.carried), &mut self.spares);
        let carried = &mut all[..core::mem::take(&mut spares.count)];
        for (number, (entry, &key)) in carried.iter_mut().zip(&*spares.keys).enumerate() {
            spares.waiting[key as usize] = 0;
            *entry = Entry::new(key, ((spares.first_slot + number) * self.stride) as u32);
        }
        spares.first_slot = self.capacity.most() - spares.first_slot;
        carried.chunks(BLOCK_TERMS).for_each(|entries| self.enter(Origin::Sums, entries));
        self.carried = all;
    }
}
