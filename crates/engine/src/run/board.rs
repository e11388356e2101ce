//! Decides which thread does what.
//!
//! Each tile has to take every block of a chunk. A thread holds one *set* of a tile's buckets at a time, and claims
//! blocks for it until there are none. Then it takes another set. If there is none, and nothing to load, it opens a
//! further set for the tile that has the most work left. So a slow thread holds up no more than one block.

use alloc::vec::Vec;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::plan::cost::TileCost;

/// The buckets of one tile that one thread fills.
pub(super) struct Set<B> {
    pub(super) tile: usize,
    /// The thread whose cache has seen them last.
    thread: Option<usize>,
    pub(super) buckets: B,
}

pub(super) enum Task<B, L> {
    /// Claim blocks for the set, and hand it back.
    Fill(Set<B>),
    /// The set will get no more points, and is reduced by itself.
    Finish(Set<B>),
    Load(L),
}

/// How far each tile has come through the blocks of one chunk.
pub(super) struct Claims {
    next: Vec<AtomicUsize>,
    blocks: usize,
}

impl Claims {
    pub(super) fn new(tiles: usize, blocks: usize) -> Self {
        Self { next: (0..tiles).map(|_| AtomicUsize::new(0)).collect(), blocks }
    }

    pub(super) fn claim(&self, tile: usize) -> Option<usize> {
        Some(self.next[tile].fetch_add(1, Relaxed)).filter(|&block| block < self.blocks)
    }

    fn left(&self, tile: usize) -> usize {
        self.blocks.saturating_sub(self.next[tile].load(Relaxed))
    }
}

/// The sets that no thread holds.
pub(super) struct Board<'a, B> {
    costs: &'a [TileCost],
    /// Whether the sets of a tile are merged if it has several.
    merges: bool,
    idle: Vec<Set<B>>,
    /// For each tile, the sets that it has, and the threads that are filling one.
    sets: Vec<usize>,
    busy: Vec<usize>,
}

/// What the threads do between two meetings.
pub(super) struct Step<'a, L, B> {
    pub(super) claims: &'a Claims,
    pub(super) is_last: bool,
    pub(super) loads: L,
    /// Gives a further set for a tile, while there is memory for one.
    pub(super) open: &'a mut (dyn FnMut(usize) -> Option<B> + Send),
}

impl<'a, B> Board<'a, B> {
    pub(super) fn new(costs: &'a [TileCost], merges: bool, room: usize) -> Self {
        let [sets, busy] = [(); 2].map(|()| alloc::vec![0; costs.len()]);
        Self { costs, merges, idle: Vec::with_capacity(room), sets, busy }
    }

    pub(super) fn add(&mut self, tile: usize, buckets: B) {
        self.sets[tile] += 1;
        self.idle.push(Set { tile, thread: None, buckets });
    }

    /// After the last step, these are the sets that have yet to be merged.
    pub(super) fn idle(&self) -> &[Set<B>] {
        &self.idle
    }

    /// The next task of `thread`, which hands back the set that it has `filled`.
    pub(super) fn next<L: Iterator>(
        &mut self,
        step: &mut Step<'_, L, B>,
        thread: usize,
        filled: Option<Set<B>>,
    ) -> Option<Task<B, L::Item>> {
        if let Some(set) = filled {
            self.busy[set.tile] -= 1;
            self.idle.push(set);
        }
        let is_complete = |set: &Set<B>| step.claims.left(set.tile) == 0 && (!self.merges || self.sets[set.tile] == 1);
        if let Some(place) = self.idle.iter().rposition(|set| step.is_last && is_complete(set)) {
            return Some(Task::Finish(self.idle.swap_remove(place)));
        }

        // The work that one more thread would have.
        let work = |tile: usize| step.claims.left(tile) as f32 * self.costs[tile].block / (self.busy[tile] + 1) as f32;
        let wanted = self.idle.iter().enumerate().filter(|(_, set)| step.claims.left(set.tile) > 0);
        // The bits of a positive float sort as it does.
        let best = wanted.max_by_key(|(_, set)| (set.thread == Some(thread), work(set.tile).to_bits()));
        let (tile, buckets) = if let Some((place, _)) = best {
            let Set { tile, buckets, .. } = self.idle.swap_remove(place);
            (tile, buckets)
        } else if let Some(load) = step.loads.next() {
            return Some(Task::Load(load));
        } else {
            let tile = (0..self.sets.len())
                .max_by_key(|&tile| work(tile).to_bits())
                .filter(|&tile| work(tile) > self.costs[tile].set)?;
            let buckets = (step.open)(tile)?;
            self.sets[tile] += 1;
            (tile, buckets)
        };
        self.busy[tile] += 1;
        Some(Task::Fill(Set { tile, thread: Some(thread), buckets }))
    }
}
