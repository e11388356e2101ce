//! Integers modulo a prime, with the number of words hidden, so that the formats are compiled once.

use core::ops::Range;

use msm_field::{Modulus, words};

use super::ScalarFormat;
use super::input::Items;

/// A prime. Numbers have as many words as it has.
pub trait Prime: Sync {
    fn value(&self) -> &[u64];
    fn make_montgomery(&self, number: &mut [u64]);
    fn make_integer(&self, number: &mut [u64]);
    /// `−number`, in either form.
    fn negate(&self, number: &mut [u64]);
    /// Whether the integer with this Montgomery form is greater than its negative.
    fn is_larger(&self, number: &[u64]) -> bool;

    /// The first scalar in `range` that is not below the prime.
    fn first_excess(&self, scalars: &Items<'_>, format: ScalarFormat, range: Range<usize>) -> Option<usize>;
    /// Fills `out` with the scalars from `first` on, as integers below the prime.
    fn read_scalars(&self, scalars: &Items<'_>, format: ScalarFormat, first: usize, out: &mut [u64]);
}

impl<const N: usize> Prime for Modulus<N> {
    fn value(&self) -> &[u64] {
        self.value()
    }

    fn make_montgomery(&self, number: &mut [u64]) {
        number.copy_from_slice(&self.to_montgomery(words::read(number, 0)));
    }

    fn make_integer(&self, number: &mut [u64]) {
        number.copy_from_slice(&self.to_integer(words::read(number, 0)));
    }

    fn negate(&self, number: &mut [u64]) {
        if !is_zero(number) {
            number.copy_from_slice(&words::sub(self.value(), words::read(number, 0)).0);
        }
    }

    fn is_larger(&self, number: &[u64]) -> bool {
        let integer = self.to_integer(words::read(number, 0));
        words::sub(&words::sub(self.value(), &integer).0, &integer).1
    }

    fn first_excess(&self, scalars: &Items<'_>, format: ScalarFormat, mut range: Range<usize>) -> Option<usize> {
        range.find(|&index| {
            let (low, rest) = split_low::<N>(scalars.get(index), format);
            !is_below(&low, self.value()) || rest.iter().any(|&byte| byte != 0)
        })
    }

    fn read_scalars(&self, scalars: &Items<'_>, format: ScalarFormat, first: usize, out: &mut [u64]) {
        for (index, out) in (first..).zip(out.as_chunks_mut::<N>().0) {
            let (low, rest) = split_low::<N>(scalars.get(index), format);
            *out = match format {
                ScalarFormat::Montgomery => self.to_integer(&low),
                _ if rest.is_empty() && is_below(&low, self.value()) => low,
                _ => reduce(self, scalars.get(index), format),
            };
        }
    }
}

/// An integer of any length modulo the prime.
fn reduce<const N: usize>(modulus: &Modulus<N>, mut bytes: &[u8], format: ScalarFormat) -> [u64; N] {
    let (mut sum, mut weight) = ([0; N], [0; N]);
    weight[0] = 1;
    while !bytes.is_empty() {
        let low;
        (low, bytes) = split_low::<N>(bytes, format);
        // The Montgomery product divides by the radix, so the weight runs one power ahead.
        weight = modulus.to_montgomery(&weight);
        let (total, carry) = words::add(&sum, &modulus.mul(&weight, &low));
        sum = if carry || !is_below(&total, modulus.value()) { words::sub(&total, modulus.value()).0 } else { total };
    }
    sum
}

/// The lowest `N` words of an integer, and its other bytes.
#[inline(always)]
fn split_low<const N: usize>(bytes: &[u8], format: ScalarFormat) -> ([u64; N], &[u8]) {
    let is_big_endian = matches!(format, ScalarFormat::BigEndian | ScalarFormat::BigEndianReduced);
    let (mut number, length) = ([0; N], bytes.len().min(8 * N));
    let (low, rest) = if is_big_endian {
        let (rest, low) = bytes.split_at(bytes.len() - length);
        (low, rest)
    } else {
        bytes.split_at(length)
    };
    if length == 8 * N {
        read_words(low, is_big_endian, &mut number);
    } else {
        let mut padded = [[0; 8]; N];
        padded.as_flattened_mut()[if is_big_endian { 8 * N - length } else { 0 }..][..length].copy_from_slice(low);
        read_words(padded.as_flattened(), is_big_endian, &mut number);
    }
    (number, rest)
}

/// Reads as many words as `out` has, which is all of `bytes`.
#[inline(always)]
pub(super) fn read_words(bytes: &[u8], is_big_endian: bool, out: &mut [u64]) {
    let words = &bytes.as_chunks().0[..out.len()];
    if is_big_endian {
        out.iter_mut().zip(words.iter().rev()).for_each(|(out, word)| *out = u64::from_be_bytes(*word));
    } else {
        out.iter_mut().zip(words).for_each(|(out, word)| *out = u64::from_le_bytes(*word));
    }
}

#[inline(always)]
pub(super) fn is_below(number: &[u64], bound: &[u64]) -> bool {
    number.iter().rev().lt(bound.iter().rev())
}

#[inline(always)]
pub(super) fn is_zero(number: &[u64]) -> bool {
    number.iter().all(|&word| word == 0)
}
