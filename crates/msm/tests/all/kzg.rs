//! The `kzg` example on Ethereum's vectors.

#[path = "../../examples/kzg/eip4844.rs"]
mod eip4844;

use ark_bls12_381::{Fr, G1Affine};
use ark_ec::AffineRepr;
use eip4844::{commit, parse_blob, parse_setup};
use msm_testkit::Vectors;

use crate::support::Setting;

fn message<T>(result: anyhow::Result<T>) -> String {
    format!("{:#}", result.err().expect("the input is invalid"))
}

#[test]
fn commitments() {
    let Some(vectors) = Vectors::open("kzg4844") else { return };
    let setup = parse_setup(&vectors.bytes("trusted_setup.txt")).unwrap();
    assert_eq!(msm::msm_integers(&setup, &[true; 4096]), Ok(G1Affine::generator().into()));
    let cases = vectors.json("blob_to_kzg_commitment.json");
    assert_eq!(cases.as_array().unwrap().len(), 7);
    for case in cases.as_array().unwrap() {
        let blob = parse_blob(&vectors.bytes(case["blob"].as_str().unwrap()));
        match case["error"].as_str() {
            Some("length") => assert!(message(blob).contains("a blob has 131072")),
            Some(_) => assert!(message(blob).contains("is not below the order")),
            None => {
                let blob = blob.unwrap();
                assert_eq!(commit(&setup, &blob).unwrap(), case["commitment"], "{}", case["name"]);
                for setting in Setting::planned() {
                    assert_eq!(setting.options().msm(&setup, &blob), msm::msm(&setup, &blob));
                }
            }
        }
    }
}

#[test]
fn a_blob_may_be_raw_or_hex() {
    let raw: Vec<_> = (0..4096u32).flat_map(|index| [&[0; 28][..], &index.to_be_bytes()].concat()).collect();
    let expected: Vec<_> = (0..4096).map(Fr::from).collect();
    let lines: Vec<_> = raw.chunks(32).map(hex::encode_upper).collect();
    assert_eq!(parse_blob(&raw).unwrap(), expected);
    for text in [
        hex::encode(&raw),
        format!("0x{}\n", hex::encode(&raw)),
        format!("\u{feff}\r\n{}\r\n\r\n", lines.join(" \r\n")),
        format!("0X{}", lines.join("\n0x")),
    ] {
        assert_eq!(parse_blob(text.as_bytes()).unwrap(), expected);
    }
    // Half a blob in hex is as long as a raw one, and each of its "scalars" is in range.
    let half = hex::encode(&raw[..raw.len() / 2]);
    assert!(message(parse_blob(half.as_bytes())).contains("65536 bytes"));
    assert!(message(parse_blob(b"00\n0g\n")).contains("line 2"));
    assert!(message(parse_blob(b"")).contains("0 bytes"));
}

#[test]
fn a_bad_setup_is_refused_with_its_line() {
    let setup = |point: &str| parse_setup(format!("4096\r\n65\r\n\r\n{point}\r\n").as_bytes());
    let zeros = "00".repeat(47);
    assert!(message(parse_setup(b"")).contains("4096"));
    assert!(message(parse_setup(b"4\n65\n")).contains("4096"));
    assert!(message(setup(&format!("C0{zeros}"))).contains("ends after 1 of"));
    // Not hex, too short, too long, and (0, 2), which is outside the subgroup.
    for point in ["xy".into(), "c0".into(), format!("c0{zeros}00"), format!("80{zeros}")] {
        assert!(message(setup(&point)).starts_with("line 4"), "{point}");
    }
}
