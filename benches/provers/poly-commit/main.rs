//! ark-poly-commit 0.5: a KZG commitment and its opening, on BN254.

use ark_bn254::{Bn254, Fr};
use ark_ff::UniformRand;
use ark_poly::DenseUVPolynomial;
use ark_poly::univariate::DensePolynomial;
use ark_poly_commit::kzg10::{KZG10, Powers};
use ark_serialize::CanonicalSerialize;
use ark_std::rand::{SeedableRng, rngs::StdRng};

type Kzg = KZG10<Bn254, DensePolynomial<Fr>>;

fn main() {
    // The hooks that it reaches get their hostile input beside ark-groth16.
    common::main(|| (), prove);
}

fn prove(log_size: u32, rounds: u32) {
    let (rng, degree) = (&mut StdRng::seed_from_u64(1), (1 << log_size) - 1);
    let parameters = Kzg::setup(degree, false, rng).unwrap();
    let powers = Powers { powers_of_g: parameters.powers_of_g.into(), powers_of_gamma_g: Vec::new().into() };
    let (polynomial, point) = (DensePolynomial::rand(degree, rng), Fr::rand(rng));
    let proof = common::timed(rounds, || {
        let (commitment, randomness) = Kzg::commit(&powers, &polynomial, None, None).unwrap();
        (commitment, Kzg::open(&powers, &polynomial, point, &randomness).unwrap())
    });
    let mut bytes = Vec::new();
    proof.serialize_compressed(&mut bytes).unwrap();
    common::proof(&bytes);
}
