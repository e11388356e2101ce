//! The seams at which methods differ: what a digit picks, and what happens when two points meet in a batch.

use core::ops::RangeInclusive;

use msm_curves::kernel::Coordinates;

use super::batch::Origin;
use super::digits::{Routing, Window};
use super::schedule::{Entry, Scheduler};
use super::terms::{BLOCK_TERMS, Terms};
use super::tile::{Buckets, Tile};
use crate::method::Method;

/// A method, as the stages see it.
#[derive(Clone, Copy)]
pub(crate) struct Recipe {
    pub(crate) name: Method,
    pub(crate) digits: &'static dyn Digits,
    pub(crate) conflicts: &'static dyn Conflicts,
    pub(crate) coordinates: Coordinates,
    pub(crate) copies: Copies,
}

/// How many shifted copies of the points a stored table may have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Copies {
    Any,
    One,
    /// One for each window, so the method cannot do without a stored table.
    All,
}

/// A lookup table that some digits need, for windows of one width.
#[derive(Clone, Copy)]
pub(crate) struct Guide<'a> {
    pub(crate) words: &'a [u64],
    pub(crate) width: usize,
}

/// What the digits of a window pick.
pub(crate) trait Digits: Sync {
    fn widths(&self) -> RangeInclusive<u8>;

    /// The multiples of each point that windows of `width` bits need.
    fn multiples(&self, width: usize) -> usize;

    /// The buckets of a window of terms of `bits` bits, if it has any.
    fn buckets(&self, window: Window, bits: usize) -> Option<Buckets>;

    fn has_buckets(&self) -> bool {
        self.buckets(Window { start: 0, width: (*self.widths().start()).into() }, 1).is_some()
    }

    /// Whether [`reduce`](Self::reduce) takes strips that have only some of their window's buckets.
    fn reduces_in_parts(&self) -> bool {
        false
    }

    /// Whether all windows have one width, and leave room for a carry out of the longest term.
    fn is_uniform(&self) -> bool {
        false
    }

    /// Whether the images of GLV are worth their room in the table.
    fn may_split(&self) -> bool {
        true
    }

    fn guide_words(&self, _width: usize) -> usize {
        0
    }

    /// Writes the [`Guide`] for terms of `bits` bits.
    fn write_guide(&self, _words: &mut [u64], _width: usize, _bits: usize) {}

    /// Prepares a block of terms for [`route`](Self::route).
    fn recode(&self, _guide: Guide<'_>, _terms: &mut Terms<'_>) {}

    /// Writes the key and the signed source of each term's digit.
    fn route(
        &self,
        guide: Guide<'_>,
        terms: &Terms<'_>,
        window: Window,
        routing: Routing,
        entries: &mut [Entry; BLOCK_TERMS],
    );

    /// Turns the buckets into the tile's results.
    fn reduce(&self, _guide: Guide<'_>, _scheduler: &mut Scheduler<'_>, _tile: &Tile, _jobs: usize) {}
}

/// Gives entries, a block at a time, to its argument.
pub(crate) type Source<'a> = &'a mut dyn FnMut(&mut dyn FnMut(&[Entry]));

/// What happens to a point whose sum already has an addition in the batch.
pub(crate) trait Conflicts: Sync {
    /// How many entries may wait, with batches of this size and this many terms in a chunk.
    fn room(&self, _batch: usize, _terms: usize) -> usize {
        0
    }

    /// Completes all the additions of `source`, which are of points in `table`.
    fn add(&self, scheduler: &mut Scheduler<'_>, room: &mut [Entry], table: &[u64], source: Source<'_>);
}

/// The scheduler's own way: such points pair up.
pub(crate) struct Trees;

impl Conflicts for Trees {
    fn add(&self, scheduler: &mut Scheduler<'_>, _: &mut [Entry], table: &[u64], source: Source<'_>) {
        source(&mut |entries| scheduler.feed(Origin::Table, entries, table));
        scheduler.drain(table);
    }
}
