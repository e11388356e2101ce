//! Proves a circuit of 2^16 constraints with `ark-groth16` and with msm, verifies the proofs, and prints the times.
//!
//! `cargo run --release --features groth16 --example groth16`

mod circuit;

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use ark_bls12_381::{Bls12_381, Fr, G1Projective, G2Projective};
use ark_ec::VariableBaseMSM;
use ark_ff::UniformRand;
use ark_groth16::r1cs_to_qap::{LibsnarkReduction, R1CSToQAP};
use ark_groth16::{Groth16, ProvingKey, prepare_verifying_key};
use ark_poly::GeneralEvaluationDomain;
use ark_relations::gr1cs::{ConstraintSynthesizer, ConstraintSystem};
use ark_std::rand::{SeedableRng, rngs::StdRng};
use circuit::Chain;
use msm::groth16::Prover;

type Stock = Groth16<Bls12_381>;

/// With the two rows for the public values, this fills a domain of 2^16.
const CONSTRAINTS: usize = (1 << 16) - 2;
const ROUNDS: usize = 3;

fn main() -> Result<()> {
    // A fixed seed lets the proofs be compared. Real proofs need fresh randomness.
    let rng = || StdRng::seed_from_u64(1);
    let circuit = Chain { start: Fr::rand(&mut rng()), constraints: CONSTRAINTS };
    println!("Making a BLS12-381 key for {CONSTRAINTS} constraints...");
    let key = Stock::generate_random_parameters_with_reduction(circuit, &mut StdRng::seed_from_u64(2))?;
    let provers = [Prover::new(&key), Prover::new(&key).prepared()?];

    let system = ConstraintSystem::new_ref();
    circuit.generate_constraints(system.clone())?;
    system.finalize();
    let quotient = LibsnarkReduction::witness_map::<_, GeneralEvaluationDomain<_>>(system.clone())?;
    let assignment = [system.instance_assignment()?, system.witness_assignment()?].concat();
    let (instance_count, blinding) = (system.num_instance_variables(), [3, 4].map(Fr::from));

    let mut times = [[Duration::MAX; 2]; 3];
    for _ in 0..ROUNDS {
        let [[stock_proof, stock_sums], ours @ ..] = &mut times;
        let expected = best(stock_proof, || Stock::create_random_proof_with_reduction(circuit, &key, &mut rng()))?;
        best(stock_sums, || arkworks_sums(&key, &assignment, instance_count, &quotient));
        for (prover, [proof_time, sums_time]) in provers.iter().zip(ours) {
            let proof = best(proof_time, || prover.prove(circuit, &mut rng()))?;
            ensure!(proof == expected, "the proofs differ");
            let blinded =
                best(sums_time, || prover.prove_assignment(&assignment, instance_count, &quotient, blinding))?;
            for proof in [proof, blinded] {
                ensure!(
                    Stock::verify_proof(&prepare_verifying_key(&key.vk), &proof, &[circuit.end()])?,
                    "a proof is invalid"
                );
            }
        }
    }

    println!(
        "The proofs are equal and valid. Back end: {}. Threads: {}.",
        msm::backend(),
        rayon::current_num_threads()
    );
    for (name, [proof, sums]) in ["ark-groth16", "msm", "msm, prepared key"].into_iter().zip(times) {
        let [proof_gain, sums_gain] = [times[0][0].div_duration_f64(proof), times[0][1].div_duration_f64(sums)];
        let [proof, sums] = [proof, sums].map(|time| time.as_millis());
        println!("{name:18} proof {proof:>5} ms ({proof_gain:.1}×), its MSMs {sums:>5} ms ({sums_gain:.1}×)");
    }
    Ok(())
}

/// The five sums of a proof, as `ark-groth16` computes them.
fn arkworks_sums(key: &ProvingKey<Bls12_381>, assignment: &[Fr], instance_count: usize, quotient: &[Fr]) {
    let g1 = [(&key.a_query, assignment), (&key.b_g1_query, assignment), (&key.h_query, quotient)];
    for (points, scalars) in g1.into_iter().chain([(&key.l_query, &assignment[instance_count..])]) {
        let _ = std::hint::black_box(G1Projective::msm_unchecked(points, scalars));
    }
    let _ = std::hint::black_box(G2Projective::msm_unchecked(&key.b_g2_query, assignment));
}

/// Runs `task`, and keeps its time if that is the best so far.
fn best<T>(time: &mut Duration, task: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = task();
    *time = start.elapsed().min(*time);
    result
}
