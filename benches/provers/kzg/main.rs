//! c-kzg with Ethereum's setup. Its sizes are fixed, so the first argument names the work and not a size.

mod blobs;
mod hostile;

use c_kzg::ethereum_kzg_settings;

fn main() {
    match &Vec::from_iter(std::env::args().skip(1))[..] {
        [work, rounds] => prove(work, rounds.parse().expect("a number")),
        _ => hostile::run(),
    }
}

fn prove(work: &str, rounds: u32) {
    let (blob, settings) = (&blobs::random_blob(0), ethereum_kzg_settings(if work == "cells-table" { 8 } else { 0 }));
    let commit = || settings.blob_to_kzg_commitment(blob).unwrap().to_bytes();
    let commitment = commit();
    common::proof(&common::timed(rounds, || match work {
        "commitment" => commit().to_vec(),
        "proof" => settings.compute_blob_kzg_proof(blob, &commitment).unwrap().to_vec(),
        "cells" | "cells-table" => settings.compute_cells_and_kzg_proofs(blob).unwrap().1.map(|proof| *proof).concat(),
        _ => panic!("expected commitment, proof, cells or cells-table"),
    }));
}
