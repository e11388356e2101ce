//! The Groth16 prover against `ark-groth16`.

#[path = "../../examples/groth16/circuit.rs"]
mod circuit;

use ark_bn254::{Bn254, Fr};
use ark_ec::pairing::Pairing;
use ark_groth16::{Groth16, ProvingKey, prepare_verifying_key};
use ark_relations::gr1cs::{ConstraintSynthesizer, ConstraintSystemRef, SynthesisError};
use circuit::Chain;
use msm::Point;
use msm::groth16::{Error, Prover};

use crate::support::rng;

fn chain<E: Pairing>(constraints: usize) -> (Chain<E::ScalarField>, ProvingKey<E>) {
    let circuit = Chain { start: 3u64.into(), constraints };
    (circuit, Groth16::<E>::generate_random_parameters_with_reduction(circuit, &mut rng(1)).unwrap())
}

fn check<E: Pairing<G1Affine: Point, G2Affine: Point>>(constraints: usize) {
    let (circuit, key) = chain::<E>(constraints);
    let expected = Groth16::<E>::create_random_proof_with_reduction(circuit, &key, &mut rng(2)).unwrap();
    assert_eq!(Groth16::<E>::verify_proof(&prepare_verifying_key(&key.vk), &expected, &[circuit.end()]), Ok(true));
    for prover in [Prover::new(&key), Prover::new(&key).prepared().unwrap()] {
        assert_eq!(prover.prove(circuit, &mut rng(2)).as_ref(), Ok(&expected));
    }
}

#[test]
fn the_proofs_are_those_of_arkworks() {
    check::<ark_bls12_377::Bls12_377>(100);
    check::<ark_bls12_381::Bls12_381>(100);
    check::<ark_bw6_761::BW6_761>(30);
    [2, 126, 1000].into_iter().for_each(check::<Bn254>);
}

#[test]
fn a_key_for_another_circuit_is_an_error() {
    let (circuit, mut key) = chain::<Bn254>(10);
    let longer = Chain { constraints: 12, ..circuit };
    assert_eq!(
        Prover::new(&key).prove(longer, &mut rng(2)),
        Err(Error::KeyMismatch { query: "A", points: 12, needed: 14 })
    );
    key.h_query.pop();
    assert_eq!(
        Prover::new(&key).prove(circuit, &mut rng(2)),
        Err(Error::KeyMismatch { query: "H", points: 14, needed: 16 })
    );
}

#[test]
fn a_failing_circuit_is_an_error() {
    struct Unassigned;
    impl ConstraintSynthesizer<Fr> for Unassigned {
        fn generate_constraints(self, system: ConstraintSystemRef<Fr>) -> Result<(), SynthesisError> {
            system.new_witness_variable(|| Err(SynthesisError::AssignmentMissing)).map(drop)
        }
    }
    let outcome = Prover::new(&chain::<Bn254>(2).1).prove(Unassigned, &mut rng(2));
    assert_eq!(outcome, Err(Error::Synthesis(SynthesisError::AssignmentMissing)));
}
