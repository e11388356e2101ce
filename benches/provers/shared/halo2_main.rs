//! halo2_proofs on Vesta.

#[path = "halo2_cells.rs"]
mod cells;
#[path = "halo2_hostile.rs"]
mod hostile;
mod plonk;

use std::fs;

use ::halo2_proofs::arithmetic::{CurveAffine, best_fft, best_multiexp};
use ::halo2_proofs::pasta::{EpAffine, EqAffine};
use ::halo2_proofs::plonk::{SingleVerifier, create_proof, keygen_pk, keygen_vk, verify_proof};
use ::halo2_proofs::poly::EvaluationDomain;
use ::halo2_proofs::poly::commitment::{self, Blind, Params};
use ::halo2_proofs::transcript::{Blake2bRead, Blake2bWrite, Challenge255};
use ::halo2_proofs::{self, pasta::group, pasta::group::ff};
use rand_chacha::{ChaCha8Rng, rand_core::SeedableRng};

fn main() {
    common::main(run_hostile, prove);
}

fn run_hostile() {
    hostile::sums::<EqAffine>("sum", "vesta", best_multiexp, 3000);
    hostile::sums::<EpAffine>("sum", "pallas", best_multiexp, 135);
    hostile::transforms::<EqAffine>("vesta");
    common::case("transform: parameters", &mut || written(&Params::new(7)));
    for kind in hostile::POINTS {
        common::case(&format!("fold: {kind} generators"), &mut || open(kind));
    }
}

/// The fold is private. An opening proof reaches it, with whatever generators the parameters hold.
fn open(kind: &str) -> Vec<u8> {
    const LOG_SIZE: u32 = 8;
    let points = [hostile::points::<EqAffine>(kind, 2 << LOG_SIZE), hostile::points("random", 2)].concat();
    let file: Vec<u8> = LOG_SIZE.to_le_bytes().into_iter().chain(points.into_iter().flat_map(hostile::bytes)).collect();
    let parameters = Params::<EqAffine>::read(&mut &file[..]).unwrap();
    let polynomial = EvaluationDomain::new(1, LOG_SIZE).coeff_from_vec(hostile::scalars("random", 1 << LOG_SIZE));
    let (rng, mut transcript) = (ChaCha8Rng::seed_from_u64(1), Blake2bWrite::<_, _, Challenge255<_>>::init(Vec::new()));
    commitment::create_proof(&parameters, rng, &mut transcript, &polynomial, Blind(5.into()), 7.into()).unwrap();
    transcript.finalize()
}

fn written(parameters: &Params<EqAffine>) -> Vec<u8> {
    let mut bytes = Vec::new();
    parameters.write(&mut bytes).unwrap();
    bytes
}

fn prove(log_size: u32, rounds: u32) {
    // The parameters take longer than many proofs, so the runs share them.
    let path = format!("vesta-{log_size}.parameters");
    if !fs::exists(&path).unwrap() {
        fs::write(&path, written(&Params::new(log_size))).unwrap();
    }
    let parameters = Params::<EqAffine>::read(&mut &fs::read(path).unwrap()[..]).unwrap();
    let circuit = plonk::Chain { log_size };
    let key = keygen_pk(&parameters, keygen_vk(&parameters, &circuit).unwrap(), &circuit).unwrap();
    let proof = common::timed(rounds, || {
        let mut transcript = Blake2bWrite::<_, _, Challenge255<_>>::init(Vec::new());
        create_proof(&parameters, &key, &[circuit], &[&[]], ChaCha8Rng::seed_from_u64(1), &mut transcript).unwrap();
        transcript.finalize()
    });
    let mut transcript = Blake2bRead::<_, _, Challenge255<_>>::init(&proof[..]);
    verify_proof(&parameters, key.get_vk(), SingleVerifier::new(&parameters), &[&[]], &mut transcript).unwrap();
    common::proof(&proof);
}
