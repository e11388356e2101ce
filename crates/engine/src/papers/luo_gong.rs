//! Luo and Gong's digits. With the multiples 1, 2 and 3 of each point, every digit `t` in `0..=q` is `m·b`, or
//! `q − m·b` with a carry, for a `b` in a set of only about `0.21·q` buckets.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use msm_curves::kernel::NEGATE;

use crate::memory::{cut, words_for};
use crate::method::Method;
use crate::stages::buckets::BUCKETS;
use crate::stages::digits::{Routing, Window};
use crate::stages::recipe::{Copies, Digits, Guide, Recipe};
use crate::stages::reduce::{Feeder, Weighted, bit_key, finish};
use crate::stages::schedule::{Entry, SKIP, Scheduler};
use crate::stages::terms::{BLOCK_TERMS, Row, Terms};
use crate::stages::tile::{Buckets, Tile};

pub(crate) const LUO_GONG: Recipe = Recipe { name: Method::LuoGong, digits: &Sparse, copies: Copies::One, ..BUCKETS };
pub(crate) const LFG: Recipe = Recipe { name: Method::Lfg, copies: Copies::All, ..LUO_GONG };

/// No two neighbours in a bucket set are further apart.
const WIDEST_GAP: u32 = 6;
/// The keys for the gaps of one job's window.
const GAP_KEYS: usize = (WIDEST_GAP as usize + 1).next_power_of_two();

/// A digit is `bucket << 3 | (m − 1) << 1`, with this bit if it is negative. A negative digit has a carry.
const NEGATIVE: u32 = NEGATE;

struct Sparse;

impl Digits for Sparse {
    fn widths(&self) -> RangeInclusive<u8> {
        5..=20
    }

    fn multiples(&self, _: usize) -> usize {
        3
    }

    fn buckets(&self, Window { width, .. }: Window, bits: usize) -> Option<Buckets> {
        let used = 0.21 * (1 << width) as f32 + 0.16 * top_digit(width, bits) as f32;
        Some(Buckets { keys: BucketSet::capacity(width), line_keys: GAP_KEYS, used, visits_empty: true })
    }

    fn is_uniform(&self) -> bool {
        true
    }

    /// Images would double the three multiples.
    fn may_split(&self) -> bool {
        false
    }

    fn guide_words(&self, width: usize) -> usize {
        BucketSet::words(width)
    }

    fn write_guide(&self, words: &mut [u64], width: usize, bits: usize) {
        BucketSet::build(words, width, top_digit(width, bits));
    }

    fn recode(&self, guide: Guide<'_>, terms: &mut Terms<'_>) {
        BucketSet::new(guide.words, guide.width).recode(terms);
    }

    fn route(
        &self,
        guide: Guide<'_>,
        terms: &Terms<'_>,
        window: Window,
        routing: Routing,
        entries: &mut [Entry; BLOCK_TERMS],
    ) {
        BucketSet::new(guide.words, guide.width).route(terms, window, routing, entries);
    }

    fn reduce(&self, guide: Guide<'_>, scheduler: &mut Scheduler<'_>, tile: &Tile, jobs: usize) {
        reduce_over_gaps(scheduler, tile, jobs, BucketSet::new(guide.words, guide.width).weights);
    }
}

/// The buckets for the radix `q = 2^width`, and each digit's way into them.
#[derive(Clone, Copy)]
pub(super) struct BucketSet<'a> {
    width: usize,
    /// What each bucket counts, ascending from zero.
    pub(super) weights: &'a [u32],
    digits: &'a [u32],
}

/// The greatest top digit, with its carry, of a term of `bits` bits with its sign.
fn top_digit(width: usize, bits: usize) -> usize {
    1 << ((bits - 1) % width)
}

/// Whether the exponents of 2 and 3 in `b` have an even sum, which holds for 7 numbers in 12.
fn is_even_in_two_and_three(b: usize) -> bool {
    let threes = core::iter::successors(Some(b), |b| (b % 3 == 0).then_some(b / 3)).count() - 1;
    (b.trailing_zeros() as usize + threes).is_multiple_of(2)
}

impl<'a> BucketSet<'a> {
    /// No set has more buckets.
    fn capacity(width: usize) -> usize {
        (3 << width) / 10 + 8
    }

    pub(super) fn words(width: usize) -> usize {
        words_for::<u32>(1 + Self::capacity(width)) + words_for::<u32>((1 << width) + 1)
    }

    /// Writes the set in which digits up to `top + 1` need no carry. `top` is at most `q/2`.
    pub(super) fn build(mut memory: &mut [u64], width: usize, top: usize) {
        let (q, memory) = (1 << width, &mut memory);
        let [count, weights @ ..]: &mut [u32] = cut(memory, 1 + Self::capacity(width)) else { return };
        let digits: &mut [u32] = cut(memory, q + 1);

        let is_member = &mut *digits;
        for (b, is_member) in is_member.iter_mut().enumerate() {
            *is_member = u32::from(b == 0 || b <= q / 2 && is_even_in_two_and_three(b));
        }
        for (multiple, range) in [(2, q / 4..q / 2), (3, q / 6..q / 4)] {
            for b in range {
                is_member[q - multiple * b] &= !is_member[b];
            }
        }
        (1..=top + 1).filter(|&b| is_even_in_two_and_three(b)).for_each(|b| is_member[b] = 1);
        let members = (0..).zip(&*is_member).filter(|&(_, &is_member)| is_member == 1);
        *count = weights.iter_mut().zip(members).map(|(weight, (b, _))| *weight = b).count() as u32;

        // Positive digits come last, so that the top digit takes one of them.
        for sign in [NEGATIVE, 0] {
            for multiple in 1..=3 {
                let products = (0..).zip(&weights[..*count as usize]).map(|(bucket, b)| (bucket, multiple * b));
                for (bucket, product) in products.take_while(|&(_, product)| product as usize <= q) {
                    let digit = if sign == NEGATIVE { q - product as usize } else { product as usize };
                    digits[digit] = bucket << 3 | (multiple - 1) << 1 | sign;
                }
            }
        }
        // Its window will read as zero.
        digits[q] = NEGATIVE;
    }

    /// Reads what [`build`](Self::build) wrote.
    pub(super) fn new(memory: &'a [u64], width: usize) -> Self {
        let (weights, digits) = memory.split_at(words_for::<u32>(1 + Self::capacity(width)));
        let [weights, digits]: [&[u32]; 2] = [weights, digits].map(bytemuck::cast_slice);
        Self { width, weights: &weights[1..=weights[0] as usize], digits: &digits[..=1 << width] }
    }

    /// Moves the signs of the terms to their points, and adds each carry to its window, so that the digits of a
    /// window depend on nothing below it.
    fn recode(self, terms: &mut Terms<'_>) {
        let (count, mask) = (terms.count, (1 << self.width) - 1);
        let mut carries: Row = terms.values[terms.values.len() - 1].map(|top| top >> 31);
        terms.sources.iter_mut().zip(&carries).for_each(|(source, sign)| *source |= sign * NEGATE);
        for row in &mut *terms.values {
            for ((value, carry), source) in row[..count].iter_mut().zip(&mut carries).zip(&*terms.sources) {
                let (sum, overflow) = (*value ^ (source & NEGATE).wrapping_neg()).overflowing_add(*carry);
                (*value, *carry) = (sum, overflow.into());
            }
        }

        // The last carry of a short term needs one more window.
        terms.bits = (terms.bits.next_multiple_of(self.width) + 1).min(32 * terms.values.len());
        let mut beyond: Row = [0; _];
        for start in (0..terms.bits).step_by(self.width) {
            let (shift, (low, high)) = (start % 32, terms.values[start / 32..].split_at_mut(1));
            let pairs = low[0][..count].iter_mut().zip(high.first_mut().unwrap_or(&mut beyond));
            for ((low, high), carry) in pairs.zip(&mut carries) {
                let pair = u64::from(*low) | u64::from(*high) << 32;
                let bits = pair >> shift & mask;
                let digit = bits + u64::from(*carry);
                let pair = pair ^ ((bits ^ digit) & mask) << shift;
                (*low, *high, *carry) = (pair as u32, (pair >> 32) as u32, self.digits[digit as usize] & NEGATIVE);
            }
        }
    }

    /// Like [`route`](crate::stages::digits::route), for recoded terms.
    fn route(self, terms: &Terms<'_>, window: Window, routing: Routing, entries: &mut [Entry; BLOCK_TERMS]) {
        let ([low, high], shift) = (terms.rows_from(window.start / 32 + 1), window.start % 32);
        for (index, entry) in entries[..terms.count].iter_mut().enumerate() {
            let bits = low[index] >> shift | high[index] << 1 << (31 - shift);
            let digit = self.digits[bits as usize & ((1 << self.width) - 1)];
            let key = routing.first_key + terms.jobs[index] * routing.job_keys + (digit >> 3);
            let source = terms.sources[index] + routing.copy_offset + (digit >> 1 & 3) * routing.multiple_stride;
            *entry = Entry::new(key | if digit >> 3 == 0 { SKIP } else { 0 }, source ^ digit & NEGATIVE);
        }
    }
}

/// Reduces buckets that count by `weights`: the sum of a bucket and all after it counts as much as
/// the gap before it, and there are only six sizes of gap.
///
/// A running sum adds one point at a time, so the buckets form many runs that go side by side. The first sum of each
/// has all of its weight for a gap.
fn reduce_over_gaps(scheduler: &mut Scheduler<'_>, tile: &Tile, jobs: usize, weights: &[u32]) {
    let mut feeder = Feeder::new(scheduler);
    let sets = || tile.strips.iter().flat_map(|strip| (0..jobs).map(move |job| (strip, job)));
    // This balances an inversion for each step against a few additions for each run.
    let run = (weights.len() * jobs * tile.strips.len() / 4).isqrt().clamp(1, weights.len());
    for step in (1..run).rev() {
        for first_key in sets().map(|(strip, job)| strip.first_key + job * strip.job_keys) {
            for bucket in (1 + step..weights.len()).step_by(run) {
                feeder.push(true, first_key + bucket - 1, first_key + bucket);
            }
        }
        feeder.drain();
    }

    let mut lines = Vec::new();
    for ((strip, job), gap_key) in sets().zip((tile.first_line_key..).step_by(GAP_KEYS)) {
        let (first_key, bit_key) = (strip.first_key + job * strip.job_keys, bit_key(tile, strip, job));
        for start in (1..weights.len()).step_by(run) {
            feeder.push_to_bits(bit_key, weights[start] as usize, first_key + start);
            for bucket in start + 1..weights.len().min(start + run) {
                feeder.push(true, gap_key + (weights[bucket] - weights[bucket - 1]) as usize, first_key + bucket);
            }
        }
        lines.push(Weighted { first_key: gap_key, bits: GAP_KEYS.ilog2() as usize, base: 0, bit_key });
    }
    feeder.drain();
    finish(feeder, &lines);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sets_for_bls12_381_have_the_published_sizes() {
        let widths = [10, 11, 12, 13, 14, 16, 18, 19, 20];
        let tops = [28, 3, 7, 231, 7, 29677, 7, 231, 29677];
        let sizes = widths.into_iter().zip(tops).map(|(width, top)| {
            let mut memory = alloc::vec![0; BucketSet::words(width)];
            BucketSet::build(&mut memory, width, top);
            BucketSet::new(&memory, width).weights.len()
        });
        assert!(sizes.eq([218, 427, 857, 1725, 3417, 18343, 54618, 109244, 220931]));
    }

    #[test]
    fn every_digit_has_a_bucket_and_the_gaps_are_narrow() {
        for width in Sparse.widths().map(usize::from) {
            let (q, mut memory) = (1 << width, alloc::vec![0; BucketSet::words(width)]);
            for top in (0..width).map(|bit| 1 << bit) {
                BucketSet::build(&mut memory, width, top);
                let set = BucketSet::new(&memory, width);
                assert!(set.weights.len() < BucketSet::capacity(width));
                assert!(set.weights.windows(2).all(|pair| pair[1] - pair[0] <= WIDEST_GAP), "{width}, {top}");
                for (t, &digit) in set.digits.iter().enumerate() {
                    let product = (set.weights[digit as usize >> 3] * ((digit >> 1 & 3) + 1)) as usize;
                    assert_eq!(if digit & NEGATIVE == 0 { product } else { q - product }, t, "{width}, {top}");
                    assert!(t > top || digit & NEGATIVE == 0);
                }
            }
        }
    }
}
