//! halo2curves 0.10. In place of a proof it makes one commitment to a polynomial's values.

#[path = "../shared/halo2curves_hostile.rs"]
mod curves;
#[path = "../shared/halo2_hostile.rs"]
mod hostile;

use ::halo2curves::{self, CurveAffine, bls12381, bn256, ff, fft::best_fft, group, msm::msm_best};
use ff::{Field, PrimeField};

fn main() {
    common::main(run_hostile, commit);
}

fn run_hostile() {
    curves::run();
    hostile::sums::<bls12381::G1Affine>("sum", "bls12-381", msm_best, 135);
}

fn commit(log_size: u32, rounds: u32) {
    let points = hostile::points::<bn256::G1Affine>("random", 1 << log_size);
    let coefficients = hostile::scalars::<bn256::Fr>("random", 1 << log_size);
    let root = bn256::Fr::ROOT_OF_UNITY.pow_vartime([1 << (bn256::Fr::S - log_size)]);
    common::proof(&hostile::bytes(common::timed(rounds, || {
        let mut values = coefficients.clone();
        best_fft(&mut values, root, log_size);
        msm_best(&values, &points)
    })));
}
