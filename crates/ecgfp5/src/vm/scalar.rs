//! Scalars in the machine.

use crypto_bigint::U320;

use super::machine::Machine;
use super::word::{Bit, Word};
use crate::arith::{Base, Digit};
use crate::field::Fp;
use crate::scalar::{ORDER, digit_offset};

/// A multiplier in a [`Machine`]: any integer below 2^320, which counts modulo n.
#[derive(Clone, Copy)]
pub struct Scalar<'m>([Word<'m>; 10]);

/// A scalar with an offset added, so that each window less `bias` is a signed digit.
pub(super) struct Digits<'m> {
    shifted: Scalar<'m>,
    width: usize,
    bias: u32,
}

impl Machine {
    /// An input or a constant, from 40 little-endian bytes.
    pub fn scalar(&self, bytes: &[u8; 40]) -> Scalar<'_> {
        Scalar(core::array::from_fn(|i| self.word(Fp::small(u32::from_le_bytes(bytes.as_chunks().0[i])))))
    }
}

impl<'m> Scalar<'m> {
    /// The integer with these 32-bit limbs, the lowest first. A larger limb faults when the scalar is used.
    pub fn new(limbs: [Word<'m>; 10]) -> Self {
        Self(limbs)
    }

    pub(super) fn machine(&self) -> &'m Machine {
        self.0[0].machine()
    }

    /// Adds or subtracts a constant modulo 2^320, and returns the carry.
    fn ripple(&self, constant: &U320, step: fn(Word<'m>, Word<'m>, Bit<'m>) -> (Word<'m>, Bit<'m>)) -> (Self, Bit<'m>) {
        let (mut result, mut carry) = (*self, self.machine().bit(false));
        for (limb, operand) in result.0.iter_mut().zip(self.machine().scalar(&constant.to_le_bytes().into()).0) {
            (*limb, carry) = step(*limb, operand, carry);
        }
        (result, carry)
    }

    /// The representative below n. Two rounds are enough, because 2^320 < 3n.
    fn reduce(&self) -> Self {
        (0..2).fold(*self, |value, _| {
            let (smaller, borrow) = value.ripple(&ORDER, Word::sub32);
            Self(core::array::from_fn(|i| smaller.0[i].select(value.0[i], borrow)))
        })
    }

    /// Digits from `1 − 2^(width−1)` to `2^(width−1)`, whose sum is the representative below n.
    pub(super) fn digits(&self, width: usize) -> Digits<'m> {
        let bias = (1 << (width - 1)) - 1;
        Digits { shifted: self.reduce().ripple(&digit_offset(width, bias), Word::add32).0, width, bias }
    }

    /// 80 digits from −8 to 7 whose sum, with 2^320, is the representative from n to 2n − 1.
    ///
    /// n and the offset already add up to more than 2^320, so the carry that leads the digits is always 1.
    pub(super) fn digits_after_one(&self) -> Digits<'m> {
        let offset = digit_offset(4, 8).wrapping_add(&ORDER);
        Digits { shifted: self.reduce().ripple(&offset, Word::add32).0, width: 4, bias: 8 }
    }
}

impl<'m> Digits<'m> {
    pub(super) fn get(&self, index: usize) -> Digit<Word<'m>> {
        let (limbs, width) = (&self.shifted.0[index * self.width / 32..], self.width as u32);
        let start = index as u32 * width % 32;
        let window = match 32u32.checked_sub(start + width) {
            Some(above) => limbs[0].shl32(above).shr32(32 - width),
            None => limbs[0].shr32(start) + limbs[1].shl32(64 - start - width).shr32(32 - width),
        };
        let negative = window.constant(Fp::small(self.bias - 1)).gte32(window);
        let signed = window - window.constant(Fp::small(self.bias));
        Digit { magnitude: signed.select(-signed, negative), negative }
    }
}
