//! Signed digits, by Booth's rule: a window's bits as a signed number, plus the bit below the window.
//!
//! A digit of a window of `c` bits lies in `−2^(c−1)..=2^(c−1)`. Its top bit counts negative here and once more,
//! positive, in the next window, so the digits add back to the term with no carry between windows. That holds for
//! negative terms too, as soon as the windows cover the sign bit.

use super::scalars::{Row, Terms};

/// The bits `start..start + width` of every term.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Window {
    pub(super) start: usize,
    pub(super) width: usize,
}

impl Window {
    /// The number of magnitudes that a digit other than zero can have.
    pub(super) fn magnitudes(self) -> usize {
        1 << (self.width - 1)
    }
}

/// Calls `each` with the index, the magnitude and the sign bit of every term's digit. It should not branch, so that
/// the loop runs in vectors.
#[inline(always)]
pub(super) fn for_each(terms: &Terms<'_>, window: Window, mut each: impl FnMut(usize, u32, u32)) {
    static ZEROS: Row = [0; _];
    // Counting from a row of zeros below the lowest, the bit below the window is this one.
    let below = window.start + 31;
    let (row, shift) = (below / 32, below % 32);
    let low = row.checked_sub(1).map_or(&ZEROS, |row| &terms.values[row]);
    let high = terms.values.get(row).unwrap_or(&ZEROS);
    let unused = 31 - window.width;
    for index in 0..terms.count.min(ZEROS.len()) {
        let bits = low[index] >> shift | high[index] << 1 << (31 - shift);
        let digit = (((bits << unused) as i32 >> unused) + 1) >> 1;
        each(index, digit.unsigned_abs(), digit as u32 >> 31);
    }
}
