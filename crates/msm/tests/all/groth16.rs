//! The Groth16 prover against `ark-groth16`.

#[path = "../../examples/groth16/circuit.rs"]
mod circuit;
mod snarkjs;

use ark_bn254::{Bn254, Fr};
use ark_ec::pairing::Pairing;
use ark_groth16::r1cs_to_qap::{LibsnarkReduction, R1CSToQAP};
use ark_groth16::{Groth16, ProvingKey, prepare_verifying_key};
use ark_poly::GeneralEvaluationDomain;
use ark_relations::gr1cs::{ConstraintSynthesizer, ConstraintSystem, ConstraintSystemRef, SynthesisError};
use ark_relations::lc;
use circuit::Chain;
use msm::Point;
use msm::groth16::{Error, Prover};
use msm_testkit::Vectors;
use snarkjs::CircomReduction;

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

/// `factor·a·b = factor·c` for a public `c`. With the factor −1, it is circom's multiplier.
#[derive(Clone, Copy)]
struct Product {
    factor: i64,
    values: [u64; 3],
}

const MULTIPLIER: Product = Product { factor: -1, values: [33, 3, 11] };

impl ConstraintSynthesizer<Fr> for Product {
    fn generate_constraints(self, system: ConstraintSystemRef<Fr>) -> Result<(), SynthesisError> {
        let ([c, a, b], factor) = (self.values.map(|value| move || Ok(value.into())), Fr::from(self.factor));
        let [c, a, b] =
            [system.new_input_variable(c)?, system.new_witness_variable(a)?, system.new_witness_variable(b)?];
        system.enforce_r1cs_constraint(|| lc![(factor, a)], || lc![b], || lc![(factor, c)])
    }
}

fn multiplier_key() -> ProvingKey<Bn254> {
    Groth16::<Bn254>::generate_random_parameters_with_reduction(MULTIPLIER, &mut rng(1)).unwrap()
}

/// The outcome of `prove`, and that of `prove_assignment`. A prepared key changes neither.
fn outcomes<Qap: R1CSToQAP>(key: &ProvingKey<Bn254>, circuit: Product) -> [Result<(), Error>; 2] {
    let system = ConstraintSystem::new_ref();
    circuit.generate_constraints(system.clone()).unwrap();
    system.finalize();
    let quotient = Qap::witness_map::<_, GeneralEvaluationDomain<_>>(system).unwrap();
    let assignment = [1].into_iter().chain(circuit.values).map(Fr::from).collect::<Vec<_>>();
    let verify = |proof| {
        assert_eq!(Groth16::<Bn254>::verify_proof(&prepare_verifying_key(&key.vk), &proof, &assignment[1..2]), Ok(true))
    };
    let [plain, prepared] = [Prover::new(key), Prover::new(key).prepared().unwrap()].map(|prover| {
        let prover = prover.with_reduction::<Qap>();
        [prover.prove(circuit, &mut rng(2)), prover.prove_assignment(&assignment, 2, &quotient, [3, 4].map(Fr::from))]
            .map(|outcome| outcome.map(verify))
    });
    assert_eq!(plain, prepared);
    plain
}

#[test]
fn an_unsatisfied_circuit_is_an_error() {
    let (key, wrong) = (multiplier_key(), Product { values: [34, 3, 11], ..MULTIPLIER });
    assert_eq!(outcomes::<LibsnarkReduction>(&key, MULTIPLIER), [Ok(()); 2]);
    let expected = [Err(Error::Unsatisfied { constraint: 0 }), Err(Error::InvalidProof)];
    assert_eq!(outcomes::<LibsnarkReduction>(&key, wrong), expected);

    #[derive(Clone, Copy)]
    struct Several([Product; 3]);
    impl ConstraintSynthesizer<Fr> for Several {
        fn generate_constraints(self, system: ConstraintSystemRef<Fr>) -> Result<(), SynthesisError> {
            self.0.into_iter().try_for_each(|product| product.generate_constraints(system.clone()))
        }
    }
    let circuit = Several([MULTIPLIER, wrong, wrong]);
    let key = Groth16::<Bn254>::generate_random_parameters_with_reduction(circuit, &mut rng(1)).unwrap();
    assert_eq!(Prover::new(&key).prove(circuit, &mut rng(2)), Err(Error::Unsatisfied { constraint: 1 }));
}

#[test]
fn a_key_of_the_right_shape_that_does_not_fit_is_an_error() {
    let (key, invalid) = (multiplier_key(), [Err(Error::InvalidProof); 2]);
    assert_eq!(outcomes::<LibsnarkReduction>(&key, Product { factor: 2, ..MULTIPLIER }), invalid);
    let damages: [fn(&mut ProvingKey<Bn254>); 3] = [
        |key| key.l_query.swap(0, 1),
        |key| key.vk.gamma_abc_g1.swap(0, 1),
        |key| key.vk.beta_g2.y += key.vk.beta_g2.x,
    ];
    for damage in damages {
        let mut key = key.clone();
        damage(&mut key);
        assert_eq!(outcomes::<LibsnarkReduction>(&key, MULTIPLIER), invalid);
    }
}

#[test]
fn a_key_needs_its_own_reduction() {
    let expected = [Err(Error::WrongReduction), Err(Error::InvalidProof)];
    assert_eq!(outcomes::<CircomReduction>(&multiplier_key(), MULTIPLIER), expected);

    let Some(vectors) = Vectors::open("groth16-zkey") else { return };
    let key = snarkjs::read_key(&vectors.bytes("multiplier/circuit.zkey"));
    assert_eq!(outcomes::<CircomReduction>(&key, MULTIPLIER), [Ok(()); 2]);
    assert_eq!(outcomes::<LibsnarkReduction>(&key, MULTIPLIER), [Err(Error::WrongReduction); 2]);
    let expected = [Err(Error::Unsatisfied { constraint: 0 }), Err(Error::InvalidProof)];
    assert_eq!(outcomes::<CircomReduction>(&key, Product { values: [34, 3, 11], ..MULTIPLIER }), expected);
}
