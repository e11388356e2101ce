//! The `kzg` example and the manual's commitment on Ethereum's vectors.

#[path = "../../examples/kzg/blob.rs"]
mod blob;
mod manual;
#[path = "../../examples/kzg/setup.rs"]
mod setup;
#[path = "../../examples/kzg/text.rs"]
mod text;

use ark_bls12_381::{Fr, G1Affine};
use ark_ec::AffineRepr;
use blob::{commit, parse_blob};
use msm_testkit::Vectors;
use setup::parse_setup;

use crate::support::Setting;

/// Where the lines of `trusted_setup.txt` have these points.
const LAGRANGE: std::ops::Range<usize> = 2..4098;
const G2: std::ops::Range<usize> = 4098..4163;

fn setup_lines(vectors: &Vectors) -> Vec<String> {
    String::from_utf8(vectors.bytes("trusted_setup.txt")).unwrap().lines().map(String::from).collect()
}

fn to_json(lines: &[String]) -> String {
    let list = |lines: &[String]| lines.iter().map(|line| format!("0x{line}")).collect::<Vec<_>>();
    let [lagrange, g2, monomial] = [&lines[LAGRANGE], &lines[G2], &lines[G2.end..]].map(list);
    format!("{:#}", serde_json::json!({ "g1_monomial": monomial, "g1_lagrange": lagrange, "g2_monomial": g2 }))
}

fn message<T>(result: anyhow::Result<T>) -> String {
    format!("{:#}", result.err().expect("the input is invalid"))
}

#[test]
fn commitments() {
    let Some(vectors) = Vectors::open("kzg4844") else { return };
    let setup = parse_setup(&vectors.bytes("trusted_setup.txt")).unwrap();
    assert_eq!(msm::msm_integers(&setup, &[true; 4096]), Ok(G1Affine::generator().into()));
    let lagrange: Vec<_> = setup_lines(&vectors)[LAGRANGE].iter().flat_map(|line| hex::decode(line).unwrap()).collect();
    let lagrange = lagrange.as_chunks().0.try_into().unwrap();
    let cases = vectors.json("blob_to_kzg_commitment.json");
    assert_eq!(cases.as_array().unwrap().len(), 7);
    for case in cases.as_array().unwrap() {
        let file = vectors.bytes(case["blob"].as_str().unwrap());
        assert_eq!(manual::commit(lagrange, &file).map(hex::encode).ok().as_deref(), case["commitment"].as_str());
        let blob = parse_blob(&file);
        match case["error"].as_str() {
            Some("length") => assert!(message(blob).contains("a blob has 131072")),
            Some(_) => assert!(message(blob).contains("is not below the group's order")),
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
    assert!(message(setup(&format!("C0{zeros}"))).contains("has 1 Lagrange points"));
    // Not hex, too short, too long, and (0, 2), which is outside the subgroup.
    for point in ["xy".into(), "c0".into(), format!("c0{zeros}00"), format!("80{zeros}")] {
        assert!(message(setup(&point)).starts_with("line 4"), "{point}");
    }
}

#[test]
fn the_manual_shows_the_code_that_is_tested() {
    assert!(include_str!("../../../../docs/encodings.md").contains(include_str!("kzg/manual.rs")));
}

#[test]
fn a_setup_may_be_text_or_json() {
    let Some(vectors) = Vectors::open("kzg4844") else { return };
    let (lines, expected) = (setup_lines(&vectors), parse_setup(&vectors.bytes("trusted_setup.txt")).unwrap());
    for text in [
        format!("\u{feff}\r\n{}\r\n\r\n", lines.join(" \r\n\r\n").to_uppercase()),
        format!("\u{feff}\r\n{}\r\n", to_json(&lines).replace('\n', "\r\n")),
    ] {
        assert_eq!(parse_setup(text.as_bytes()).unwrap(), expected);
    }
}

#[test]
fn bad_json_is_refused_with_its_place() {
    for (json, complaint) in [
        ("{", "not valid JSON"),
        (r#"{"g1_monomial": []}"#, r#"no list "g1_lagrange""#),
        (r#"{"g1_lagrange": ["", 1]}"#, "g1_lagrange[1]: not a string"),
        (r#"{"g1_lagrange": ["0xc0"], "g2_monomial": []}"#, "g1_lagrange[0]: 1 bytes"),
    ] {
        assert!(message(parse_setup(json.as_bytes())).contains(complaint), "{json}");
    }
}

#[test]
fn valid_points_that_are_not_the_lagrange_basis_are_refused() {
    let Some(vectors) = Vectors::open("kzg4844") else { return };
    assert!(message(parse_setup(&vectors.bytes("monomial_setup.txt"))).contains("monomial"));
    let lines = setup_lines(&vectors);
    let refuses = |complaint: &str, spoil: &dyn Fn(&mut Vec<String>)| {
        let mut lines = lines.clone();
        spoil(&mut lines);
        let message = message(parse_setup(lines.join("\n").as_bytes()));
        assert!(message.contains(complaint), "{message}");
    };
    refuses("line 10 repeats line 9", &|lines| lines[9] = lines[8].clone());
    refuses("line 10 repeats line 9", &|lines| lines.insert(9, lines[8].clone()));
    refuses("line 4098: 96 bytes", &|lines| drop(lines.remove(9)));
    refuses("out of order", &|lines| lines.swap(9, 10));
    refuses("out of order", &|lines| lines[LAGRANGE].rotate_left(1));
    refuses("another setup", &|lines| lines.swap(G2.start + 1, G2.start + 2));
    refuses("line 4099: not the generator", &|lines| lines.swap(G2.start, G2.start + 1));
    refuses("fewer than 2 points of G2", &|lines| lines.truncate(G2.start + 1));
}
