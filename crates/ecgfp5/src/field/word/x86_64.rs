//! The functions of [`portable`](super::portable) in baseline x86-64, where the compiler makes poor carry chains and
//! may turn a conditional move into a branch.

use super::wide::Wide;
use crate::field::prime::{EPSILON, P};

/// Assembly that only computes on registers.
macro_rules! compute {
    ($($body:tt)*) => {
        // SAFETY: each use names all the registers that it touches, accesses no memory, and has only instructions
        // that every x86-64 CPU has.
        unsafe { core::arch::asm!($($body)*, options(pure, nomem, nostack)) }
    };
}

#[inline(always)]
pub(crate) fn equal_mask(a: u64, b: u64) -> u64 {
    let mut mask = a ^ b;
    compute!("cmp {0}, 1", "sbb {0}, {0}", inout(reg) mask);
    mask
}

#[inline(always)]
pub(crate) fn sub(mut a: u64, b: u64) -> u64 {
    compute!("sub {a}, {b}", "sbb {b:e}, {b:e}", "sub {a}, {b}", a = inout(reg) a, b = inout(reg) b => _);
    a
}

#[inline(always)]
fn fold(mut low: u64, biased: u64) -> u64 {
    compute!(
        "add {low}, {term}",
        "lea {term}, [{low} + {p}]",
        "cmovnc {low}, {term}",
        low = inout(reg) low,
        term = inout(reg) biased.wrapping_mul(EPSILON) => _,
        p = in(reg) P
    );
    low
}

#[inline(always)]
fn montgomery_term(low: u64) -> u64 {
    let mut quotient = low.wrapping_add(low << 32);
    // The sum of the halves is the high half of the quotient, with the same carry.
    compute!(
        "add {half:e}, {low:e}",
        "sbb {quotient}, {half}",
        half = inout(reg) low >> 32 => _,
        low = in(reg) low,
        quotient = inout(reg) quotient
    );
    quotient
}

#[inline(always)]
pub(crate) fn mul(a: u64, b: u64) -> u64 {
    let product = Wide::product(a, b);
    sub(product.high, montgomery_term(product.low))
}

#[inline(always)]
pub(crate) fn times(a: u64, small: u32) -> u64 {
    let product = Wide::product(a, small as u64);
    fold(product.low, product.high.wrapping_add(1))
}

#[inline(always)]
pub(crate) fn add_wide(mut sum: Wide, product: Wide) -> Wide {
    compute!(
        "add {}, {}",
        "adc {}, {}",
        "adc {}, 0",
        inout(reg) sum.low,
        in(reg) product.low,
        inout(reg) sum.high,
        in(reg) product.high,
        inout(reg) sum.top
    );
    sum
}

#[inline(always)]
pub(crate) fn double_wide(mut sum: Wide) -> Wide {
    compute!("add {0}, {0}", "adc {1}, {1}", "adc {2}, {2}", inout(reg) sum.low, inout(reg) sum.high, inout(reg) sum.top);
    sum
}

#[inline(always)]
pub(crate) fn reduce(mut sum: Wide) -> u64 {
    compute!("sub {}, {}", "sbb {}, -1", inout(reg) sum.high, in(reg) montgomery_term(sum.low), inout(reg) sum.top);
    fold(sum.high, sum.top)
}
