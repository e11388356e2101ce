//! halo2-axiom with KZG and SHPLONK on BN254.

mod cells;
#[path = "../shared/halo2curves_hostile.rs"]
mod curves;
#[path = "../shared/halo2_hostile.rs"]
mod hostile;
#[path = "../shared/plonk.rs"]
mod plonk;

use halo2_axiom as halo2_proofs;
use halo2_axiom::halo2curves::{self, CurveAffine, bls12_381, bn256::Bn256, ed25519, ff, fft::best_fft, group};
use halo2_axiom::plonk::{create_proof, keygen_pk, keygen_vk, verify_proof};
use halo2_axiom::poly::kzg::commitment::{KZGCommitmentScheme, ParamsKZG};
use halo2_axiom::poly::kzg::multiopen::{ProverSHPLONK, VerifierSHPLONK};
use halo2_axiom::poly::kzg::strategy::SingleStrategy;
use halo2_axiom::transcript::{Blake2bRead, Blake2bWrite, Challenge255, TranscriptReadBuffer, TranscriptWriterBuffer};
use rand_chacha::{ChaCha8Rng, rand_core::SeedableRng};

type Scheme = KZGCommitmentScheme<Bn256>;

fn main() {
    common::main(run_hostile, prove);
}

fn run_hostile() {
    curves::run();
    // One is in Edwards form, and the other marks infinity with a flag.
    left::<ed25519::Ed25519Affine>("ed25519");
    left::<bls12_381::G1Affine>("bls12-381");
}

fn left<C: CurveAffine>(name: &str) {
    let (scalars, points) = (hostile::scalars("random", 135), hostile::points::<C>("infinity", 135));
    common::case(&format!("left: {name}"), &mut || hostile::bytes(halo2curves::msm::msm_best(&scalars, &points)));
}

fn prove(log_size: u32, rounds: u32) {
    let rng = || ChaCha8Rng::seed_from_u64(1);
    let (parameters, circuit) = (ParamsKZG::<Bn256>::setup(log_size, rng()), plonk::Chain { log_size });
    let key = keygen_pk(&parameters, keygen_vk(&parameters, &circuit).unwrap(), &circuit).unwrap();
    let proof = common::timed(rounds, || {
        let mut transcript = Blake2bWrite::<_, _, Challenge255<_>>::init(Vec::new());
        create_proof::<Scheme, ProverSHPLONK<_>, _, _, _, _>(
            &parameters,
            &key,
            &[circuit],
            &[&[]],
            rng(),
            &mut transcript,
        )
        .unwrap();
        transcript.finalize()
    });
    let (strategy, mut transcript) =
        (SingleStrategy::new(&parameters), Blake2bRead::<_, _, Challenge255<_>>::init(&proof[..]));
    verify_proof::<Scheme, VerifierSHPLONK<_>, _, _, _>(&parameters, key.get_vk(), strategy, &[&[]], &mut transcript)
        .unwrap();
    // After six commitments this prover draws from the thread's own randomness, so two of its proofs differ from there on.
    common::proof(&proof[..6 * 32]);
}
