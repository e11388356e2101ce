//! What arkworks 0.4 and 0.5 spell alike, and 0.6 does not.

use ark_bn254::Fr;
use ark_ec::short_weierstrass::{Affine, SWCurveConfig};
pub use ark_relations::r1cs;
use r1cs::{ConstraintMatrices, ConstraintSystemRef, LinearCombination};

/// The flag counts, whatever the coordinates are.
pub fn infinity_over<P: SWCurveConfig>(point: Affine<P>) -> Affine<P> {
    Affine { infinity: true, ..point }
}

/// These versions have no sums for primitive integers.
pub fn short_sums<P: SWCurveConfig>(_: &str, _: &[Affine<P>]) {}

pub fn enforce(system: &ConstraintSystemRef<Fr>, [a, b, c]: [LinearCombination<Fr>; 3]) -> r1cs::Result<()> {
    system.enforce_constraint(a, b, c)
}

pub fn matrices(system: &ConstraintSystemRef<Fr>) -> ConstraintMatrices<Fr> {
    system.to_matrices().unwrap()
}

pub fn assignment(system: &ConstraintSystemRef<Fr>) -> Vec<Fr> {
    let system = system.borrow().unwrap();
    [&system.instance_assignment[..], &system.witness_assignment].concat()
}
