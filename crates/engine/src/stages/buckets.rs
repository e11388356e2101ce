//! Pippenger's buckets: a digit picks the bucket of its magnitude.
//!
//! Bucket `d` counts `d` times. Writing `d` as a row and a column of a square, the buckets are worth the column sums
//! plus a power of two times the row sums, each counting by its index. Those few sums then go to the bits of their
//! indices. That is two additions for each bucket, like a running sum, but they are independent.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use msm_curves::kernel::Coordinates;

use super::digits::{self, Routing, Window};
use super::recipe::{Copies, Digits, Guide, Recipe, Trees};
use super::reduce::{Feeder, Weighted, bit_key, finish};
use super::schedule::{Entry, Scheduler};
use super::terms::{BLOCK_TERMS, Terms};
use super::tile::{Buckets, Tile};
use crate::method::Method;

pub(crate) const BUCKETS: Recipe = Recipe {
    name: Method::Buckets,
    digits: &Magnitudes,
    conflicts: &Trees,
    coordinates: Coordinates::Affine,
    copies: Copies::Any,
};

/// Buckets with indices of up to this many bits go straight to those bits.
const DIRECT_BITS: usize = 4;

struct Magnitudes;

impl Digits for Magnitudes {
    fn widths(&self) -> RangeInclusive<u8> {
        1..=20
    }

    fn multiples(&self, _: usize) -> usize {
        1
    }

    fn buckets(&self, window: Window, _: usize) -> Option<Buckets> {
        let keys = window.magnitudes();
        Some(Buckets { keys, line_keys: line_keys(window), used: keys as f32, visits_empty: false })
    }

    fn reduces_in_parts(&self) -> bool {
        true
    }

    /// The greatest magnitude takes the bucket of zero.
    fn route(
        &self,
        _: Guide<'_>,
        terms: &Terms<'_>,
        window: Window,
        routing: Routing,
        entries: &mut [Entry; BLOCK_TERMS],
    ) {
        digits::route(
            terms,
            window,
            Routing { key_mask: routing.job_keys - 1, multiple_stride: 0, ..routing },
            entries,
        );
    }

    fn reduce(&self, _: Guide<'_>, scheduler: &mut Scheduler<'_>, tile: &Tile, jobs: usize) {
        reduce(scheduler, tile, jobs);
    }
}

/// The bits of a row index and of a column index, if the buckets of `window` are worth a square.
fn square(window: Window) -> Option<(usize, usize)> {
    let bits = window.width - 1;
    (bits > DIRECT_BITS).then_some((bits / 2, bits.div_ceil(2)))
}

/// The keys for the row and column sums of one job's window.
fn line_keys(window: Window) -> usize {
    square(window).map_or(0, |(rows, columns)| (1 << rows) + (1 << columns))
}

fn reduce(scheduler: &mut Scheduler<'_>, tile: &Tile, jobs: usize) {
    let mut feeder = Feeder::new(scheduler);
    let (mut squares, mut lines) = (Vec::new(), Vec::new());
    let mut next_key = tile.first_line_key;
    for strip in &tile.strips {
        for job in 0..jobs {
            let (window, base) = (Window { width: strip.width, ..strip.window }, strip.base);
            let bits = window.width - 1;
            let bit_key = bit_key(tile, strip, job);
            let buckets = Weighted { first_key: strip.first_key + (job << bits), bits, base, bit_key };
            // Index 0 holds the greatest magnitude.
            feeder.push(base == 0, bit_key + strip.window.width - 1, buckets.first_key);
            if let Some((row_bits, column_bits)) = square(window) {
                let columns = Weighted { first_key: next_key, bits: column_bits, base: 0, bit_key };
                let rows = Weighted {
                    first_key: next_key + (1 << column_bits),
                    bits: row_bits,
                    base: base >> column_bits,
                    bit_key: bit_key + column_bits,
                };
                next_key += line_keys(window);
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
                feeder.push(rows.base + row != 0, rows.first_key + row, bucket);
                feeder.push(column != 0, columns.first_key + column, bucket);
            }
        }
    }
    if !squares.is_empty() {
        feeder.drain();
    }

    finish(feeder, &lines);
}
