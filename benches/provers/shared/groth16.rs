//! ark-groth16 on BN254, timed after synthesis.

use ark_bn254::{Bn254, Fr};
use ark_ff::UniformRand;
use ark_groth16::{Groth16, prepare_verifying_key};
use ark_relations::lc;
use ark_std::rand::{SeedableRng, rngs::StdRng};

use crate::hostile::bytes;
use crate::version::r1cs::{ConstraintSynthesizer, ConstraintSystem, ConstraintSystemRef, SynthesisError, Variable};
use crate::version::{assignment, enforce, matrices};

/// The chain `x → (x + 1)·x`, whose end is public. Every wire is a full-size value.
#[derive(Clone, Copy)]
struct Chain {
    start: Fr,
    constraints: usize,
}

impl ConstraintSynthesizer<Fr> for Chain {
    fn generate_constraints(self, system: ConstraintSystemRef<Fr>) -> Result<(), SynthesisError> {
        let (mut value, mut x) = (self.start, system.new_witness_variable(|| Ok(self.start))?);
        for step in 1..=self.constraints {
            value += value * value;
            let next = match step == self.constraints {
                true => system.new_input_variable(|| Ok(value))?,
                false => system.new_witness_variable(|| Ok(value))?,
            };
            enforce(&system, [lc!() + x + Variable::One, lc!() + x, lc!() + next])?;
            x = next;
        }
        Ok(())
    }
}

pub fn prove(log_size: u32, rounds: u32) {
    let rng = &mut StdRng::seed_from_u64(1);
    // Two more rows hold the public values.
    let circuit = Chain { start: Fr::rand(rng), constraints: (1 << log_size) - 2 };
    let key = Groth16::<Bn254>::generate_random_parameters_with_reduction(circuit, rng).unwrap();
    common::case("key", &mut || bytes(&key));

    let system = ConstraintSystem::new_ref();
    circuit.generate_constraints(system.clone()).unwrap();
    system.finalize();
    let (matrices, assignment, r, s) = (matrices(&system), assignment(&system), Fr::rand(rng), Fr::rand(rng));
    let proof = common::timed(rounds, || {
        let rows = circuit.constraints;
        Groth16::<Bn254>::create_proof_with_reduction_and_matrices(&key, r, s, &matrices, 2, rows, &assignment).unwrap()
    });
    assert!(Groth16::<Bn254>::verify_proof(&prepare_verifying_key(&key.vk), &proof, &assignment[1..2]).unwrap());
    common::proof(&bytes(&proof));
}
