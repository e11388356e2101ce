//! Sliding windows: few digits, all of them odd, wherever the bits of a number call for one.

use msm_field::words;

/// The most digits of a number of so many bits.
pub(crate) fn most_digits(bits: usize, width: usize) -> usize {
    bits / width + 1
}

/// Gives `take` the position and the value of each digit of the two's complement number `part`, from the lowest up.
/// A value is odd and below `2^(width − 1)` in absolute value, and the positions are at least `width` apart.
#[inline(always)]
pub(crate) fn each_digit(part: &[u64], width: usize, mut take: impl FnMut(usize, i8)) {
    let (sign, end) = ((part[part.len() - 1] as i64 >> 63) as u64, 64 * part.len());
    let (mut position, mut carry) = (0, 0);
    while position <= end {
        let extension = sign.checked_shl((end - position) as u32).unwrap_or(0);
        let bits = (words::bits_from(part, position) | extension).wrapping_add(carry);
        // With a carry, these zeros were ones, and the carry moves past them.
        let zeros = bits.trailing_zeros() as usize;
        position += zeros;
        if zeros + width <= 64 {
            let value = ((bits >> zeros) as i8) << (8 - width) >> (8 - width);
            take(position, value);
            (position, carry) = (position + width, u64::from(value < 0));
        }
    }
}
