//! Hostile blobs, proofs and setups.

use std::fmt::Debug;
use std::{fs, thread};

use c_kzg::{BYTES_PER_BLOB, Blob, Bytes32, Bytes48, KzgSettings};

use crate::blobs::random_blob;

const ORDER_LESS_ONE: &str = "73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000000";
const G1_BYTES: usize = 48;

fn case<T: Debug>(label: &str, task: impl Fn() -> T) {
    common::case(label, &mut || format!("{:?}", task()).into_bytes());
}

fn repeat(element: &[u8]) -> Blob {
    Blob::from_bytes(&element.repeat(BYTES_PER_BLOB / element.len())).unwrap()
}

/// The monomial points, the Lagrange points and those of G2, from the file that `KZG_SETUP` names.
fn setup() -> [Vec<u8>; 3] {
    let text = fs::read_to_string(std::env::var_os("KZG_SETUP").expect("KZG_SETUP")).expect("the setup's file");
    let lines: Vec<&str> = text.lines().skip(2).collect();
    [&lines[4096 + 65..], &lines[..4096], &lines[4096..][..65]].map(|lines| hex::decode(lines.concat()).unwrap())
}

fn load([monomial, lagrange, g2]: &[Vec<u8>; 3], precompute: u64) -> Result<KzgSettings, c_kzg::Error> {
    KzgSettings::load_trusted_setup(monomial, lagrange, g2, precompute)
}

pub(crate) fn run() {
    let original = setup();
    let mut loaded = None;
    common::case("transform: loading", &mut || {
        loaded = load(&original, 0).ok();
        Vec::new()
    });
    let settings = &loaded.unwrap();
    blobs(settings);
    verifiers(settings);

    // c-kzg only checks that a setup's points are on the curve. Those with x = 4 are outside the subgroup.
    let (infinity, outside) = ([&[0xc0], &[0; 47][..]].concat(), [&[0x80], &[0; 46][..], &[4]].concat());
    let mut degenerate = original.clone();
    for points in &mut degenerate[..2] {
        let (first, mut opposite) = (points[..G1_BYTES].to_vec(), points[..G1_BYTES].to_vec());
        opposite[0] ^= 0x20;
        points[4 * G1_BYTES..].copy_from_slice(&[&first[..], &infinity, &opposite].concat().repeat(1364));
    }
    let mut off_subgroup = original.clone();
    off_subgroup[..2].iter_mut().for_each(|points| points[700 * G1_BYTES..][..G1_BYTES].copy_from_slice(&outside));
    for (name, setup, precompute, cells) in [("repeats", degenerate, 2, "sum"), ("outside", off_subgroup, 0, "any")] {
        case(&format!("any: a setup of {name}"), || ());
        let (settings, blob) = (load(&setup, precompute).unwrap(), &random_blob(1));
        case(&format!("sum: {name}, commitment"), || settings.blob_to_kzg_commitment(blob).unwrap());
        case(&format!("{cells}: {name}, cell proofs"), || settings.compute_cells_and_kzg_proofs(blob).unwrap());
    }
    let [monomial, _, g2] = original.clone();
    case("left: monomial points for the Lagrange ones", || {
        load(&[monomial.clone(), monomial.clone(), g2.clone()], 0).err()
    });
    case("left: too large a table", || load(&original, 16).err());
}

fn blobs(settings: &KzgSettings) {
    let (minus_one, mut one) = (hex::decode(ORDER_LESS_ONE).unwrap(), [0; 32]);
    one[31] = 1;
    let mut order = minus_one.clone();
    order[31] = 1;
    // These come first, so that the threads race to build the tables.
    case("sum: four threads", || {
        let prove = |seed| {
            (
                settings.blob_to_kzg_commitment(&random_blob(seed)),
                settings.compute_cells_and_kzg_proofs(&random_blob(seed)),
            )
        };
        thread::scope(|scope| {
            [0, 1, 2, 3]
                .map(|seed| scope.spawn(move || format!("{:?}", prove(seed))))
                .map(|thread| thread.join().unwrap())
        })
    });
    for (kind, name, blob) in [
        ("sum", "zeros", repeat(&[0])),
        ("sum", "minus ones", repeat(&minus_one)),
        ("sum", "signs", repeat(&[&one, &minus_one[..]].concat())),
        ("sum", "one element", repeat(&[&one, &[0; BYTES_PER_BLOB - 32][..]].concat())),
        ("left", "the order", repeat(&order)),
    ] {
        let commitment = || settings.blob_to_kzg_commitment(&blob).map(|commitment| commitment.to_bytes());
        case(&format!("{kind}: {name}, commitment"), commitment);
        case(&format!("{kind}: {name}, blob proof"), || settings.compute_blob_kzg_proof(&blob, &commitment()?));
        case(&format!("{kind}: {name}, proof inside the domain"), || {
            settings.compute_kzg_proof(&blob, &Bytes32::new(one))
        });
        case(&format!("{kind}: {name}, cell proofs"), || settings.compute_cells_and_kzg_proofs(&blob));
    }
}

fn verifiers(settings: &KzgSettings) {
    case("any: what the verifiers get", || ());
    let blobs = [random_blob(0), repeat(&[0]), random_blob(0), random_blob(1), repeat(&[1])];
    let commitments = blobs.each_ref().map(|blob| settings.blob_to_kzg_commitment(blob).unwrap().to_bytes());
    let mut proofs: Vec<Bytes48> = (0..5)
        .map(|index| settings.compute_blob_kzg_proof(&blobs[index], &commitments[index]).unwrap().to_bytes())
        .collect();
    let (cells, cell_proofs) = settings.compute_cells_and_kzg_proofs(&blobs[0]).unwrap();
    let (indices, mut cell_proofs) = (Vec::from_iter(0..128), cell_proofs.map(|proof| proof.to_bytes()));

    for is_right in [true, false] {
        case(&format!("sum: a batch of blobs, {is_right}"), || {
            assert_eq!(settings.verify_blob_kzg_proof_batch(&blobs, &commitments, &proofs).unwrap(), is_right);
        });
        for count in [2, 5, 128] {
            case(&format!("sum: {count} cells, {is_right}"), || {
                let (commitments, indices) = (vec![commitments[0]; count], &indices[..count]);
                settings.verify_cell_kzg_proof_batch(&commitments, indices, &cells[..count], &cell_proofs[..count])
            });
        }
        proofs.swap(0, 3);
        cell_proofs.swap(0, 1);
    }
    case("left: no cells", || settings.verify_cell_kzg_proof_batch(&[], &[], &[], &[]));
    case("sum: recovery", || settings.recover_cells_and_kzg_proofs(&indices[64..], &cells[64..]).unwrap());
}
