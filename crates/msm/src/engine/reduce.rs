//! Turns buckets into one sum for each bit of the scalars, with nothing but more batches.
//!
//! Bucket `d` counts `d` times. Writing `d` as a row and a column of a square, the buckets are worth the column sums
//! plus a power of two times the row sums, each counting by its index. Those few sums then go to the bits of their
//! indices. That is two additions for each bucket, like a running sum, but they are independent.

use alloc::vec::Vec;

use super::batch::Origin;
use super::digits::Window;
use super::scalars::BLOCK_TERMS;
use super::schedule::{Entry, SKIP, Scheduler};
use super::tiles::{Strip, Tile};

/// The keys for the gaps of one job's window.
pub(super) const GAP_KEYS: usize = (super::luo_gong::WIDEST_GAP as usize + 1).next_power_of_two();

/// Buckets with indices of up to this many bits go straight to those bits.
const DIRECT_BITS: usize = 4;

/// The keys `first_key + d` for `d` of `bits` bits. Each counts `d` times the sum of `bit_key`, so bit `i` of `d`
/// belongs to `bit_key + i`.
#[derive(Clone, Copy)]
struct Weighted {
    first_key: usize,
    bits: usize,
    bit_key: usize,
}

/// The bits of a row index and of a column index, if the buckets of `window` are worth a square.
fn square(window: Window) -> Option<(usize, usize)> {
    let bits = window.width - 1;
    (bits > DIRECT_BITS).then_some((bits / 2, bits.div_ceil(2)))
}

/// The keys for the row and column sums of one job's window.
pub(super) fn line_keys(window: Window) -> usize {
    square(window).map_or(0, |(rows, columns)| (1 << rows) + (1 << columns))
}

/// Collects entries whose sources are sums.
struct Feeder<'s, 'a> {
    scheduler: &'s mut Scheduler<'a>,
    entries: [Entry; BLOCK_TERMS],
    count: usize,
}

impl<'s, 'a> Feeder<'s, 'a> {
    fn new(scheduler: &'s mut Scheduler<'a>) -> Self {
        Self { scheduler, entries: bytemuck::Zeroable::zeroed(), count: 0 }
    }

    /// Adds the sum of `from` to `bit_key + i` for each bit `i` of `weight`.
    fn push_to_bits(&mut self, bit_key: usize, mut weight: usize, from: usize) {
        while weight != 0 {
            self.push(true, bit_key + weight.trailing_zeros() as usize, from);
            weight &= weight - 1;
        }
    }

    /// Adds the sum of `from` to that of `to` if `wanted` and it has a point.
    #[inline(always)]
    fn push(&mut self, wanted: bool, to: usize, from: usize) {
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

    fn drain(&mut self) {
        self.flush();
        self.scheduler.drain(&[]);
    }
}

/// Sends each of `lines` to the bits of its indices, and completes the results.
fn finish(mut feeder: Feeder<'_, '_>, lines: &[Weighted]) {
    for line in lines {
        for index in 1..1 << line.bits {
            feeder.push_to_bits(line.bit_key, index, line.first_key + index);
        }
    }
    feeder.drain();
}

/// The key of the result that counts the lowest bit of one job's strip.
fn bit_key(tile: &Tile, strip: &Strip, job: usize) -> usize {
    tile.first_result_key + job * tile.positions.len() + strip.window.start - tile.strips[0].window.start
}

/// Reduces buckets that count by their index.
pub(super) fn reduce(scheduler: &mut Scheduler<'_>, tile: &Tile, jobs: usize) {
    let mut feeder = Feeder::new(scheduler);
    let (mut squares, mut lines) = (Vec::new(), Vec::new());
    let mut next_key = tile.first_line_key;
    for strip in &tile.strips {
        for job in 0..jobs {
            let bits = strip.window.width - 1;
            let bit_key = bit_key(tile, strip, job);
            let buckets = Weighted { first_key: strip.first_key + (job << bits), bits, bit_key };
            // Index 0 holds the magnitude 2^bits.
            feeder.push(true, bit_key + bits, buckets.first_key);
            if let Some((row_bits, column_bits)) = square(strip.window) {
                let columns = Weighted { first_key: next_key, bits: column_bits, bit_key };
                let rows = Weighted {
                    first_key: next_key + (1 << column_bits),
                    bits: row_bits,
                    bit_key: bit_key + column_bits,
                };
                next_key += line_keys(strip.window);
                squares.push((buckets.first_key, rows, columns));
                lines.extend([rows, columns]);
            } else {
                lines.push(buckets);
            }
        }
    }

    // A diagonal meets each row and column once, so one diagonal of every square makes a batch with no conflict.
    for diagonal in 0..squares.iter().map(|(_, _, columns)| 1 << columns.bits).max().unwrap_or(0) {
        for (first_key, rows, columns) in squares.iter().filter(|(_, _, columns)| diagonal >> columns.bits == 0) {
            for row in 0..1 << rows.bits {
                let column = (row + diagonal) & ((1 << columns.bits) - 1);
                let bucket = first_key + (row << columns.bits) + column;
                feeder.push(row != 0, rows.first_key + row, bucket);
                feeder.push(column != 0, columns.first_key + column, bucket);
            }
        }
    }
    if !squares.is_empty() {
        feeder.drain();
    }

    finish(feeder, &lines);
}

/// Reduces buckets that count by `weights`, as Luo and Gong do: the sum of a bucket and all after it counts as much as
/// the gap before it, and there are only six sizes of gap.
///
/// A running sum adds one point at a time, so the buckets form many runs that go side by side. The first sum of each
/// has all of its weight for a gap.
pub(super) fn reduce_over_gaps(scheduler: &mut Scheduler<'_>, tile: &Tile, jobs: usize, weights: &[u32]) {
    let mut feeder = Feeder::new(scheduler);
    let sets = || tile.strips.iter().flat_map(|strip| (0..jobs).map(move |job| (strip, job)));
    // This balances an inversion for each step against a few additions for each run.
    let run = (weights.len() * jobs * tile.strips.len() / 4).isqrt().clamp(1, weights.len());
    for step in (1..run).rev() {
        for first_key in sets().map(|(strip, job)| strip.first_key + job * strip.buckets) {
            for bucket in (1 + step..weights.len()).step_by(run) {
                feeder.push(true, first_key + bucket - 1, first_key + bucket);
            }
        }
        feeder.drain();
    }

    let mut lines = Vec::new();
    for ((strip, job), gap_key) in sets().zip((tile.first_line_key..).step_by(GAP_KEYS)) {
        let (first_key, bit_key) = (strip.first_key + job * strip.buckets, bit_key(tile, strip, job));
        for start in (1..weights.len()).step_by(run) {
            feeder.push_to_bits(bit_key, weights[start] as usize, first_key + start);
            for bucket in start + 1..weights.len().min(start + run) {
                feeder.push(true, gap_key + (weights[bucket] - weights[bucket - 1]) as usize, first_key + bucket);
            }
        }
        lines.push(Weighted { first_key: gap_key, bits: GAP_KEYS.ilog2() as usize, bit_key });
    }
    feeder.drain();
    finish(feeder, &lines);
}
