//! What this version spells in its own way.

use ark_ec::CurveGroup;
use ark_ec::scalar_mul::fixed_base::FixedBase;

pub use crate::before_0_6::*;

pub fn multiples<G: CurveGroup>(base: G, bits: usize, scalars: &[G::ScalarField]) -> Vec<G::Affine> {
    let window = FixedBase::get_mul_window_size(scalars.len());
    G::normalize_batch(&FixedBase::msm(bits, window, &FixedBase::get_window_table(bits, window, base), scalars))
}
