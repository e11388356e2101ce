//! Field arithmetic on slices of canonical elements, with the size hidden. It serves constants, changes of
//! coordinates and other work that is too small for lanes.

use alloc::boxed::Box;
use alloc::vec::Vec;

use msm_field::{Lanes, Visitor, words};

/// What [`Field::apply`] computes.
#[derive(Clone, Copy, Debug)]
pub enum Operation {
    /// `a + b`.
    Add,
    /// `a − b`.
    Sub,
    /// `a·b`.
    Mul,
}

/// A prime field or its quadratic extension.
pub trait Field: Send + Sync {
    /// The canonical form of 1, which also gives the length of an element.
    fn one(&self) -> &[u64];

    /// Replaces each element of `a` by its result with the one of `b`. A shorter `b` repeats.
    fn apply(&self, operation: Operation, a: &mut [u64], b: &[u64]);

    /// Replaces each element by its inverse, with one inversion for many. Zero stays zero.
    fn invert(&self, all: &mut [u64]);
}

impl dyn Field + '_ {
    fn applied(&self, operation: Operation, a: &[u64], b: &[u64]) -> Vec<u64> {
        let mut result = a.to_vec();
        self.apply(operation, &mut result, b);
        result
    }

    /// The sums, as in [`apply`](Field::apply).
    pub fn add(&self, a: &[u64], b: &[u64]) -> Vec<u64> {
        self.applied(Operation::Add, a, b)
    }

    /// The differences, as in [`apply`](Field::apply).
    pub fn sub(&self, a: &[u64], b: &[u64]) -> Vec<u64> {
        self.applied(Operation::Sub, a, b)
    }

    /// The products, as in [`apply`](Field::apply).
    pub fn mul(&self, a: &[u64], b: &[u64]) -> Vec<u64> {
        self.applied(Operation::Mul, a, b)
    }

    /// The inverses, as in [`invert`](Field::invert).
    pub fn inverse(&self, mut all: Vec<u64>) -> Vec<u64> {
        self.invert(&mut all);
        all
    }

    /// One element to the power of an integer.
    pub fn pow(&self, base: &[u64], exponent: &[u64]) -> Vec<u64> {
        (0..words::bit_length(exponent)).rev().fold(self.one().to_vec(), |power, bit| {
            let square = self.mul(&power, &power);
            if words::bits_from(exponent, bit) & 1 == 1 { self.mul(&square, base) } else { square }
        })
    }
}

/// Makes the [`Field`] of a back end with one lane.
pub(crate) struct NewField;

impl Visitor for NewField {
    type Output = Box<dyn Field>;

    fn visit<F: Lanes>(self, field: F) -> Box<dyn Field> {
        let mut one = alloc::vec![0; F::CANONICAL_WORDS];
        field.export(&field.one(), &mut one, &[0]);
        Box::new(OneLane { field, one })
    }
}

struct OneLane<F> {
    field: F,
    one: Vec<u64>,
}

impl<F: Lanes> Field for OneLane<F> {
    fn one(&self) -> &[u64] {
        &self.one
    }

    fn apply(&self, operation: Operation, a: &mut [u64], b: &[u64]) {
        let field = &self.field;
        for (out, b) in a.chunks_mut(F::CANONICAL_WORDS).zip(b.chunks(F::CANONICAL_WORDS).cycle()) {
            let (a, b) = (field.splat(out), field.splat(b));
            let result = match operation {
                Operation::Add => field.reduce(&field.add(&a, &b)),
                Operation::Sub => field.reduce(&field.sub(&a, &b)),
                Operation::Mul => field.mul(&a, &b),
            };
            field.export(&result, out, &[0]);
        }
    }

    fn invert(&self, all: &mut [u64]) {
        /// Enough to share an inversion.
        const BATCH: usize = 512;

        for batch in all.chunks_mut(BATCH * F::CANONICAL_WORDS) {
            let mut elements: Vec<_> = batch.chunks(F::CANONICAL_WORDS).map(|words| self.field.splat(words)).collect();
            invert_all(&self.field, &mut elements);
            for (out, inverse) in batch.chunks_mut(F::CANONICAL_WORDS).zip(&elements) {
                self.field.export(inverse, out, &[0]);
            }
        }
    }
}

/// Montgomery's trick, on vectors whose lanes are all alike. Zero stays zero.
pub(crate) fn invert_all<F: Lanes>(field: &F, all: &mut [F::Vector]) {
    let (mut running, mut earlier) = (field.one(), Vec::with_capacity(all.len()));
    for element in all.iter().filter(|element| field.zeros(element) == 0) {
        earlier.push(running);
        running = field.mul(&running, element);
    }
    running = field.invert(&running);
    for (element, earlier) in all.iter_mut().rev().filter(|element| field.zeros(element) == 0).zip(earlier.iter().rev())
    {
        (*element, running) = (field.mul(&running, earlier), field.mul(&running, element));
    }
}
