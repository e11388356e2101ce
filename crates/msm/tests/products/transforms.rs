//! The FFT of points.

use ark_bls12_381::{Fr, G1Affine};
use ark_ec::CurveGroup;
use ark_ff::{FftField, Field, UniformRand};
use ark_poly::{EvaluationDomain, Radix2EvaluationDomain};
use msm::encoding::{PointFormat, Points};
use msm::fft::{Direction, Domain};
use msm::{Error, Options, Point};
use msm_testkit::Vectors;
use proptest::prelude::*;

use crate::support::{anywhere, awkward_points, each_backend, rng, times};

fn check<A: Point>(log_size: u32, is_coset: bool, seed: u64) {
    let (size, rng) = (1 << log_size.min(A::ScalarField::TWO_ADICITY), &mut rng(seed));
    let offset = if is_coset { A::ScalarField::rand(rng) } else { A::ScalarField::ONE };
    let (points, domain) = (awkward_points::<A>(size, &[], rng), Domain::new(size).unwrap().coset(offset).unwrap());
    let oracle = Radix2EvaluationDomain::new(size).unwrap().get_coset(offset).unwrap();
    let values = A::Group::normalize_batch(&oracle.fft(&points.iter().map(|it| it.into_group()).collect::<Vec<_>>()));
    // The tight limit cuts even a small transform into pieces.
    for (direction, from, to) in [(Direction::Forward, &points, &values), (Direction::Inverse, &values, &points)] {
        for options in each_backend().chain([Options::new().memory_limit(150_000)]) {
            let mut all = from.clone();
            options.transform_points(&domain, direction, &mut all).unwrap();
            assert_eq!(&all, to, "{direction:?}");
        }
    }
}

proptest! {
    #![proptest_config(msm_testkit::cases(2))]

    #[test]
    fn transforms_agree_with_ark_poly(seed: u64) {
        for (log_size, is_coset) in (0..7).flat_map(|log_size| [(log_size, false), (log_size, true)]) {
            check::<ark_bn254::G1Affine>(log_size, is_coset, seed);
        }
        check::<ark_bn254::G2Affine>(3, true, seed);
        check::<ark_secp256r1::Affine>(4, false, seed);
        check::<ark_ed_on_bls12_381_bandersnatch::EdwardsAffine>(5, true, seed);
        check::<ark_jq255s::Affine>(1, true, seed);
    }
}

#[test]
fn the_root_is_data() {
    let mut points = awkward_points::<G1Affine>(8, &[], &mut rng(0));
    let root = Fr::get_root_of_unity(8).unwrap().pow([3]);
    let value = |k: u64| (0..).zip(&points).map(|(j, point)| times(point, &root.pow([j * k]))).sum();
    let expected: Vec<ark_bls12_381::G1Projective> = (0..8).map(value).collect();
    Domain::with_root(8, root).unwrap().fft_points(&mut points).unwrap();
    assert_eq!(points, expected);
}

#[test]
fn ethereums_monomial_points_give_its_lagrange_points() {
    let Some(vectors) = Vectors::open("kzg4844") else { return };
    let text = String::from_utf8(vectors.bytes("trusted_setup.txt")).unwrap();
    let points = |first: usize| {
        let bytes = hex::decode(text.lines().skip(first).take(4096).collect::<String>()).unwrap();
        Points::new(&bytes, PointFormat::ZcashCompressed).decode::<G1Affine>().unwrap()
    };
    let (lagrange, mut monomial) = (points(2), points(2 + 4096 + 65));
    Domain::new(4096).unwrap().ifft_points(&mut monomial).unwrap();
    assert!(monomial == lagrange);
}

#[test]
fn a_refused_input_is_left_as_it_was() {
    let (rng, domain) = (&mut rng(0), Domain::new(8).unwrap());
    let mut points = awkward_points::<G1Affine>(8, &[], rng);
    points[5] = anywhere(rng);
    let before = points.clone();
    assert_eq!(domain.fft_points(&mut points[..5]), Err(Error::FftLength { len: 5, size: 8 }));
    assert_eq!(domain.ifft_points(&mut points), Err(Error::NeedsSubgroup { index: 5 }));
    assert_eq!(points, before);
}
