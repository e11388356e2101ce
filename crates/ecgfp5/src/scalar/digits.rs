//! Scalars as signed digits.

use crypto_bigint::U320;
use zeroize::Zeroize;

use super::residue::Scalar;

/// The width of a fixed window.
pub(crate) const WINDOW_BITS: usize = 5;
/// The largest magnitude of a digit.
pub(crate) const WINDOW_ENTRIES: usize = 1 << (WINDOW_BITS - 1);
/// The number of fixed windows in a scalar.
pub(crate) const WINDOWS: usize = 320 / WINDOW_BITS;

/// The integer that has `bias` in each of its windows of `width` bits.
///
/// After it is added to a scalar, each window less `bias` is a signed digit of that scalar, and no carry is left
/// to move. With `bias = 2^(width−1) − 1` it is below 2^319, as scalars are, so the sum fits.
pub(crate) const fn digit_offset(width: usize, bias: u32) -> U320 {
    let (mut offset, mut windows) = (U320::ZERO, 320 / width);
    while windows > 0 {
        offset = offset.shl_vartime(width as u32).bitor(&U320::from_u32(bias));
        windows -= 1;
    }
    offset
}

/// An integer in little-endian bytes, with zeros after it so that any window can be read.
struct Bits([u8; 44]);

impl Bits {
    fn new(integer: &U320) -> Self {
        let mut bytes = [0; 44];
        bytes[..40].copy_from_slice(&integer.to_le_bytes());
        Self(bytes)
    }

    /// At most 9 bits from `start` up.
    #[inline(always)]
    fn window(&self, start: usize, width: usize) -> i32 {
        let pair = u16::from_le_bytes([self.0[start / 8], self.0[start / 8 + 1]]);
        i32::from(pair >> (start % 8)) & ((1 << width) - 1)
    }
}

/// A scalar as [`WINDOWS`] digits from −15 to 16, read in constant time and wiped on drop.
pub(crate) struct FixedWindows(Bits);

impl FixedWindows {
    const BIAS: u32 = WINDOW_ENTRIES as u32 - 1;

    pub(crate) fn new(scalar: &Scalar) -> Self {
        Self(Bits::new(&scalar.0.wrapping_add(&const { digit_offset(WINDOW_BITS, Self::BIAS) })))
    }

    #[inline(always)]
    pub(crate) fn digit(&self, index: usize) -> i32 {
        self.0.window(index * WINDOW_BITS, WINDOW_BITS).wrapping_sub(Self::BIAS as i32)
    }
}

impl Drop for FixedWindows {
    fn drop(&mut self) {
        self.0.0.zeroize();
    }
}

/// A public integer as one digit for each bit. A digit is zero or odd, and those that are odd lie far apart.
pub(crate) struct SlidingWindows {
    pub(crate) digits: [i8; Self::LENGTH],
}

impl SlidingWindows {
    pub(crate) const LENGTH: usize = 321;

    /// The digits of `±magnitude`, below 2^(width−1) in absolute value, for a width of at most 8.
    pub(crate) fn new_vartime(magnitude: &U320, negative: bool, width: usize) -> Self {
        let (bits, length) = (Bits::new(magnitude), magnitude.bit_width_vartime() as usize);
        let mut digits = [0; Self::LENGTH];
        let (mut position, mut carry) = (0, 0);
        while position < length || carry != 0 {
            let window = bits.window(position, width) + carry;
            if window & 1 == 0 {
                // Each skipped bit equals the carry, which therefore stays.
                position += (window.trailing_zeros() as usize).min(width);
                continue;
            }
            carry = window >> (width - 1);
            let digit = (window - (carry << width)) as i8;
            digits[position] = if negative { -digit } else { digit };
            position += width;
        }
        Self { digits }
    }
}
