//! Scalars as bytes.

use core::ops::Range;

use msm_field::{Modulus, words};

use super::format::ScalarFormat;
use super::items::Items;
use crate::prime::is_below;

pub(crate) fn first_excess<const N: usize>(
    order: &Modulus<N>,
    scalars: &Items<'_>,
    format: ScalarFormat,
    mut range: Range<usize>,
) -> Option<usize> {
    range.find(|&index| {
        let (low, rest) = split_low::<N>(scalars.get(index), format);
        !is_below(&low, order.value()) || rest.iter().any(|&byte| byte != 0)
    })
}

pub(crate) fn read<const N: usize>(
    order: &Modulus<N>,
    scalars: &Items<'_>,
    format: ScalarFormat,
    first: usize,
    out: &mut [u64],
) {
    for (index, out) in (first..).zip(out.as_chunks_mut::<N>().0) {
        let (low, rest) = split_low::<N>(scalars.get(index), format);
        *out = if rest.is_empty() { low } else { reduce(order, scalars.get(index), format) };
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
