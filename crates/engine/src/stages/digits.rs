//! Signed digits, by Booth's rule: a window's bits as a signed number, plus the bit below the window.
//!
//! A digit of a window of `c` bits lies in `−2^(c−1)..=2^(c−1)`. Its top bit counts negative here and once more,
//! positive, in the next window, so the digits add back to the term with no carry between windows. That holds for
//! negative terms too, as soon as the windows cover the sign bit.

use msm_curves::kernel::NEGATE;
use msm_field::words;

use super::schedule::{Entry, SKIP};
use super::terms::{BLOCK_TERMS, Terms};

/// The bits `start..start + width` of every term.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub(crate) start: usize,
    pub(crate) width: usize,
}

impl Window {
    /// The number of magnitudes that a digit other than zero can have.
    pub(crate) fn magnitudes(self) -> usize {
        1 << (self.width - 1)
    }
}

/// The digit of a window, given the bits from the one below it.
#[inline(always)]
fn booth(bits: u32, width: usize) -> i32 {
    let unused = 31 - width;
    (((bits << unused) as i32 >> unused) + 1) >> 1
}

/// The digit of the bits `start..start + width` of an integer, as the engine cuts it: from `−2^(width−1)` to
/// `2^(width−1)`. If the windows end above the integer's top bit, the digits times `2^start` add back to it.
///
/// # Panics
///
/// If `width` is not from 1 to 30.
pub fn signed_digit(integer: &[u64], start: usize, width: usize) -> i32 {
    assert!((1..=30).contains(&width), "a window has 1 to 30 bits");
    let bits = start.checked_sub(1).map_or(words::bits_from(integer, 0) << 1, |below| words::bits_from(integer, below));
    booth(bits as u32, width)
}

/// Where a digit sends its point: to the key `first_key + job·job_keys + (magnitude & key_mask)`, from
/// `copy_offset + (magnitude − 1)·multiple_stride` words after the term's own point.
#[derive(Clone, Copy)]
pub(crate) struct Routing {
    pub(crate) first_key: u32,
    pub(crate) job_keys: u32,
    pub(crate) key_mask: u32,
    pub(crate) multiple_stride: u32,
    pub(crate) copy_offset: u32,
}

/// Writes the key and the signed source of each term's digit. With no branch, the loop runs in vectors.
#[inline(never)]
pub(crate) fn route(terms: &Terms<'_>, window: Window, routing: Routing, entries: &mut [Entry; BLOCK_TERMS]) {
    // Counting from a row of zeros below the lowest, the bit below the window is this one.
    let below = window.start + 31;
    let ([low, high], shift) = (terms.rows_from(below / 32), below % 32);
    let (jobs, points) = (&*terms.jobs, &*terms.sources);
    for index in 0..terms.count.min(BLOCK_TERMS) {
        let bits = low[index] >> shift | high[index] << 1 << (31 - shift);
        let digit = booth(bits, window.width);
        let magnitude = digit.unsigned_abs();
        let key = routing.first_key + jobs[index] * routing.job_keys + (magnitude & routing.key_mask);
        let multiple = magnitude.wrapping_sub(1).wrapping_mul(routing.multiple_stride);
        entries[index] = Entry::new(
            key | if digit == 0 { SKIP } else { 0 },
            (points[index] + routing.copy_offset).wrapping_add(multiple) | if digit < 0 { NEGATE } else { 0 },
        );
    }
}
