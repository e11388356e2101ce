//! Sums straight from bytes.

use ark_bn254::{Fr, G1Affine, G1Projective, g1::Config};
use ark_ec::VariableBaseMSM;
use ark_ff::{BigInteger, PrimeField};
use ark_std::UniformRand;
use msm::Options;
use msm::encoding::{Checks, Error, PointFormat, Points, Reason, ScalarFormat, Scalars};

use crate::{FORMATS, members, refusal, seeded};

fn input(count: usize) -> (Vec<G1Affine>, Vec<Fr>, Vec<u8>) {
    let rng = &mut seeded();
    let scalars: Vec<_> = (0..count).map(|index| if index % 5 == 2 { Fr::from(0) } else { Fr::rand(rng) }).collect();
    let bytes = scalars.iter().flat_map(|scalar| scalar.into_bigint().to_bytes_be()).collect();
    (members::<Config>(count), scalars, bytes)
}

fn big_endian(bytes: &[u8]) -> Scalars<'_> {
    Scalars::new(bytes, ScalarFormat::BigEndian)
}

#[test]
fn every_format_with_every_check() {
    for count in [2, 300] {
        let (points, scalars, scalar_bytes) = input(count);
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

#[test]
fn equal_scalars_ranges_and_streams() {
    let ((points, scalars, scalar_bytes), format) = (input(200), PointFormat::GnarkCompressed);
    let bytes = format.encode(&points).unwrap();
    let (all, naive) = (Points::new(&bytes, format), |first: usize, scalars: &[Fr]| {
        G1Projective::msm_unchecked(&points[first..], scalars)
    });

    let equal = Options::new().msm_encoded::<G1Affine>(all, big_endian(&scalar_bytes).strided(200, 0));
    assert_eq!(equal, Ok(naive(0, &[scalars[0]; 200])));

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

#[test]
fn trusted_noise_gives_some_sum() {
    let (_, _, noise) = input(400);
    let noise = [&noise[..], &[0xff; 64 * 8]].concat();
    for backend in crate::backends() {
        let points = Points::new(&noise, PointFormat::Montgomery).checks(Checks::Trusted);
        assert!(
            Options::new().backend(backend).msm_encoded::<G1Affine>(points, big_endian(&noise[..32 * 208])).is_ok()
        );
    }
}
