//! The public test vectors.

use ecgfp5::lighter::{self, poseidon2};
use ecgfp5::{Fp, Fp5, Point, Scalar, SigningKey, Weierstrass, vm};
use msm_testkit::Vectors;
use serde_json::Value;

struct Case(Value);

fn elements(hex: &Value) -> Vec<Fp> {
    let bytes = hex::decode(hex.as_str().unwrap()).unwrap();
    bytes.chunks(8).map(|limb| Fp::decode(limb.try_into().unwrap()).unwrap()).collect()
}

impl Case {
    fn bytes(&self, key: &str) -> Vec<u8> {
        hex::decode(self.0[key].as_str().unwrap()).unwrap()
    }

    fn array<const N: usize>(&self, key: &str) -> [u8; N] {
        self.bytes(key).try_into().unwrap()
    }

    fn flag(&self, key: &str) -> bool {
        self.0[key].as_bool().unwrap()
    }

    fn elements(&self, key: &str) -> Vec<Fp> {
        elements(&self.0[key])
    }

    fn fp5(&self, key: &str) -> Fp5 {
        Fp5::decode(&self.array(key)).unwrap()
    }

    fn point(&self, key: &str) -> Point {
        Point::decode(&self.array(key)).unwrap()
    }

    fn scalar(&self, key: &str) -> Scalar {
        Scalar::decode(&self.array(key)).unwrap()
    }

    fn weierstrass(&self, key: &str) -> Point {
        let limbs = self.elements(key);
        let [x, y] = [0, 1].map(|half| Fp5::new(limbs.as_chunks().0[half]));
        Weierstrass { x, y, infinity: false }.try_into().unwrap()
    }

    fn power<T: Copy + std::ops::Mul<Output = T>>(&self, base: T, one: T) -> T {
        let exponent: u64 = self.0["e"].as_str().unwrap().parse().unwrap();
        (0..64).rev().fold(one, |power, bit| power * power * if exponent >> bit & 1 == 1 { base } else { one })
    }
}

/// The cases of one list in each of the files. Without the vectors there are none.
fn cases(files: &[&str], list: &str) -> Vec<Case> {
    let Some(vectors) = Vectors::open("ecgfp5") else { return Vec::new() };
    let lists = files.iter().map(|file| vectors.json(&format!("{file}.json"))[list].as_array().unwrap().clone());
    lists.inspect(|cases| assert!(!cases.is_empty())).flatten().map(Case).collect()
}

#[test]
fn fields() {
    for case in cases(&["lighter_fp"], "ops") {
        let get = |key| Fp::decode(&case.array(key)).unwrap();
        let (a, b) = (get("a"), get("b"));
        let results = [a + b, a - b, a * b, -a, a.invert(), case.power(a, Fp::ONE)];
        assert_eq!(results, ["add", "sub", "mul", "neg_a", "inv_a", "pow_a_e"].map(get));
        assert_eq!(a == b, case.flag("a_eq_b"));
    }
    for case in cases(&["lighter_fp5"], "ops") {
        let (a, b) = (case.fp5("a"), case.fp5("b"));
        let results = [a + b, a - b, a * b, -a, a.invert(), case.power(a, Fp5::ONE)];
        assert_eq!(results, ["add", "sub", "mul", "neg_a", "inv_a", "pow_a_e"].map(|key| case.fp5(key)));
        assert_eq!(a == b, case.flag("a_eq_b"));
    }
    for case in cases(&["pornin"], "fp5") {
        let (a, b) = (case.fp5("a"), case.fp5("b"));
        assert_eq!([a + b, a - b, a * b, a / b], ["add", "sub", "mul", "div"].map(|key| case.fp5(key)));
    }
}

#[test]
fn scalars() {
    for case in cases(&["lighter_curve"], "scalar_ops") {
        let (a, b) = (case.scalar("a"), case.scalar("b"));
        assert_eq!([a + b, a - b, a * b, -a], ["add", "sub", "mul", "neg_a"].map(|key| case.scalar(key)));
        assert_eq!(a == Scalar::ZERO, case.flag("a_is_zero"));
    }
    for case in cases(&["pornin"], "scalar_decode") {
        let mut bytes = case.bytes("bytes");
        bytes.resize(bytes.len().max(40), 0);
        let (low, high) = bytes.split_first_chunk().unwrap();
        assert_eq!(Scalar::decode(low).is_ok() && high.iter().all(|&byte| byte == 0), case.flag("canonical"));
    }
    for case in cases(&["pornin"], "scalar_reduce") {
        assert_eq!(Scalar::decode_reduce(&case.bytes("bytes")).encode(), case.array("out"));
    }
}

#[test]
fn encodings() {
    for (file, key) in [("pornin", "valid"), ("lighter_curve", "decodes")] {
        for case in cases(&[file], "decode") {
            let (w, valid) = (case.array("w"), case.flag(key));
            assert_eq!(Point::decode(&w).ok().map(|point| point.encode()), valid.then_some(w));
            assert_eq!(Point::validate(&w).is_ok(), valid);
        }
    }
    for case in cases(&["lighter_curve"], "decode").iter().filter(|case| case.flag("decodes")) {
        assert_eq!(case.point("w").encode(), case.array("encoded_back"));
        assert_eq!(bool::from(case.point("w").is_neutral()), case.flag("is_neutral"));
    }
    for case in cases(&["pornin"], "generator") {
        assert_eq!(Point::GENERATOR.encode(), case.array("w"));
        // The Weierstrass X is b/x + 2/3.
        let b = Fp5::new([0, 263, 0, 0, 0].map(Fp::new));
        let expected = b / case.fp5("x") + Fp5::from(Fp::new(2) * Fp::new(3).invert());
        assert_eq!(Weierstrass::from(Point::GENERATOR).x, expected);
    }
    for case in cases(&["lighter_reference"], "weierstrass") {
        let expected = Weierstrass { x: case.fp5("X"), y: case.fp5("Y"), infinity: false };
        assert_eq!(Weierstrass::from(case.point("w")), expected);
        assert_eq!(Point::try_from(expected).unwrap().encode(), case.array("w"));

        let machine = vm::Machine::new();
        let (x, y, _) = vm::Point::decode(&machine.fp5(&case.fp5("w"))).0.coordinates();
        assert_eq!((machine.read(&x), machine.read(&y)), (Ok(expected.x), Ok(expected.y)));
    }
}

#[test]
fn group_operations() {
    for case in cases(&["pornin"], "add") {
        assert_eq!((case.point("a") + case.point("b")).encode(), case.array("sum"));
    }
    for case in cases(&["lighter_curve"], "add") {
        assert_eq!((case.point("a_w") + case.point("b_w")).encode(), case.array("sum_w"));
        assert_eq!(case.point("a_w").double().encode(), case.array("a_double_w"));
    }
    for case in cases(&["pornin"], "mul") {
        assert_eq!((case.point("base") * case.scalar("scalar")).encode(), case.array("out"));
    }
    for case in cases(&["lighter_curve"], "scalar_mul") {
        assert_eq!((case.point("base_w") * case.scalar("scalar_le")).encode(), case.array("out_w"));
    }
    for case in cases(&["lighter_reference"], "muladd") {
        let [s, e] = ["s", "e"].map(|key| Scalar::decode_reduce(&case.bytes(key)));
        let [a, b, out] = ["a", "b", "out"].map(|key| case.weierstrass(key));
        assert_eq!(a * s + b * e, out);

        let machine = vm::Machine::new();
        let [s, e] = ["s", "e"].map(|key| machine.scalar(&case.array(key)));
        assert_eq!(machine.read(&vm::Point::mul_add(&s, &machine.point(&a), &e, &machine.point(&b))), Ok(out));
    }
}

#[test]
fn hashes() {
    let both = ["lighter_poseidon2", "lighter_reference"];
    for case in cases(&both, "permute") {
        let mut state = case.elements("input").try_into().unwrap();
        poseidon2::permute(&mut state);
        assert_eq!(state[..], case.elements("output"));
    }
    for case in cases(&both, "sponge") {
        let mut output = vec![Fp::ONE; case.0["num_outputs"].as_u64().unwrap() as usize];
        poseidon2::hash(&case.elements("input"), &mut output);
        assert_eq!(output, case.elements("output"));
    }
    for case in cases(&both[..1], "hash_to_quintic") {
        assert_eq!(poseidon2::hash_to_quintic_extension(&case.elements("input")), case.fp5("output"));
    }
    for case in cases(&both[..1], "hash_n_to_one") {
        let digests = case.0["inputs"].as_array().unwrap().iter().map(|hex| elements(hex).try_into().unwrap());
        assert_eq!(poseidon2::hash_n_to_one(&digests.collect::<Vec<_>>()).unwrap()[..], case.elements("output"));
    }
}

#[test]
fn lighter_signatures() {
    let key = |case: &Case| SigningKey::decode(&case.array("sk")).unwrap();
    for case in cases(&["lighter_schnorr"], "keygen") {
        assert_eq!(key(&case).verifying_key().encode(), case.array("pk"));
    }
    let mut signed = Vec::new();
    for case in cases(&["lighter_schnorr", "lighter_reference"], "sign") {
        let (key, message) = (key(&case), case.array("hashed_msg"));
        assert_eq!(lighter::hazmat_sign_with_nonce(&key, &message, &case.scalar("k")), Ok(case.array("sig")));
        signed.push((key.verifying_key().encode(), message, case.array("sig")));
    }
    let tokens = cases(&["lighter_signer"], "auth_token");
    for case in &tokens {
        assert_eq!(lighter::hash_bytes(case.0["message"].as_str().unwrap().as_bytes()), Ok(case.array("hashed_msg")));
    }
    for case in cases(&["lighter_signer"], "tx").iter().chain(&tokens) {
        signed.push((case.array("pk"), case.array("hashed_msg"), case.array("sig")));
    }
    for (key, message, signature) in &signed {
        assert_eq!(lighter::verify(key, message, signature), Ok(()));
    }
    let verdicts = lighter::verify_each(signed.iter().map(|(key, message, signature)| (key, message, signature)));
    assert_eq!(verdicts.collect::<Vec<_>>(), vec![Ok(()); signed.len()]);
}
