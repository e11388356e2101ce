//! The formats of halo2 and SEC 1, and those of arkworks on fields with spare bytes, against the libraries' own bytes.

use ark_ec::short_weierstrass::Affine;
use ark_ec::{AffineRepr, CurveGroup};
use ark_ff::{BigInteger, Field, PrimeField};
use halo2curves::group::{self, GroupEncoding, UncompressedEncoding};
use msm::Curve;
use msm::encoding::{Checks, Error, PointFormat, Points, Reason, ScalarFormat, Scalars};
use msm_testkit::cases;
use proptest::prelude::*;

use crate::{agrees, agrees_with_arkworks, refusal};

/// The factors of generators, of which the first gives infinity.
fn factors() -> impl Strategy<Value = Vec<u64>> {
    prop::collection::vec(any::<u64>(), 8).prop_map(|rest| [vec![0, 1], rest].concat())
}

fn multiples<P: Curve>(factors: &[u64]) -> Vec<Affine<P>> {
    factors.iter().map(|&factor| P::GENERATOR.mul_bigint([factor]).into_affine()).collect()
}

/// What `write` makes of the same multiples in a library of the `group` traits.
fn written<G: group::Curve, B: AsRef<[u8]>>(factors: &[u64], write: fn(&G::AffineRepr) -> B) -> Vec<u8> {
    let point = |&factor| (G::generator() * G::Scalar::from(factor)).to_affine();
    factors.iter().flat_map(|factor| write(&point(factor)).as_ref().to_vec()).collect()
}

fn halo2_compressed<P: Curve, G: group::Curve<AffineRepr: GroupEncoding>>(factors: &[u64]) {
    agrees(PointFormat::Halo2Compressed, &multiples::<P>(factors), &written::<G, _>(factors, GroupEncoding::to_bytes));
}

fn halo2<P: Curve, G: group::Curve<AffineRepr: GroupEncoding + UncompressedEncoding>>(factors: &[u64]) {
    halo2_compressed::<P, G>(factors);
    let bytes = written::<G, _>(factors, UncompressedEncoding::to_uncompressed);
    agrees(PointFormat::LittleEndian, &multiples::<P>(factors), &bytes);
}

/// SEC 1's infinity is one zero, which a list fills up with more.
fn sec1<P: Curve<BaseField: PrimeField>>(factors: &[u64]) {
    type Encoded = sec1::EncodedPoint<sec1::consts::U32>;

    for (format, size) in [(PointFormat::Sec1Compressed, 33), (PointFormat::Sec1Uncompressed, 65)] {
        let write = |point: &Affine<P>| {
            let numbers = point.xy().map(|(x, y)| [x, y].map(|number| number.into_bigint().to_bytes_be()));
            let encode =
                |[x, y]: [Vec<u8>; 2]| Encoded::from_affine_coordinates(x[..].into(), y[..].into(), size == 33);
            let mut bytes = numbers.map_or(Encoded::identity(), encode).as_bytes().to_vec();
            bytes.resize(size, 0);
            bytes
        };
        let points = multiples::<P>(factors);
        agrees(format, &points, &points.iter().flat_map(write).collect::<Vec<_>>());
    }
}

proptest! {
    #![proptest_config(cases(2))]

    #[test]
    fn halo2curves(factors in factors()) {
        halo2::<ark_bn254::g1::Config, halo2curves::bn256::G1>(&factors);
        halo2::<ark_bn254::g2::Config, halo2curves::bn256::G2>(&factors);
        halo2::<ark_grumpkin::GrumpkinConfig, halo2curves::grumpkin::G1>(&factors);
        halo2::<ark_pallas::PallasConfig, halo2curves::pasta::Pallas>(&factors);
        halo2::<ark_secp256k1::Config, halo2curves::secp256k1::Secp256k1>(&factors);
        halo2::<ark_secp256r1::Config, halo2curves::secp256r1::Secp256r1>(&factors);
        halo2_compressed::<ark_bls12_381::g1::Config, halo2curves::bls12381::G1>(&factors);
        halo2_compressed::<ark_bls12_381::g2::Config, halo2curves::bls12381::G2>(&factors);
    }

    #[test]
    fn pasta_curves(factors in factors()) {
        halo2_compressed::<ark_pallas::PallasConfig, pasta_curves::pallas::Point>(&factors);
        halo2_compressed::<ark_vesta::VestaConfig, pasta_curves::vesta::Point>(&factors);
    }

    #[test]
    fn the_sec1_crate(factors in factors()) {
        sec1::<ark_secp256k1::Config>(&factors);
        sec1::<ark_secp256r1::Config>(&factors);
    }

    #[test]
    fn arkworks_with_spare_bytes(factors in factors()) {
        agrees_with_arkworks(&multiples::<ark_mnt4_753::g1::Config>(&factors));
        agrees_with_arkworks(&multiples::<ark_mnt4_298::g2::Config>(&factors));
    }
}

#[test]
fn a_sum_on_mnt4_753_takes_arkworks_scalars() {
    use ark_mnt4_753::{Fr, G1Affine, g1::Config};

    let (points, scalars) = (multiples::<Config>(&[3, 5]), [-Fr::ONE, Fr::from(7)]);
    let (point_bytes, scalar_bytes) = (crate::serialized(&points, true), crate::serialized(&scalars, true));
    let sum = msm::Options::new().msm_encoded::<G1Affine>(
        Points::new(&point_bytes, PointFormat::ArkworksCompressed),
        Scalars::new(&scalar_bytes, ScalarFormat::LittleEndian).size(95),
    );
    assert_eq!(sum, Ok(multiples::<Config>(&[32])[0].into()));
}

/// `Bytes` and `RawBytes` of gnark-crypto 0.22.0 both give these for infinity and for twice the generator.
#[test]
fn gnark_on_secp256k1() {
    let twice = "c6047f9441ed7d6d3045406e95c07cd85c778e4b8cef3ca7abac09b95c709ee5\
                 1ae168fea63dc339a3c58419466ceaeef7f632653266d0e1236431a950cfe52a";
    let bytes = [vec![0; 64], hex::decode(twice).unwrap()].concat();
    for format in [PointFormat::GnarkCompressed, PointFormat::GnarkUncompressed] {
        agrees(format, &multiples::<ark_secp256k1::Config>(&[0, 2]), &bytes);
    }
}

#[test]
fn halo2_and_arkworks_look_alike_but_differ() {
    let points = multiples::<ark_bn254::g1::Config>(&Vec::from_iter(0..20));
    let bytes = PointFormat::Halo2Compressed.encode(&points).unwrap();
    let misread = Points::new(&bytes, PointFormat::ArkworksCompressed).decode::<ark_bn254::G1Affine>().unwrap();
    assert!(misread != points && misread.iter().zip(&points).all(|(misread, point)| misread.x == point.x));
}

#[test]
fn bytes_that_no_library_writes_are_refused() {
    fn refuses<P: Curve>(format: PointFormat, factor: u64, at: usize, byte: u8) {
        let mut bytes = format.encode(&multiples::<P>(&[factor])).unwrap();
        bytes[at] = byte;
        assert_eq!(Points::new(&bytes, format).decode::<Affine<P>>(), Err(refusal(0, Reason::Flags)), "{format:?}");
    }
    // Infinity with a sign, and infinity as halo2curves-axiom writes it.
    refuses::<ark_pallas::PallasConfig>(PointFormat::Halo2Compressed, 0, 31, 0x80);
    refuses::<ark_bn254::g1::Config>(PointFormat::Halo2Compressed, 0, 31, 0xc0);
    refuses::<ark_secp256k1::Config>(PointFormat::Halo2Compressed, 1, 0, 1);
    for tag in [0, 1, 4, 5] {
        refuses::<ark_secp256k1::Config>(PointFormat::Sec1Compressed, 1, 0, tag);
    }
    for tag in [0, 2, 6, 7] {
        refuses::<ark_secp256k1::Config>(PointFormat::Sec1Uncompressed, 1, 0, tag);
    }
}

/// With `c0 = 0`, both `y` and `−y` are even, so halo2's sign does not tell them apart.
#[test]
fn halo2_points_without_a_sign_are_refused() {
    use ark_bn254::{Fq, Fq2, G2Affine, g2::Config};
    use ark_ec::short_weierstrass::SWCurveConfig;

    // The part of x³ + b at u is 3·x0²·x1 − x1³ + b1.
    let x0 = |x1: Fq| ((x1.pow([3]) - Config::COEFF_B.c1) / (Fq::from(3) * x1)).sqrt();
    let xs = (1..).map(Fq::from).filter_map(|x1| Some(Fq2::new(x0(x1)?, x1)));
    let mut points = xs.filter_map(|x| G2Affine::get_point_from_x_unchecked(x, false));
    let bytes = PointFormat::Halo2Compressed.encode(&[points.find(|point| point.y.c0 == 0.into()).unwrap()]).unwrap();
    let read = Points::new(&bytes, PointFormat::Halo2Compressed).checks(Checks::SkipSubgroup).decode::<G2Affine>();
    assert_eq!(read, Err(refusal(0, Reason::Flags)));
}

#[test]
fn formats_without_a_form_for_the_curve_are_refused() {
    fn lacks<A: msm::encoding::Encodable>(format: PointFormat) {
        assert_eq!(format.size::<A>(), Err(Error::Format(format.into()).into()));
    }
    lacks::<ark_bn254::G2Affine>(PointFormat::Sec1Compressed);
    lacks::<ark_bls12_377::G1Affine>(PointFormat::Halo2Compressed);
    lacks::<ark_pallas::Affine>(PointFormat::GnarkCompressed);
    lacks::<ark_ed25519::EdwardsAffine>(PointFormat::Ethereum);
    // With one spare bit, a point with x = 0 could be taken for infinity.
    lacks::<ark_ed_on_bls12_381_bandersnatch::SWAffine>(PointFormat::Halo2Compressed);
}
