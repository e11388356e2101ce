//! The word arithmetic in plain Rust.

use super::wide::Wide;
use crate::field::prime::EPSILON;

/// 2^32 − 1 if `flag` is set. Subtracting it adds p, modulo 2^64.
#[inline(always)]
const fn epsilon_if(flag: bool) -> u64 {
    0u32.wrapping_sub(flag as u32) as u64
}

/// All ones if the words are equal. The barrier keeps the compiler from turning uses of the mask into branches.
#[inline(always)]
pub(crate) fn equal_mask(a: u64, b: u64) -> u64 {
    let difference = a ^ b;
    core::hint::black_box(((difference | difference.wrapping_neg()) >> 63).wrapping_sub(1))
}

/// `a − b` for `a < p` and `b ≤ p`.
#[inline(always)]
pub(crate) const fn sub(a: u64, b: u64) -> u64 {
    let (difference, borrow) = a.overflowing_sub(b);
    difference.wrapping_sub(epsilon_if(borrow))
}

/// `low + (biased − 1)·2^64`, for `biased < 2^32` and a value that is not negative once 2^64 is replaced by 2^32 − 1.
///
/// That value v is below 2p. `v + 2^32 − 1` overflows exactly when `v ≥ p`, and then wraps to `v − p`.
#[inline(always)]
const fn fold(low: u64, biased: u64) -> u64 {
    let (sum, carry) = low.overflowing_add(biased.wrapping_mul(EPSILON));
    sum.wrapping_sub(epsilon_if(!carry))
}

/// `−low/2^64`, as the high word of the multiple of p whose low word is `low`. 1/p is 2^32 + 1 modulo 2^64.
#[inline(always)]
const fn montgomery_term(low: u64) -> u64 {
    let (quotient, carry) = low.overflowing_add(low << 32);
    quotient.wrapping_sub(quotient >> 32).wrapping_sub(carry as u64)
}

/// `a·b/2^64` for `b < p`.
#[inline(always)]
pub(crate) const fn mul(a: u64, b: u64) -> u64 {
    let product = Wide::product(a, b);
    sub(product.high, montgomery_term(product.low))
}

/// `a·small` for `small < 2^31`.
#[inline(always)]
pub(crate) const fn times(a: u64, small: u32) -> u64 {
    let product = Wide::product(a, small as u64);
    fold(product.low, product.high.wrapping_add(1))
}

/// The sum with one product.
#[inline(always)]
pub(crate) const fn add_wide(sum: Wide, product: Wide) -> Wide {
    let (both, carry) = (sum.low as u128 | (sum.high as u128) << 64)
        .overflowing_add(product.low as u128 | (product.high as u128) << 64);
    Wide { low: both as u64, high: (both >> 64) as u64, top: sum.top.wrapping_add(carry as u64) }
}

#[inline(always)]
pub(crate) const fn double_wide(Wide { low, high, top }: Wide) -> Wide {
    Wide { low: low << 1, high: high << 1 | low >> 63, top: top << 1 | high >> 63 }
}

/// `sum/2^64`. The term is below p, so a borrow leaves at least 2^32, as `fold` needs.
#[inline(always)]
pub(crate) const fn reduce(sum: Wide) -> u64 {
    let (difference, borrow) = sum.high.overflowing_sub(montgomery_term(sum.low));
    fold(difference, sum.top.wrapping_add(!borrow as u64))
}
