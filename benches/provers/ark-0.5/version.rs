//! What this version spells in its own way.

use ark_ec::CurveGroup;
use ark_ec::scalar_mul::BatchMulPreprocessing;

pub use crate::before_0_6::*;

pub fn multiples<G: CurveGroup>(base: G, bits: usize, scalars: &[G::ScalarField]) -> Vec<G::Affine> {
    BatchMulPreprocessing::with_num_scalars_and_scalar_size(base, scalars.len(), bits).batch_mul(scalars)
}
