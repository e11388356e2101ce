//! Multiplication by scalars in the machine.

use super::point::{Finite, Point};
use super::scalar::Scalar;
use super::word::{Bit, Word};
use crate::arith::{Digit, Entry, lookup};
use crate::curve::{Fractional, tables};
use crate::scalar::{WINDOW_BITS, WINDOW_ENTRIES, WINDOWS};

/// The width of a window over a point that has no stored table.
const BITS: usize = 4;
const ENTRIES: usize = 1 << (BITS - 1);
const DIGITS: usize = 320 / BITS;

/// 1 to 8 times a point.
struct Multiples<'m>([Finite<'m>; ENTRIES]);

impl<'m> Multiples<'m> {
    fn new(point: &Finite<'m>) -> Self {
        let mut multiples = [*point; ENTRIES];
        multiples[1] = point.double_times(1);
        for index in 2..ENTRIES {
            multiples[index] = multiples[index - 1].add_distinct(point);
        }
        Self(multiples)
    }

    fn get(&self, digit: &Digit<Word<'m>>) -> Point<'m> {
        Point { finite: lookup(digit, ENTRIES, |index| self.0[index]), infinity: digit.has_magnitude(0) }
    }
}

impl<'m> Point<'m> {
    /// `scalar·self`.
    pub fn mul(&self, scalar: &Scalar<'m>) -> Self {
        let (multiples, digits) = (Multiples::new(&self.finite), scalar.digits_after_one());
        // Before the last digit, the doubled sum is between 16 and n/8 + 16 times the point, so it differs from
        // each multiple and from its opposite.
        let mut sum = self.finite;
        for index in (1..DIGITS).rev() {
            let (doubled, term) = (sum.double_times(BITS), multiples.get(&digits.get(index)));
            sum = doubled.add_distinct(&term.finite).select(&doubled, term.infinity);
        }
        let doubled = Self { finite: sum.double_times(BITS), infinity: scalar.machine().bit(false) };
        let product = doubled + multiples.get(&digits.get(0));
        Self { infinity: product.infinity | self.infinity, ..product }
    }

    /// `scalar·G`, from 64 constant windows of 16 points, with no doubling.
    pub fn mul_generator(scalar: &Scalar<'m>) -> Self {
        let digits = scalar.digits(WINDOW_BITS);
        let term = |index: usize| {
            let (digit, window) = (digits.get(index), tables::window(index));
            let constant = |entry| scalar.machine().point(&crate::Point(Fractional::from_affine(&window[entry])));
            let finite = lookup(&digit, WINDOW_ENTRIES, |entry| constant(entry).finite);
            Self { finite, infinity: digit.has_magnitude(0) }
        };
        // A term outweighs all those below it, and only the last can wrap around n.
        let lower = (1..WINDOWS - 1)
            .map(term)
            .fold(term(0), |sum, term| sum.sum_unless_infinite(&term, &sum.add_distinct(&term)));
        lower + term(WINDOWS - 1)
    }

    /// `a·p + b·q` by Straus's method, which shares the doublings.
    pub fn mul_add(a: &Scalar<'m>, p: &Self, b: &Scalar<'m>, q: &Self) -> Self {
        let tables =
            [(a, p), (b, q)].map(|(scalar, point)| (scalar.digits(BITS), Multiples::new(&point.finite), point));
        let terms = |index: usize| {
            tables.each_ref().map(|(digits, multiples, point)| {
                let term = multiples.get(&digits.get(index));
                Self { infinity: term.infinity | point.infinity, ..term }
            })
        };
        let [first, second] = terms(DIGITS - 1);
        (0..DIGITS - 1).rev().map(terms).fold(first + second, |sum, [first, second]| {
            Self { finite: sum.finite.double_times(BITS), ..sum } + first + second
        })
    }

    /// Whether `s·G + k·q = r`, which is the equation of a Schnorr signature.
    pub fn verify_mul_add(s: &Scalar<'m>, k: &Scalar<'m>, q: &Self, r: &Self) -> Bit<'m> {
        Self::mul_add(s, &s.machine().point(&crate::Point::GENERATOR), k, q).eq(r)
    }
}
