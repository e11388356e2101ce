//! Sums straight from bytes.

use ark_bn254::{Fr, G1Affine, G1Projective, g1::Config};
use ark_ec::VariableBaseMSM;
use ark_ec::short_weierstrass::{Affine, Projective};
use ark_ff::{BigInteger, PrimeField};
use msm::encoding::{Checks, Error, PointFormat, Points, Reason, ScalarFormat, Scalars};
use msm::{Curve, Options};
use msm_testkit::cases;
use proptest::prelude::*;

use crate::{FORMATS, Seed, elements, members, on_curve, on_groups, refusal, seed, times};

fn input(seed: Seed, count: usize) -> (Vec<G1Affine>, Vec<Fr>, Vec<u8>) {
    let mut scalars: Vec<Fr> = elements(seed).take(count).collect();
    scalars.iter_mut().skip(2).step_by(5).for_each(|scalar| *scalar = Fr::from(0));
    let bytes = scalars.iter().flat_map(|scalar| scalar.into_bigint().to_bytes_be()).collect();
    (members::<Config>(seed, count), scalars, bytes)
}

fn big_endian(bytes: &[u8]) -> Scalars<'_> {
    Scalars::new(bytes, ScalarFormat::BigEndian)
}

proptest! {
    #![proptest_config(cases(2))]

    #[test]
    fn sums_of_any_points(seed in seed()) {
        every_format_with_every_check(seed);
        equal_scalars_ranges_and_streams(seed);
        trusted_noise_gives_some_sum(seed);
    }
}

fn every_format_with_every_check(seed: Seed) {
    for count in [2, 300] {
        let (points, scalars, scalar_bytes) = input(seed, count);
        let expected = G1Projective::msm(&points, &scalars).unwrap();
        for format in FORMATS {
            let Ok(bytes) = format.encode(&points) else { continue };
            for checks in [Checks::All, Checks::SkipSubgroup, Checks::Trusted] {
                // With a memory limit, compressed points are not kept.
                for options in [Options::new(), Options::new().memory_limit(1 << 20)] {
                    let sum = options
                        .msm_encoded::<G1Affine>(Points::new(&bytes, format).checks(checks), big_endian(&scalar_bytes));
                    assert_eq!(sum, Ok(expected), "{format:?} {checks:?}");
                }
            }
        }
    }
}

fn equal_scalars_ranges_and_streams(seed: Seed) {
    let ((points, scalars, scalar_bytes), format) = (input(seed, 200), PointFormat::GnarkCompressed);
    let bytes = format.encode(&points).unwrap();
    let (all, naive) = (Points::new(&bytes, format), |first: usize, scalars: &[Fr]| {
        G1Projective::msm_unchecked(&points[first..], scalars)
    });

    let equal = Options::new().msm_encoded::<G1Affine>(all, big_endian(&scalar_bytes[..32].repeat(200)));
    assert_eq!(equal, Ok(naive(0, &[scalars[0]; 200])));

    // A stride of 0 means packed, as in C.
    let packed = Options::new().msm_encoded::<G1Affine>(all.strided(150, 0), big_endian(&scalar_bytes).strided(150, 0));
    assert_eq!(packed, Ok(naive(0, &scalars[..150])));
    let short = Error::TooShort { bytes: 32 * 200, count: 201, size: 32, stride: 32 };
    assert_eq!(all.strided(201, 0).decode::<G1Affine>(), Err(short.into()));

    let ranges = [(0, 200), (7, 0), (199, 1), (50, 9)];
    let jobs = ranges.map(|(first, count)| (first, big_endian(&scalar_bytes[..32 * count])));
    let expected = ranges.map(|(first, count)| naive(first, &scalars[..count]));
    assert_eq!(Options::new().msm_each_encoded::<G1Affine>(all, &jobs).unwrap(), expected);
    let jobs = [jobs[3], (0, big_endian(&[0xff; 32]))];
    assert_eq!(Options::new().msm_each_encoded::<G1Affine>(all, &jobs), Err(Error::Scalar { index: 9 }.into()));

    let mut stream = Options::new().stream::<G1Affine>().unwrap();
    for (points, scalars) in bytes.chunks(32 * 70).zip(scalar_bytes.chunks(32 * 70)) {
        let spoilt = [&points[32..], &[0; 32]].concat();
        let error = stream.push_encoded(Points::new(&spoilt, format), big_endian(scalars));
        assert_eq!(error, Err(refusal(points.len() / 32 - 1, Reason::Flags)));
        stream.push_encoded(Points::new(points, format), big_endian(scalars)).unwrap();
    }
    assert_eq!(stream.finish(), Ok(naive(0, &scalars)));
}

#[test]
fn a_zero_scalar_hides_no_bad_point() {
    let bad = Points::new(&[1; 64], PointFormat::Ethereum);
    assert_eq!(Options::new().msm_encoded::<G1Affine>(bad, big_endian(&[0; 32])), Err(refusal(0, Reason::NotOnCurve)));
    let mismatch = msm::Error::LengthMismatch { points: 1, scalars: 2 };
    assert_eq!(Options::new().msm_encoded::<G1Affine>(bad, big_endian(&[0; 64])), Err(mismatch));
}

fn trusted_noise_gives_some_sum(seed: Seed) {
    let (_, _, noise) = input(seed, 400);
    let noise = [&noise[..], &[0xff; 64 * 8]].concat();
    for backend in crate::backends() {
        let points = Points::new(&noise, PointFormat::Montgomery).checks(Checks::Trusted);
        assert!(
            Options::new().backend(backend).msm_encoded::<G1Affine>(points, big_endian(&noise[..32 * 208])).is_ok()
        );
    }
}

on_groups!(without_the_subgroup_check_sums_are_exact: bn254_g2 ark_bn254::g2::Config,
    bls12_381_g1 ark_bls12_381::g1::Config, bls12_377_g1 ark_bls12_377::g1::Config);
fn without_the_subgroup_check_sums_are_exact<P: Curve>(seed: Seed) {
    let points: Vec<_> = on_curve::<P>(seed).take(24).collect();
    let scalars: Vec<_> = elements::<P::ScalarField>(seed).take(24).collect();
    let scalar_bytes: Vec<_> = scalars.iter().flat_map(|scalar| scalar.into_bigint().to_bytes_be()).collect();
    let terms: Vec<_> =
        points.iter().zip(scalars).map(|(&point, scalar)| times(point.into(), &scalar.into())).collect();
    for (count, format) in [(1, PointFormat::Ethereum), (24, PointFormat::Ethereum), (24, PointFormat::GnarkCompressed)]
    {
        let (bytes, expected) =
            (format.encode(&points[..count]).unwrap(), terms[..count].iter().sum::<Projective<P>>());
        let (points, scalars) =
            (Points::new(&bytes, format).checks(Checks::SkipSubgroup), big_endian(&scalar_bytes[..32 * count]));
        for backend in crate::backends() {
            assert_eq!(Options::new().backend(backend).msm_encoded::<Affine<P>>(points, scalars), Ok(expected));
        }
        assert_eq!(Options::new().msm_each_encoded::<Affine<P>>(points, &[(0, scalars)]), Ok(vec![expected]));
        let prepared = Options::new().prepare_encoded::<Affine<P>>(points, None).unwrap();
        assert_eq!(Options::new().msm_prepared_encoded(&prepared, 0, scalars), Ok(expected));
        let mut stream = Options::new().stream::<Affine<P>>().unwrap();
        stream.push_encoded(points, scalars).unwrap();
        assert_eq!(stream.finish(), Ok(expected));
    }
}
