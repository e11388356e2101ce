//! What every way to reduce buckets shares: sums go to other sums, and at last to one result for each bit of the
//! scalars, with nothing but more batches.

use super::batch::Origin;
use super::schedule::{Entry, SKIP, Scheduler};
use super::terms::BLOCK_TERMS;
use super::tile::{Strip, Tile};

/// The keys `first_key + d` for `d` of `bits` bits. Each counts `base + d` times the sum of `bit_key`, so bit `i` of
/// that belongs to `bit_key + i`.
#[derive(Clone, Copy)]
pub(crate) struct Weighted {
    pub(crate) first_key: usize,
    pub(crate) bits: usize,
    pub(crate) base: usize,
    pub(crate) bit_key: usize,
}

/// Collects entries whose sources are sums.
pub(crate) struct Feeder<'s, 'a> {
    scheduler: &'s mut Scheduler<'a>,
    entries: [Entry; BLOCK_TERMS],
    count: usize,
}

impl<'s, 'a> Feeder<'s, 'a> {
    pub(crate) fn new(scheduler: &'s mut Scheduler<'a>) -> Self {
        Self { scheduler, entries: bytemuck::Zeroable::zeroed(), count: 0 }
    }

    /// Adds the sum of `from` to `bit_key + i` for each bit `i` of `weight`.
    pub(crate) fn push_to_bits(&mut self, bit_key: usize, mut weight: usize, from: usize) {
        while weight != 0 {
            self.push(true, bit_key + weight.trailing_zeros() as usize, from);
            weight &= weight - 1;
        }
    }

    /// Adds the sum of `from` to that of `to` if `wanted` and it has a point.
    #[inline(always)]
    pub(crate) fn push(&mut self, wanted: bool, to: usize, from: usize) {
        let source = self.scheduler.position(from);
        self.entries[self.count] = Entry::new(if wanted { to as u32 } else { SKIP }, source.unwrap_or(0));
        self.count += usize::from(source.is_some());
        if self.count == BLOCK_TERMS {
            self.flush();
        }
    }

    fn flush(&mut self) {
        let count = core::mem::take(&mut self.count);
        self.scheduler.feed(Origin::Sums, &self.entries[..count], &[]);
    }

    pub(crate) fn drain(&mut self) {
        self.flush();
        self.scheduler.drain(&[]);
    }
}

/// Sends each of `lines` to the bits of its indices, and completes the results.
pub(crate) fn finish(mut feeder: Feeder<'_, '_>, lines: &[Weighted]) {
    for line in lines {
        for index in 0..1 << line.bits {
            feeder.push_to_bits(line.bit_key, line.base + index, line.first_key + index);
        }
    }
    feeder.drain();
}

/// The key of the result that counts the lowest bit of one job's strip.
pub(crate) fn bit_key(tile: &Tile, strip: &Strip, job: usize) -> usize {
    tile.first_result_key + job * tile.positions.len() + strip.window.start - tile.strips[0].window.start
}
