//! Inverses, Legendre symbols and square roots in GF(p).

use super::base::Base;
use crate::field::fp::Fp;
use crate::field::prime::P;

/// A generator g of the subgroup of order 2^32. 7 is not a square, and p − 1 = 2^32·(2^32 − 1).
const TWO_ADIC_ROOT: Fp = Fp::new(7).const_pow(u32::MAX as u64);

/// `table[place][digit]` is g^−⌊digit·16^place / divisor⌋.
const fn corrections(divisor: u64) -> [[Fp; 16]; 8] {
    let mut table = [[Fp::ONE; 16]; 8];
    let mut index = 0;
    while index < 8 * 16 {
        let (place, digit) = (index / 16, index % 16);
        table[place][digit] = TWO_ADIC_ROOT.const_pow((1 << 32) - ((digit as u64) << (4 * place)) / divisor);
        index += 1;
    }
    table
}

static WHOLE_STEPS: [[Fp; 16]; 8] = corrections(1);
static HALF_STEPS: [[Fp; 16]; 8] = corrections(2);

#[inline(always)]
fn square_times<F: Base>(mut x: F, count: u32) -> F {
    for _ in 0..count {
        x = x * x;
    }
    x
}

/// `x^(2^31 − 1)`.
#[inline(always)]
fn ones_31<F: Base>(x: F) -> F {
    let ones_2 = x * x * x;
    let ones_3 = ones_2 * ones_2 * x;
    let ones_6 = square_times(ones_3, 3) * ones_3;
    let ones_12 = square_times(ones_6, 6) * ones_6;
    let ones_24 = square_times(ones_12, 12) * ones_12;
    let ones_30 = square_times(ones_24, 6) * ones_6;
    ones_30 * ones_30 * x
}

/// `x^(p − 2)`, where p − 2 = (2^32 − 2)·2^32 + 2^32 − 1.
#[inline(always)]
pub(crate) fn fermat_inverse<F: Base>(x: F) -> F {
    outlined!(x, {
        let high = square_times(ones_31(x), 1);
        square_times(high, 32) * (high * x)
    })
}

/// Euler's criterion without a division: (p − 1)/2 = 2^63 − 2^31.
#[inline(always)]
pub(super) fn is_non_square<F: Base>(x: F) -> F::Flag {
    outlined!(x, {
        let low = square_times(x, 31);
        square_times(low, 32).differs(low)
    })
}

#[inline(always)]
pub(super) fn legendre<F: Base>(x: F) -> F {
    x.indicator().select(x.constant(Fp::new(P - 1)), is_non_square(x))
}

/// The entry whose flag is set, or the first.
#[inline(always)]
fn pick<F: Base>(word: F, table: &[Fp; 16], digit: &[F::Flag; 15]) -> F {
    let mut entry = word.constant(table[0]);
    for (&value, &flag) in table[1..].iter().zip(digit) {
        entry = entry.select(word.constant(value), flag);
    }
    entry
}

/// `1/√x`, and whether `x` is a square. Zero and the non-squares give zero.
///
/// With r = x^(2^31 − 1), the error x·r² is a power g^e. Tables give e four bits at a time, from the lowest,
/// and r·g^(−e/2) is the result. The error is computed afresh after four digits, which keeps the tables' work small.
#[inline(always)]
pub(crate) fn inverse_sqrt<F: Base>(x: F) -> (F, F::Flag) {
    outlined!(x, {
        let zero = x.constant(Fp::ZERO);
        let is_zero = x.equals(zero);
        let mut root = ones_31(x);
        for first in [0, 4] {
            // Once the digits below it are cleared, `powers[i]` is g^(digit·16^7) for the digit in place `first + i`.
            let mut powers = [square_times(x * root * root, 16 - 4 * first as u32); 4];
            for i in (0..3).rev() {
                powers[i] = square_times(powers[i + 1], 4);
            }
            for i in 0..4 {
                let mut digit = [is_zero; 15];
                for (value, flag) in (1..16).zip(&mut digit) {
                    *flag = powers[i].equals(x.constant(WHOLE_STEPS[7][16 - value]));
                }
                for later in i + 1..4 {
                    powers[later] = powers[later] * pick(x, &WHOLE_STEPS[7 - (later - i)], &digit);
                }
                root = root * pick(x, &HALF_STEPS[first + i], &digit);
            }
        }
        let is_square = (x * root * root).equals(x.constant(Fp::ONE)) | is_zero;
        (zero.select(root, is_square), is_square)
    })
}
