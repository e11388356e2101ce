//! Reading a table of multiples without an index.

use super::base::Base;
use crate::field::fp::Fp;

/// A signed digit of a scalar.
#[derive(Clone, Copy)]
pub(crate) struct Digit<F: Base> {
    pub(crate) magnitude: F,
    pub(crate) negative: F::Flag,
}

impl<F: Base> Digit<F> {
    #[inline(always)]
    pub(crate) fn has_magnitude(&self, value: usize) -> F::Flag {
        self.magnitude.equals(self.magnitude.constant(Fp::small(value as u32)))
    }
}

/// A point in a table.
pub(crate) trait Entry<F: Base>: Copy {
    /// `other` where `flag` is set, and `self` elsewhere.
    fn select(&self, other: &Self, flag: F::Flag) -> Self;
    /// The opposite point where `flag` is set.
    fn negate_if(&self, flag: F::Flag) -> Self;
}

/// `digit·P`, given `multiple(i) = (i + 1)·P` for each `i` below `count`. The digit 0 gives `±P`.
#[inline(always)]
pub(crate) fn lookup<F: Base, E: Entry<F>>(digit: &Digit<F>, count: usize, multiple: impl Fn(usize) -> E) -> E {
    let mut entry = multiple(0);
    for index in 1..count {
        entry = entry.select(&multiple(index), digit.has_magnitude(index + 1));
    }
    entry.negate_if(digit.negative)
}
