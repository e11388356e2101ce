//! A circuit of any size with a mix of wires like that of real ones.

use ark_ff::PrimeField;
use ark_relations::gr1cs::{ConstraintSynthesizer, ConstraintSystemRef, SynthesisError, Variable};
use ark_relations::lc;

/// Knowledge of a start of the chain `x → (x + bit)·x`, whose end is public. Each bit is the lowest of its `x`, and is
/// constrained to be 0 or 1, so half of the wires are bits.
#[derive(Clone, Copy)]
pub(crate) struct Chain<F> {
    pub(crate) start: F,
    pub(crate) constraints: usize,
}

impl<F: PrimeField> Chain<F> {
    /// Each bit, with the `x` after it.
    fn steps(self) -> impl Iterator<Item = (F, F)> {
        (0..self.constraints / 2).scan(self.start, |x, _| {
            let bit = F::from(x.into_bigint().as_ref()[0] & 1);
            *x *= *x + bit;
            Some((bit, *x))
        })
    }

    pub(crate) fn end(self) -> F {
        self.steps().last().map_or(self.start, |(_, x)| x)
    }
}

impl<F: PrimeField> ConstraintSynthesizer<F> for Chain<F> {
    fn generate_constraints(self, system: ConstraintSystemRef<F>) -> Result<(), SynthesisError> {
        let mut x = system.new_witness_variable(|| Ok(self.start))?;
        for (step, (bit, next)) in (1..).zip(self.steps()) {
            let bit = system.new_witness_variable(|| Ok(bit))?;
            let next = match step == self.constraints / 2 {
                true => system.new_input_variable(|| Ok(next))?,
                false => system.new_witness_variable(|| Ok(next))?,
            };
            system.enforce_r1cs_constraint(|| lc![bit], || lc![Variable::One] - bit, || lc![])?;
            system.enforce_r1cs_constraint(|| lc![x, bit], || lc![x], || lc![next])?;
            x = next;
        }
        Ok(())
    }
}
