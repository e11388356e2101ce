//! Walks the lists of a batch a *row* at a time, which is one vector of moves.

use core::hint::black_box;

use msm_field::cpu::prefetch;
use msm_field::{Lanes, MAX_WIDTH, Mask};

use super::interface::{Moves, NEGATE};

/// How many moves ahead their points are prefetched.
pub(crate) const LOOKAHEAD: usize = 48;

/// The rows of two lists, end to end. A sum has `SUM` coordinates, and a point of the table at most as many.
pub(crate) struct Rows<'a, F, const SUM: usize> {
    pub(crate) field: &'a F,
    pub(crate) lists: [Moves<'a>; 2],
    pub(crate) table: &'a [u64],
    pub(crate) table_coordinates: usize,
}

/// Where the sources of a row are.
pub(crate) struct Sources<'a> {
    /// `None` for the sums.
    pub(crate) table: Option<&'a [u64]>,
    at: [u32; MAX_WIDTH],
    pub(crate) negated: Mask,
}

impl Sources<'_> {
    /// With the positions in memory, the loop that made them runs in one vector.
    #[inline(always)]
    pub(crate) fn at<F: Lanes>(&self) -> &[u32] {
        if F::WIDTH > 1 { black_box(&self.at) } else { &self.at }
    }
}

impl<'a, F: Lanes, const SUM: usize> Rows<'a, F, SUM> {
    #[inline(always)]
    pub(crate) fn count(&self) -> usize {
        (self.lists[0].targets.len() + self.lists[1].targets.len()) / F::WIDTH
    }

    /// The positions of a row, and the table if that is where its sources are.
    #[inline(always)]
    fn get(&self, row: usize) -> (Moves<'a>, Option<&'a [u64]>) {
        let (list, start, table) = match (row * F::WIDTH).checked_sub(self.lists[0].targets.len()) {
            Some(start) => (self.lists[1], start, Some(self.table)),
            None => (self.lists[0], row * F::WIDTH, None),
        };
        (Moves { targets: &list.targets[start..][..F::WIDTH], sources: &list.sources[start..][..F::WIDTH] }, table)
    }

    #[inline(always)]
    pub(crate) fn targets(&self, row: usize) -> &'a [u32] {
        self.get(row).0.targets
    }

    #[inline(always)]
    pub(crate) fn sources(&self, row: usize) -> Sources<'a> {
        let (moves, table) = self.get(row);
        let mut sources = Sources { table, at: [0; MAX_WIDTH], negated: 0 };
        for (lane, &source) in moves.sources.iter().enumerate() {
            sources.at[lane] = source & !NEGATE;
            sources.negated |= (source & NEGATE) << lane;
        }
        sources
    }

    #[inline(always)]
    pub(crate) fn prefetch_targets(&self, row: usize, sums: &[u64]) {
        if row < self.count() {
            prefetch_points::<F>(sums, self.targets(row), SUM);
        }
    }

    #[inline(always)]
    pub(crate) fn prefetch_sources(&self, row: usize, sums: &[u64]) {
        if row < self.count() {
            let (moves, table) = self.get(row);
            let coordinates = if table.is_some() && SUM > 2 { self.table_coordinates } else { SUM };
            prefetch_points::<F>(table.unwrap_or(sums), moves.sources, coordinates);
        }
    }
}

#[inline(always)]
fn prefetch_points<F: Lanes>(store: &[u64], at: &[u32], coordinates: usize) {
    const LINE_WORDS: usize = 8;
    let words = coordinates * F::STORED_WORDS;
    for &start in &at[..F::WIDTH] {
        for line in 0..words.div_ceil(LINE_WORDS) {
            // The last word stands for the last line, since points need not start on one.
            let offset = if (line + 1) * LINE_WORDS < words { line * LINE_WORDS } else { words - 2 };
            prefetch(store, start as usize + offset);
        }
    }
}
