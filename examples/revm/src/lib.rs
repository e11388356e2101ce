//! msm behind revm's precompiles for the sums of EIP-2537. Call `revm_precompile::install_crypto(Msm)` before the first
//! transaction. Every other precompile keeps revm's own code.

use ark_bls12_381::{G1Affine, G2Affine};
use ark_ec::CurveGroup;
use msm::Options;
use msm::encoding::{self, Encodable, PointFormat, Points, ScalarFormat, Scalars};
use revm_precompile::bls12_381::{G1PointScalar, G2PointScalar};
use revm_precompile::{Crypto, DefaultCrypto, PrecompileHalt};

/// revm strips the zeros before each number of a point, and msm's format for Ethereum has them.
const PADDING: [u8; 16] = [0; 16];
const NUMBER_BYTES: usize = 48;

type Pairs<'a, Pair> = &'a mut dyn Iterator<Item = Result<Pair, PrecompileHalt>>;

/// Sums on the calling thread, with revm's results and halts.
#[derive(Debug)]
pub struct Msm;

impl Crypto for Msm {
    fn bls12_381_g1_msm(&self, pairs: Pairs<'_, G1PointScalar>) -> Result<[u8; 96], PrecompileHalt> {
        precompile::<G1Affine, _, _, _>(pairs, |pairs| DefaultCrypto.bls12_381_g1_msm(pairs))
    }

    fn bls12_381_g2_msm(&self, pairs: Pairs<'_, G2PointScalar>) -> Result<[u8; 192], PrecompileHalt> {
        precompile::<G2Affine, _, _, _>(pairs, |pairs| DefaultCrypto.bls12_381_g2_msm(pairs))
    }
}

fn precompile<
    A: Encodable,
    Point: Copy + Into<[[u8; NUMBER_BYTES]; NUMBERS]>,
    const NUMBERS: usize,
    const BYTES: usize,
>(
    pairs: Pairs<'_, (Point, [u8; 32])>,
    revm: impl Fn(Pairs<'_, (Point, [u8; 32])>) -> Result<[u8; BYTES], PrecompileHalt>,
) -> Result<[u8; BYTES], PrecompileHalt> {
    let pairs: Vec<_> = pairs.collect();
    let (mut points, mut scalars) = (Vec::new(), Vec::new());
    for pair in &pairs {
        // A bad point may come before bad padding, and the first fault names the halt.
        let Ok((point, scalar)) = *pair else { return revm(&mut pairs.into_iter()) };
        point.into().iter().for_each(|number| points.extend(PADDING.iter().chain(number)));
        scalars.extend(scalar);
    }
    match sum::<A>(&points, &scalars) {
        Ok(padded) => {
            let numbers = padded.chunks(PADDING.len() + NUMBER_BYTES).flat_map(|number| &number[PADDING.len()..]);
            Ok(Vec::from_iter(numbers.copied()).try_into().expect("the sum has the size of a point"))
        }
        // revm names the halt. It need not check the good points again.
        Err(msm::Error::Encoding(encoding::Error::Point { index, .. })) => {
            revm(&mut pairs[index..=index].iter().cloned()).and_then(|_| revm(&mut pairs.iter().cloned()))
        }
        // A failure of this machine must not change what a transaction does.
        Err(_) => revm(&mut pairs.into_iter()),
    }
}

fn sum<A: Encodable>(points: &[u8], scalars: &[u8]) -> Result<Vec<u8>, msm::Error> {
    let points = Points::new(points, PointFormat::Ethereum);
    let sum =
        Options::new().threads(1).msm_encoded::<A>(points, Scalars::new(scalars, ScalarFormat::BigEndianReduced))?;
    PointFormat::Ethereum.encode::<A>(&[sum.into_affine()])
}

#[cfg(test)]
mod tests {
    use msm_testkit::Vectors;
    use revm_precompile::bls12_381::{g1_msm::g1_msm, g2_msm::g2_msm};

    use super::*;

    #[test]
    fn the_precompiles_pass_the_public_vectors() {
        let Some(vectors) = Vectors::open("eip2537") else { return };
        assert!(revm_precompile::install_crypto(Msm));
        for (group, precompile) in [("g1", g1_msm as revm_precompile::PrecompileEthFn), ("g2", g2_msm)] {
            let files = ["", "_fail"].map(|suffix| vectors.json(&format!("{group}_msm{suffix}.json")));
            for case in files.iter().flat_map(|file| file.as_array().unwrap()) {
                let outcome = precompile(&hex::decode(case["input"].as_str().unwrap()).unwrap(), u64::MAX);
                match (outcome, case["error"].as_str()) {
                    (Ok(output), None) => assert_eq!(hex::encode(output.bytes), case["expected"], "{}", case["id"]),
                    (Err(halt), Some(error)) => {
                        let word = if error == "field_range" { "canonical".into() } else { error.replace('_', "") };
                        assert!(format!("{halt:?}").to_lowercase().contains(&word), "{}: {halt:?}", case["id"]);
                    }
                    (outcome, _) => panic!("{}: {outcome:?}", case["id"]),
                }
            }
        }
    }

    #[test]
    fn revm_gets_only_bad_input_and_names_the_first_fault() {
        let number = |value: u8| std::array::from_fn(|place| if place == NUMBER_BYTES - 1 { value } else { 0 });
        let pair = |x, y| Ok(((number(x), number(y)), [0xff; 32]));
        let generator = PointFormat::Ethereum.encode(&[<G1Affine as ark_ec::AffineRepr>::generator()]).unwrap();
        let good = Ok(((generator[16..64].try_into().unwrap(), generator[80..].try_into().unwrap()), [0xff; 32]));
        let kinds = [good, pair(0, 0), pair(0, 2), pair(1, 1), Err(PrecompileHalt::Bls12381FpPaddingInvalid)];
        for first in &kinds {
            for second in &kinds {
                let pairs = || [first, second].into_iter().cloned();
                let expected = DefaultCrypto.bls12_381_g1_msm(&mut pairs());
                let revm = |pairs: Pairs<'_, _>| {
                    assert!(expected.is_err());
                    DefaultCrypto.bls12_381_g1_msm(pairs)
                };
                assert_eq!(precompile::<G1Affine, _, _, _>(&mut pairs(), revm), expected);
            }
        }
    }
}
