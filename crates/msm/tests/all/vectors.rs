//! Public test data: precompile vectors, a reference string and proving keys.

use ark_ec::short_weierstrass::Affine;
use ark_ff::{BigInt, Field, PrimeField, Zero};
use msm::Curve;
use msm_testkit::Vectors;
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::support::Setting;

type Prime<P> = <<P as ark_ec::CurveConfig>::BaseField as Field>::BasePrimeField;

/// The point with these prime-field coordinates. All zeros is infinity.
fn point<P: Curve>(parts: impl Iterator<Item = Prime<P>>) -> Affine<P> {
    let parts: Vec<_> = parts.collect();
    if parts.iter().all(Zero::is_zero) {
        return Affine::identity();
    }
    let (x, y) = parts.split_at(parts.len() / 2);
    let [x, y] = [x, y].map(|half| Field::from_base_prime_field_elems(half.to_vec()).unwrap());
    let point = Affine::new_unchecked(x, y);
    assert!(point.is_on_curve());
    point
}

fn check<P: Curve>(points: &[Affine<P>], scalars: &[P::ScalarField], sum: Affine<P>, case: &str) {
    for setting in Setting::planned() {
        assert_eq!(setting.options().msm(points, scalars), Ok(sum.into()), "{case}, {setting:?}");
    }
}

fn hex_bytes(value: &Value) -> Vec<u8> {
    hex::decode(value.as_str().unwrap()).unwrap()
}

/// Checks a file of `count` cases, whose prime-field elements and scalars have these sizes in bytes.
fn precompile<P: Curve>(set: &str, file: &str, count: usize, [element, scalar]: [usize; 2]) {
    let Some(vectors) = Vectors::open(set) else { return };
    let decode = |bytes: &[u8]| point::<P>(bytes.chunks(element).map(PrimeField::from_be_bytes_mod_order));
    let cases = vectors.json(file);
    assert_eq!(cases.as_array().unwrap().len(), count);
    for case in cases.as_array().unwrap() {
        let expected = hex_bytes(&case["expected"]);
        let (points, scalars): (Vec<_>, Vec<_>) = hex_bytes(&case["input"])
            .chunks(expected.len() + scalar)
            .map(|term| term.split_at(expected.len()))
            .map(|(point, scalar)| (decode(point), P::ScalarField::from_be_bytes_mod_order(scalar)))
            .unzip();
        check(&points, &scalars, decode(&expected), &case["id"].to_string());
    }
}

#[test]
fn eip2537() {
    precompile::<ark_bls12_381::g1::Config>("eip2537", "g1_msm.json", 103, [64, 32]);
    precompile::<ark_bls12_381::g2::Config>("eip2537", "g2_msm.json", 102, [64, 32]);
}

#[test]
fn bls12_377() {
    precompile::<ark_bls12_377::g1::Config>("bls12-377", "g1_msm.json", 67, [64, 32]);
    precompile::<ark_bls12_377::g2::Config>("bls12-377", "g2_msm.json", 44, [64, 32]);
}

#[test]
fn bw6_761() {
    precompile::<ark_bw6_761::g1::Config>("bw6-761", "g1_msm.json", 25, [96, 64]);
    precompile::<ark_bw6_761::g2::Config>("bw6-761", "g2_msm.json", 25, [96, 64]);
}

#[test]
fn bn254() {
    precompile::<ark_bn254::g1::Config>("bn254", "g1_mul.json", 19, [32, 32]);
}

#[test]
fn aleo_reference_string() {
    use ark_bls12_377::{Fq, Fr, G1Affine};

    let Some(vectors) = Vectors::open("aleo-srs") else { return };
    let points: Vec<G1Affine> = vectors.bytes("powers-of-beta-15.usrs")[8..]
        .chunks(96)
        .map(|bytes| point(bytes.chunks(48).map(Fq::from_le_bytes_mod_order)))
        .collect();
    let scalar = |index: u32| Fr::from_be_bytes_mod_order(&Sha256::digest(index.to_le_bytes()));
    let scalars: Vec<_> = (0..points.len() as u32).map(scalar).collect();
    let cases = vectors.json("msm_expected.json");
    assert_eq!(cases.as_array().unwrap().len(), 6);
    for case in cases.as_array().unwrap() {
        let n = case["n"].as_u64().unwrap() as usize;
        let sum = ["x", "y"].map(|key| Fq::from_be_bytes_mod_order(&hex_bytes(&case[key])));
        check(&points[..n], &scalars[..n], point(sum.into_iter()), &format!("n = {n}"));
    }
}

/// The section `id` of a snarkjs file.
fn section(file: &[u8], id: u32) -> &[u8] {
    let mut rest = &file[12..];
    loop {
        let length = u64::from_le_bytes(rest[4..12].try_into().unwrap()) as usize;
        if rest[..4] == id.to_le_bytes() {
            return &rest[12..][..length];
        }
        rest = &rest[12 + length..];
    }
}

fn decimals<F: PrimeField>(list: &Value) -> impl Iterator<Item = F> {
    list.as_array().unwrap().iter().map(|text| text.as_str().unwrap().parse().ok().unwrap())
}

#[test]
fn groth16_proving_keys() {
    use ark_bn254::{Fq, Fr, g1, g2};

    /// Checks the last scalars against a section of points in Montgomery form.
    fn check_section<P: Curve<BaseField: Field<BasePrimeField = Fq>, ScalarField = Fr>>(
        section: &[u8],
        scalars: &[Fr],
        expected: &Value,
    ) {
        let element = |bytes: &[u8]| {
            let words = bytes.as_chunks().0;
            Fq::new_unchecked(BigInt(std::array::from_fn(|index| u64::from_le_bytes(words[index]))))
        };
        let points = section.chunks(64 * P::BaseField::extension_degree() as usize);
        let points: Vec<_> = points.map(|bytes| point::<P>(bytes.chunks(32).map(element))).collect();
        let scalars = &scalars[scalars.len() - points.len()..];
        check(&points, scalars, point(decimals(expected)), &expected.to_string());
    }

    let Some(vectors) = Vectors::open("groth16-zkey") else { return };
    let scalars = |bytes: &[u8]| bytes.chunks(32).map(Fr::from_le_bytes_mod_order).collect();
    let witnesses: [(_, Vec<_>); 2] = [
        ("multiplier", decimals(&vectors.json("multiplier/witness.json")).collect()),
        ("rapidsnark", scalars(section(&vectors.bytes("rapidsnark/witness.wtns"), 2))),
    ];
    for (name, witness) in witnesses {
        let key = vectors.bytes(&format!("{name}/circuit.zkey"));
        let sums = vectors.json(&format!("{name}/msm_expected.json"));
        let h = scalars(&vectors.bytes(&format!("{name}/h_scalars.bin")));
        for (id, sum, scalars) in [(5, "A", &witness), (6, "B1", &witness), (8, "C", &witness), (9, "H", &h)] {
            check_section::<g1::Config>(section(&key, id), scalars, &sums[sum]);
        }
        check_section::<g2::Config>(section(&key, 7), &witness, &sums["B2"]);
    }
}
