//! What each format writes, reads and refuses.

use ark_bls12_381::{Fq, Fr, G1Affine};
use ark_ec::AffineRepr;
use ark_ec::short_weierstrass::Affine;
use ark_ff::{BigInteger, PrimeField};
use msm::Curve;
use msm::encoding::{Checks, Error, PointFormat, Points, Reason, ScalarFormat, Scalars};
use msm_testkit::{Vectors, cases};
use proptest::prelude::*;

use crate::{FORMATS, Seed, agrees_with_arkworks, members, on_groups, refusal, seed};

on_groups!(round_trip);
fn round_trip<P: Curve>(seed: Seed) {
    let points = members::<P>(seed, 19);
    agrees_with_arkworks(&points);
    for format in FORMATS {
        match format.encode(&points) {
            Ok(bytes) => assert_eq!(Points::new(&bytes, format).checks(Checks::Trusted).decode(), Ok(points.clone())),
            Err(error) => assert_eq!(error, Error::Format(format.into()).into()),
        }
    }
}

/// Changes each bit at the ends of a point, where the flags are.
fn one_encoding_for_each_point<P: Curve>(seed: Seed) {
    for format in FORMATS {
        for point in members::<P>(seed, 3) {
            let Ok(bytes) = format.encode(&[point]) else { continue };
            for (at, change) in [0, bytes.len() - 1]
                .into_iter()
                .flat_map(|at| (1..32).map(|bits| bits << 3).chain(1..8).map(move |bits| (at, bits)))
            {
                let mut changed = bytes.clone();
                changed[at] ^= change;
                let Ok(read) = Points::new(&changed, format).checks(Checks::SkipSubgroup).decode::<Affine<P>>() else {
                    continue;
                };
                // arkworks ignores the sign of an uncompressed point, and snarkVM leaves it out.
                let is_sign = format == PointFormat::ArkworksUncompressed && (at, change) == (bytes.len() - 1, 0x80);
                assert!(read[0].is_on_curve());
                assert!(format.encode(&read).unwrap() == changed || is_sign, "{format:?} {changed:02x?}");
            }
        }
    }
}
on_groups!(one_encoding_for_each_point: bn254_g1 ark_bn254::g1::Config, bn254_g2 ark_bn254::g2::Config,
    bls12_381_g1 ark_bls12_381::g1::Config, bls12_377_g1 ark_bls12_377::g1::Config, pallas ark_pallas::PallasConfig,
    secp256k1 ark_secp256k1::Config);

#[test]
fn each_fault_has_its_reason() {
    let (g, format) = (G1Affine::generator(), PointFormat::Ethereum);
    let read = |bytes: &[u8], format| Points::new(bytes, format).decode::<G1Affine>().unwrap_err();
    let good = format.encode(&[g, g]).unwrap();

    let mut bytes = good.clone();
    bytes[128 + 64 + 15] = 1;
    assert_eq!(read(&bytes, format), refusal(1, Reason::Padding));

    let (mut bytes, mut x) = (good.clone(), g.x.into_bigint());
    x.add_with_carry(&Fq::MODULUS);
    bytes[128 + 16..][..48].copy_from_slice(&x.to_bytes_be());
    assert_eq!(read(&bytes, format), refusal(1, Reason::Range));

    let off_curve = G1Affine::new_unchecked(g.x, g.y + Fq::from(1));
    assert_eq!(read(&format.encode(&[g, off_curve]).unwrap(), format), refusal(1, Reason::NotOnCurve));
    assert_eq!(read(&good[1..], format), Error::Length { bytes: 255, size: 128 }.into());

    let mut bytes = PointFormat::ZcashCompressed.encode(&[G1Affine::zero()]).unwrap();
    bytes[47] = 1;
    assert_eq!(read(&bytes, PointFormat::ZcashCompressed), refusal(0, Reason::Flags));
    // 1 + 4 is no square.
    bytes[0] = 0x80;
    assert_eq!(read(&bytes, PointFormat::ZcashCompressed), refusal(0, Reason::NotOnCurve));
    assert_eq!(read(&[0; 96], PointFormat::ZcashUncompressed), refusal(0, Reason::NotOnCurve));

    for (count, stride) in [(2, 129), (usize::MAX, 128), (3, usize::MAX)] {
        let error = Points::new(&good, format).strided(count, stride).decode::<G1Affine>().unwrap_err();
        assert_eq!(error, Error::TooShort { bytes: 256, count, size: 128, stride }.into());
    }
}

proptest! {
    #![proptest_config(cases(4))]

    #[test]
    fn scalars_of_every_size(seed in seed()) {
        read_each_size(seed);
    }
}

fn read_each_size(seed: Seed) {
    for size in 1..=100 {
        for little in [seed[..size].to_vec(), vec![0xff; size], Fr::MODULUS.to_bytes_le()] {
            let big: Vec<u8> = little.iter().rev().copied().collect();
            let read = |bytes, format| Scalars::new(bytes, format).size(little.len()).decode::<Fr>();
            let value = Fr::from_le_bytes_mod_order(&little);
            assert_eq!(read(&little, ScalarFormat::LittleEndianReduced), Ok(vec![value]));
            assert_eq!(read(&big, ScalarFormat::BigEndianReduced), Ok(vec![value]));

            let mut canonical = value.into_bigint().to_bytes_le();
            canonical.resize(little.len(), 0);
            let expected = if canonical == little { Ok(vec![value]) } else { Err(Error::Scalar { index: 0 }.into()) };
            assert_eq!(read(&little, ScalarFormat::LittleEndian), expected);
            assert_eq!(read(&big, ScalarFormat::BigEndian), expected);
        }
    }
}

#[test]
fn montgomery_scalars_and_sizes_that_cannot_be() {
    let limbs = [(-Fr::from(5)).0.to_bytes_le(), Fr::MODULUS.to_bytes_le()].concat();
    let montgomery = Scalars::new(&limbs, ScalarFormat::Montgomery);
    assert_eq!(montgomery.strided(1, 32).decode(), Ok(vec![-Fr::from(5)]));
    assert_eq!(montgomery.decode::<Fr>(), Err(Error::Scalar { index: 1 }.into()));
    assert_eq!(montgomery.size(16).decode::<Fr>(), Err(Error::ScalarSize(16).into()));
    assert_eq!(Scalars::new(&[], ScalarFormat::BigEndian).size(0).decode::<Fr>(), Err(Error::ScalarSize(0).into()));
}

#[test]
fn aleo_powers_have_no_signs() {
    let Some(vectors) = Vectors::open("aleo-srs") else { return };
    let bytes = &vectors.bytes("powers-of-beta-15.usrs")[8..];
    let points = Points::new(bytes, PointFormat::ArkworksUncompressed).strided(256, 96);
    let points = points.decode::<ark_bls12_377::G1Affine>().unwrap();
    assert!(points.iter().all(|point| point.is_on_curve() && !point.is_zero()));
}
