//! Integers of any length, for the constants that are derived once for each curve.

use alloc::vec::Vec;

use num_bigint::{BigInt, BigUint};

pub(crate) fn integer(words: &[u64]) -> BigInt {
    BigUint::new(words.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect()).into()
}

/// The lowest `count` words, in two's complement.
pub(crate) fn words(value: &BigInt, count: usize) -> Vec<u64> {
    let mask = BigInt::from(u64::MAX);
    (0..count).map(|index| (value >> (64 * index) & &mask).iter_u64_digits().next().unwrap_or(0)).collect()
}
