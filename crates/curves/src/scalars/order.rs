//! The order of a group, with the number of words hidden.

use alloc::boxed::Box;
use core::ops::Range;

use msm_field::{Modulus, words};

use super::census::{Census, Fractions};
use super::recode::{Recoding, Source};
use crate::bytes::{self, Items, ScalarFormat};
use crate::prime::Prime;

/// A prime order. A scalar has as many words as it has, and is in Montgomery form below it or else any integer.
pub trait Order: Send + Sync {
    /// The prime.
    fn prime(&self) -> &dyn Prime;

    /// Adds `scalars` to the census.
    fn count(&self, scalars: &[u64], is_montgomery: bool, census: &mut Census);

    /// Writes `scalars` in the [form](Recoding::form) of `recoding`.
    fn recode(&self, scalars: &[u64], is_montgomery: bool, recoding: Recoding, out: &mut [u64]);

    /// The first of the scalars in `range` that is not below the prime.
    fn first_excess(&self, scalars: &Items<'_>, format: ScalarFormat, range: Range<usize>) -> Option<usize>;

    /// Fills `out` with the scalars from `first` on. One that is too long for its words is reduced.
    fn read(&self, scalars: &Items<'_>, format: ScalarFormat, first: usize, out: &mut [u64]);
}

/// The machine code for the orders of one length.
#[derive(Debug)]
pub struct OrderCode {
    pub(crate) words: usize,
    new: fn(&[u64]) -> Box<dyn Order>,
}

static FOUR_WORDS: OrderCode = OrderCode::new::<4>();
static SIX_WORDS: OrderCode = OrderCode::new::<6>();

impl OrderCode {
    /// The code that this crate has compiled for orders of so many words, if any.
    pub const fn usual(words: usize) -> Option<&'static Self> {
        match words {
            4 => Some(&FOUR_WORDS),
            6 => Some(&SIX_WORDS),
            _ => None,
        }
    }

    /// Compiles the code for orders of `N` words into the caller's crate.
    pub const fn new<const N: usize>() -> Self {
        Self {
            words: N,
            new: |order| {
                let modulus = Modulus::<N>::new(*words::read(order, 0));
                let one = modulus.to_montgomery(&core::array::from_fn(|index| u64::from(index == 0)));
                Box::new(Sized { fractions: Fractions::new(&modulus), modulus, one })
            },
        }
    }

    /// The order with this value.
    ///
    /// # Panics
    ///
    /// If it is even, 1, or shorter than this code takes.
    pub fn order(&self, value: &[u64]) -> Box<dyn Order> {
        (self.new)(value)
    }
}

struct Sized<const N: usize> {
    modulus: Modulus<N>,
    one: [u64; N],
    fractions: Fractions<N>,
}

impl<const N: usize> Sized<N> {
    fn source(&self, is_montgomery: bool) -> Source<'_, N> {
        Source::new(&self.modulus, is_montgomery.then_some(self.one))
    }
}

impl<const N: usize> Order for Sized<N> {
    fn prime(&self) -> &dyn Prime {
        &self.modulus
    }

    fn count(&self, scalars: &[u64], is_montgomery: bool, census: &mut Census) {
        self.fractions.count(&self.source(is_montgomery), scalars.as_chunks().0, census);
    }

    fn recode(&self, scalars: &[u64], is_montgomery: bool, recoding: Recoding, out: &mut [u64]) {
        self.source(is_montgomery).recode(scalars.as_chunks().0, recoding, out);
    }

    fn first_excess(&self, scalars: &Items<'_>, format: ScalarFormat, range: Range<usize>) -> Option<usize> {
        bytes::scalars::first_excess(&self.modulus, scalars, format, range)
    }

    fn read(&self, scalars: &Items<'_>, format: ScalarFormat, first: usize, out: &mut [u64]) {
        bytes::scalars::read(&self.modulus, scalars, format, first, out);
    }
}
