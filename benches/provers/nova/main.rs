//! nova-snark, which is on halo2curves 0.9. It draws its own randomness, so its proofs are verified and not compared.

#[path = "../shared/halo2curves_hostile.rs"]
mod curves;
#[path = "../shared/halo2_hostile.rs"]
mod hostile;

use ::halo2curves::{self, CurveAffine, ff, fft::best_fft, group};
use nova_snark::nova::{PublicParams, RecursiveSNARK};
use nova_snark::provider::{Bn256EngineIPA, GrumpkinEngine};
use nova_snark::traits::circuit::NonTrivialCircuit;
use nova_snark::traits::snark::default_ck_hint;

fn main() {
    common::main(curves::run, prove);
}

/// Times one step of folding, for a circuit of squarings.
fn prove(log_size: u32, rounds: u32) {
    let (circuit, start) = (NonTrivialCircuit::new(1 << log_size), [3.into()]);
    let parameters =
        PublicParams::<Bn256EngineIPA, GrumpkinEngine, _>::setup(&circuit, &*default_ck_hint(), &*default_ck_hint());
    let parameters = parameters.unwrap();
    let mut proof = RecursiveSNARK::new(&parameters, &circuit, &start).unwrap();
    // The first step does nothing, and the second folds into an empty instance.
    (0..2).for_each(|_| proof.prove_step(&parameters, &circuit).unwrap());
    common::timed(rounds, || proof.prove_step(&parameters, &circuit).unwrap());
    println!("output {:?}", proof.verify(&parameters, 2 + rounds as usize, &start).unwrap());
}
