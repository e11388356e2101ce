//! Integers modulo a prime, with the number of words hidden, so that the code above is compiled once.

use alloc::boxed::Box;

use msm_field::{Fp2, Lanes, Modulus, Visitor, visit_portable, words};

use crate::field::{Field, NewField};

/// A prime. Numbers have as many words as it has.
pub trait Prime: Send + Sync {
    /// The prime itself.
    fn value(&self) -> &[u64];
    /// Takes any integer to its Montgomery form.
    fn make_montgomery(&self, number: &mut [u64]);
    /// The inverse of that.
    fn make_integer(&self, number: &mut [u64]);
    /// `−number`, in either form.
    fn negate(&self, number: &mut [u64]);
    /// Whether the integer with this Montgomery form is greater than its negative.
    fn is_larger(&self, number: &[u64]) -> bool;
    /// Whether the integer with this Montgomery form is odd.
    fn is_odd(&self, number: &[u64]) -> bool;
    /// Its field, or the extension of that by the root of a canonical `non_residue`.
    fn field(&self, non_residue: Option<&[u64]>) -> Box<dyn Field>;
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

    fn is_odd(&self, number: &[u64]) -> bool {
        self.to_integer(words::read(number, 0))[0] % 2 == 1
    }

    fn field(&self, non_residue: Option<&[u64]>) -> Box<dyn Field> {
        match non_residue {
            None => visit_portable(self, NewField),
            Some(non_residue) => visit_portable(self, Extend { non_residue, visitor: NewField }),
        }
    }
}

/// Passes on the quadratic extension of the field that it is given.
pub(crate) struct Extend<'a, V> {
    pub(crate) non_residue: &'a [u64],
    pub(crate) visitor: V,
}

impl<V: Visitor> Visitor for Extend<'_, V> {
    type Output = V::Output;

    fn visit<F: Lanes>(self, base: F) -> V::Output {
        self.visitor.visit(Fp2::new(base, self.non_residue))
    }
}

#[inline(always)]
pub(crate) fn is_below(number: &[u64], bound: &[u64]) -> bool {
    number.iter().rev().lt(bound.iter().rev())
}

/// Whether all words are zero.
#[inline(always)]
pub fn is_zero(number: &[u64]) -> bool {
    number.iter().all(|&word| word == 0)
}
