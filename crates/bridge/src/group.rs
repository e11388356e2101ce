//! A library's curve as a curve of the engine.

use alloc::vec::Vec;

use msm_curves::scalars::OrderCode;
use msm_curves::{Code, Curve, Parameters, is_zero};
use msm_engine::{Error, PackedScalars, Points, Scalars};

use crate::call::{options, trace};
use crate::layout::{Element, Field, Words};

/// The engine's machine code for a curve.
#[derive(Clone, Copy)]
pub struct Codes {
    field: &'static Code,
    order: &'static OrderCode,
    prime_words: usize,
    degree: usize,
}

impl Codes {
    /// For coordinates `B` over a prime of so many bits, and scalars `S`. Call it in a constant, so that the linker drops
    /// the other sizes.
    pub const fn of<B: Copy, S: Copy>(prime_bits: u32) -> Option<Self> {
        let prime_words = prime_bits.div_ceil(u64::BITS) as usize;
        let Some(degree) = Words::<B>::COUNT.checked_div(prime_words) else { return None };
        match (Code::usual(prime_words, prime_bits as usize, degree), OrderCode::usual(Words::<S>::COUNT)) {
            (Some(field), Some(order)) => Some(Self { field, order, prime_words, degree }),
            _ => None,
        }
    }

    pub(crate) fn coordinates<B: Element, Prime>(self, one: B) -> Option<Field<B>> {
        Field::new::<Prime>(one, self.prime_words, self.degree)
    }
}

/// The curve `y² = x³ + a·x + b`.
pub struct Equation<B> {
    /// The coefficient of `x`.
    pub a: B,
    /// The constant term.
    pub b: B,
    /// The coordinates of the subgroup's generator.
    pub generator: [B; 2],
}

pub(crate) struct Group<B, S> {
    pub(crate) curve: &'static Curve,
    pub(crate) coordinates: Words<B>,
    scalars: Words<S>,
}

impl<B: Element, S: Element> Group<B, S> {
    pub(crate) fn new(codes: Codes, base: Field<B>, scalar_one: S, equation: &Equation<B>) -> Option<Self> {
        let (scalars, b) = (Field::new::<S>(scalar_one, Words::<S>::COUNT, 1)?, base.words.of(&equation.b));
        // Zeros stand for infinity here, and would be a point of such a curve.
        (!is_zero(b)).then_some(())?;
        let curve = Curve::get(&Parameters {
            modulus: &base.modulus,
            non_residue: &base.non_residue,
            a: base.words.of(&equation.a),
            b,
            order: &scalars.modulus,
            has_cofactor: !base.non_residue.is_empty() || may_have_cofactor(&base.modulus, &scalars.modulus),
            generator: base.words.view(&equation.generator),
            edwards: None,
            code: codes.field,
            order_code: codes.order,
        });
        Some(Self { curve: curve.ok()?, coordinates: base.words, scalars: scalars.words })
    }

    pub(crate) fn order(&self) -> &[u64] {
        self.curve.order().prime().value()
    }

    pub(crate) fn scalars<'a>(&self, scalars: &'a [S]) -> PackedScalars<'a> {
        PackedScalars { words: self.scalars.view(scalars), scalar_words: Words::<S>::COUNT, is_montgomery: true }
    }

    /// The sum as a Jacobian point.
    pub(crate) fn sum(&self, is_parallel: bool, points: &dyn Points, scalars: &dyn Scalars) -> Result<Vec<u64>, Error> {
        options(is_parallel).sum(self.curve, points, scalars).inspect(|_| trace("sum", points.count()))
    }
}

/// By Hasse's bound a curve over a prime field has about `p` points, so an order above `3p/4` is the whole group's.
/// halo2's traits do not name the cofactor.
fn may_have_cofactor(modulus: &[u64], order: &[u64]) -> bool {
    let top = |number: &[u64]| number.iter().rev().take(2).fold(0, |high, &word| high << 64 | u128::from(word));
    modulus.len() != order.len() || top(order) <= top(modulus) / 4 * 3
}

#[cfg(test)]
mod tests {
    use super::may_have_cofactor;

    #[test]
    fn half_of_the_points_are_not_all() {
        let modulus = [1, 0, 0, 1 << 62];
        assert!(!may_have_cofactor(&modulus, &[1, 5, 0, 1 << 62]));
        assert!(!may_have_cofactor(&modulus, &[1, 5, u64::MAX, (1 << 62) - 1]));
        assert!(may_have_cofactor(&modulus, &[1, 5, 0, 1 << 61]));
        assert!(may_have_cofactor(&[1, 0, 0, 0, 0, 1], &modulus));
    }
}
