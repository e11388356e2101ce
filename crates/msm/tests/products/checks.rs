//! The check of many points, on lists that are long enough for the random buckets.

use ark_bls12_381::G1Affine;
use ark_ec::short_weierstrass::Affine;
use ark_ec::{AffineRepr, CurveConfig, CurveGroup};
use ark_ff::{PrimeField, Zero};
use ark_std::rand::Rng;
use msm::encoding::{self, PointFormat, Points, Reason};
use msm::{Curve, Error, Method, Options, Point};
use num_bigint::BigUint;

use crate::support::{anywhere, each_backend, multiples, rng, times_integer};

const COUNT: usize = 3000;

fn refusal(index: usize, reason: Reason) -> Result<(), Error> {
    Err(encoding::Error::Point { index, reason }.into())
}

/// A point of each prime order below 20,000 that the curve has.
fn small_torsion<A: AffineRepr>() -> Vec<(u64, A)> {
    let mut rest =
        BigUint::from_bytes_le(&A::Config::COFACTOR.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>());
    let (cofactor, mut all, rng) = (rest.clone(), Vec::new(), &mut rng(1));
    for prime in 2..20_000u64 {
        let mut others = cofactor.clone();
        while (&rest % prime).is_zero() {
            (rest, others) = (rest / prime, others / prime);
        }
        while others != cofactor && all.last().is_none_or(|&(order, _)| order != prime) {
            let point = times_integer(&anywhere::<A>(rng), A::ScalarField::MODULUS).into_affine();
            let first = times_integer(&point, others.to_u64_digits()).into_affine();
            let powers = std::iter::successors(Some(first), |point| Some(times_integer(point, [prime]).into_affine()));
            all.extend(powers.take_while(|point| !point.is_zero()).last().map(|point| (prime, point)));
        }
    }
    all
}

fn check_cancelling_lists<A: Point>(orders: &[u64]) {
    let (torsion, rng) = (small_torsion::<A>(), &mut rng(2));
    assert_eq!(torsion.iter().map(|&(order, _)| order).collect::<Vec<_>>(), orders);
    let mut good = multiples::<A>(COUNT, rng).0;
    (good[7], good[8], good[9]) = (A::zero(), good[6], -good[6]);
    each_backend().for_each(|options| assert_eq!(options.check_points(&good), Ok(())));
    for (order, torsion) in torsion {
        let (mut points, first) = (good.clone(), rng.gen_range(0..COUNT - 1));
        let second = rng.gen_range(first + 1..COUNT);
        (points[first], points[second]) = ((good[first] + torsion).into(), (good[second] - torsion).into());
        assert_eq!(msm::check_points(&points), refusal(first, Reason::NotInSubgroup), "a pair of order {order}");

        let all_bad = good.iter().zip([torsion, -torsion].into_iter().cycle()).map(|(point, torsion)| *point + torsion);
        for points in [A::Group::normalize_batch(&all_bad.collect::<Vec<_>>()), vec![torsion; COUNT]] {
            for options in each_backend() {
                assert_eq!(options.check_points(&points), refusal(0, Reason::NotInSubgroup), "all of order {order}");
            }
        }
    }
}

#[test]
fn lists_that_are_built_to_cancel_are_refused() {
    check_cancelling_lists::<G1Affine>(&[3, 11, 10177]);
    check_cancelling_lists::<ark_bls12_377::G1Affine>(&[2, 3, 7, 13, 499]);
    check_cancelling_lists::<ark_bn254::G2Affine>(&[10069]);
    check_cancelling_lists::<ark_ed25519::EdwardsAffine>(&[2]);
}

/// Under the tight limit there are several chunks.
fn check_first_fault<P: Curve>(format: PointFormat, limit: usize) {
    let (rng, options) = (&mut rng(3), || Options::new().memory_limit(limit));
    let mut points = multiples::<Affine<P>>(2 * COUNT, rng).0;
    let bytes = format.encode(&points).unwrap();
    assert!(options().decode(Points::new(&bytes, format)).as_ref() == Ok(&points));
    for index in [2 * COUNT - 1, COUNT, 0] {
        points[index] = anywhere(rng);
        let mut bytes = format.encode(&points).unwrap();
        // A later fault of another kind must not come first.
        let size = bytes.len() / points.len();
        bytes[size * (index + 1)..].iter_mut().take(size).for_each(|byte| *byte = u8::MAX);
        assert_eq!(options().check::<Affine<P>>(Points::new(&bytes, format)), refusal(index, Reason::NotInSubgroup));
    }
}

#[test]
fn the_error_names_the_first_bad_point_of_encoded_lists() {
    check_first_fault::<ark_bls12_381::g1::Config>(PointFormat::ZcashCompressed, 1 << 28);
    check_first_fault::<ark_bls12_377::g1::Config>(PointFormat::Montgomery, 700_000);
}

#[test]
fn the_edwards_method_and_tables_see_a_pair_that_cancels() {
    let (mut points, scalars) = multiples::<ark_bls12_377::G1Affine>(COUNT, &mut rng(4));
    let torsion = ark_bls12_377::G1Affine::new_unchecked((-1).into(), 0.into());
    (points[1500], points[2999]) = ((points[1500] + torsion).into(), (points[2999] + torsion).into());
    assert_eq!(
        Options::new().method(Method::Edwards).msm(&points, &scalars),
        Err(Error::NeedsSubgroup { index: 1500 })
    );
    assert_eq!(msm::Prepared::new(&points).unwrap().msm(&scalars), msm::msm(&points, &scalars));
}

#[test]
fn points_off_the_curve_are_refused_in_every_form() {
    fn check<A: Point>(make: fn(A::BaseField, A::BaseField) -> A, coordinates: &[[i64; 2]]) {
        let mut points = multiples::<A>(300, &mut rng(5)).0;
        assert_eq!(msm::check_points(&points), Ok(()));
        for &[first, second] in coordinates {
            points[200] = make(first.into(), second.into());
            assert_eq!(msm::check_points(&points), refusal(200, Reason::NotOnCurve), "({first}, {second})");
        }
    }
    check(G1Affine::new_unchecked, &[[5, 7], [1, 0]]);
    check(ark_bn254::G1Affine::new_unchecked, &[[5, 7], [0, 1]]);
    check(ark_ed25519::EdwardsAffine::new_unchecked, &[[5, 7], [0, 0], [0, 5], [5, 1], [5, -1], [5, 0]]);
    check(|e, u| ark_jq255s::Affine { e, u }, &[[5, 7], [5, 0], [0, 5]]);
}
