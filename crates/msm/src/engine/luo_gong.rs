//! Luo and Gong's digits. With the multiples 1, 2 and 3 of each point, every digit `t` in `0..=q` is `m·b`, or
//! `q − m·b` with a carry, for a `b` in a set of only about `0.21·q` buckets.

use msm_curves::NEGATE;

use super::digits::{Routing, Window};
use super::memory::{cut, words_for};
use super::scalars::{BLOCK_TERMS, Row, Terms};
use super::schedule::{Entry, SKIP};

/// No two neighbours in a bucket set are further apart.
pub(super) const WIDEST_GAP: u32 = 6;

/// A digit is `bucket << 3 | (m − 1) << 1`, with this bit if it is negative. A negative digit has a carry.
const NEGATIVE: u32 = NEGATE;

/// The buckets for the radix `q = 2^width`, and each digit's way into them.
#[derive(Clone, Copy)]
pub(super) struct BucketSet<'a> {
    width: usize,
    /// What each bucket counts, ascending from zero.
    pub(super) weights: &'a [u32],
    digits: &'a [u32],
}

/// The greatest top digit, with its carry, of a term of `bits` bits with its sign.
pub(super) fn top_digit(width: usize, bits: usize) -> usize {
    1 << ((bits - 1) % width)
}

/// Whether the exponents of 2 and 3 in `b` have an even sum, which holds for 7 numbers in 12.
fn is_even_in_two_and_three(b: usize) -> bool {
    let threes = core::iter::successors(Some(b), |b| (b % 3 == 0).then_some(b / 3)).count() - 1;
    (b.trailing_zeros() as usize + threes).is_multiple_of(2)
}

impl<'a> BucketSet<'a> {
    /// No set has more buckets.
    pub(super) fn capacity(width: usize) -> usize {
        (3 << width) / 10 + 8
    }

    /// About how many buckets a set has.
    pub(super) fn estimate(width: usize, top: usize) -> f32 {
        0.21 * (1 << width) as f32 + 0.16 * top as f32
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
    pub(super) fn recode(self, terms: &mut Terms<'_>) {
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

    /// Like [`route`](super::digits::route), for recoded terms.
    pub(super) fn route(self, terms: &Terms<'_>, window: Window, routing: Routing, entries: &mut [Entry; BLOCK_TERMS]) {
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

#[cfg(test)]
mod tests {
    use super::super::study::bucket_weights;
    use super::*;

    #[test]
    fn the_sets_for_bls12_381_have_the_published_sizes() {
        let widths = [10, 11, 12, 13, 14, 16, 18, 19, 20];
        let tops = [28, 3, 7, 231, 7, 29677, 7, 231, 29677];
        let sizes = widths.into_iter().zip(tops).map(|(width, top)| bucket_weights(width, top).len());
        assert!(sizes.eq([218, 427, 857, 1725, 3417, 18343, 54618, 109244, 220931]));
    }

    #[test]
    fn every_digit_has_a_bucket_and_the_gaps_are_narrow() {
        for width in super::super::method::Digits::LuoGong.widths().map(usize::from) {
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
