//! What this version spells in its own way.

use ark_bn254::Fr;
use ark_ec::scalar_mul::BatchMulPreprocessing;
use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ec::{CurveGroup, VariableBaseMSM};
pub use ark_relations::gr1cs as r1cs;
use common::case;
use r1cs::{ConstraintSystemRef, LinearCombination, Matrix, R1CS_PREDICATE_LABEL};

use crate::hostile::bytes;

pub fn infinity_over<P: SWCurveConfig>(_: Affine<P>) -> Affine<P> {
    Affine::identity()
}

/// Sums with primitive integers, of which there is one more than there are points.
pub fn short_sums<P: SWCurveConfig>(label: &str, points: &[Affine<P>]) {
    let words: Vec<_> = (0..=points.len() as u64).map(|index| !index.wrapping_mul(0x9e37_79b9_7f4a_7c15)).collect();
    macro_rules! sums {
        ($($call:ident $cut:expr),+) => {$(
            let scalars: Vec<_> = words.iter().copied().map($cut).collect();
            case(&format!("sum: {label} {}", stringify!($call)), &mut || bytes(&Projective::$call(points, &scalars)));
        )+};
    }
    sums!(msm_u1 | word | word % 3 == 0, msm_u8 | word | word as u8, msm_u16 | word | word as u16);
    sums!(msm_u32 | word | word as u32, msm_u64 | word | word);
}

pub fn multiples<G: CurveGroup>(base: G, bits: usize, scalars: &[G::ScalarField]) -> Vec<G::Affine> {
    BatchMulPreprocessing::with_num_scalars_and_scalar_size(base, scalars.len(), bits).batch_mul(scalars)
}

pub fn enforce(system: &ConstraintSystemRef<Fr>, [a, b, c]: [LinearCombination<Fr>; 3]) -> r1cs::Result<()> {
    system.enforce_r1cs_constraint(|| a, || b, || c)
}

pub fn matrices(system: &ConstraintSystemRef<Fr>) -> Vec<Matrix<Fr>> {
    system.to_matrices().unwrap().remove(R1CS_PREDICATE_LABEL).unwrap()
}

pub fn assignment(system: &ConstraintSystemRef<Fr>) -> Vec<Fr> {
    [system.instance_assignment().unwrap(), system.witness_assignment().unwrap()].concat()
}
