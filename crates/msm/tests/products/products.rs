//! `batch_mul`, `mul_each`, `mul_all` and `fold`.

use ark_bls12_381::{Fq, Fr, G1Affine};
use ark_ec::{AffineRepr, CurveGroup};
use ark_ff::{Field, PrimeField};
use msm::{Error, Method, Options, Point};
use proptest::prelude::*;

use crate::support::{anywhere, awkward_points, awkward_scalars, each_backend, multiples, rng, times, times_integer};

/// Checks all four calls on points that are mixed with `others`, which lie outside the subgroup.
fn check<A: Point>(count: usize, seed: u64, others: &[A]) {
    let rng = &mut rng(seed);
    let [low, high] = [(); 2].map(|()| awkward_points(count + 1, others, rng));
    let scalars = awkward_scalars::<A::ScalarField>(count + 1, rng);
    let ((point, high), (scalar, scalars)) = (high.split_first().unwrap(), scalars.split_first().unwrap());
    let affine = |all: Vec<A::Group>| Ok(A::Group::normalize_batch(&all));
    let fixed = affine(scalars.iter().map(|scalar| times(point, scalar)).collect());
    let each = affine(high.iter().zip(scalars).map(|(point, scalar)| times(point, scalar)).collect());
    let all: Vec<_> = high.iter().map(|point| times(point, scalar)).collect();
    let (folded, all) = (affine(all.iter().zip(&low).map(|(product, low)| *product + low).collect()), affine(all));

    for (backend, vouches) in msm_testkit::backends().into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let options = || Options::new().backend(backend);
        let options = || if vouches && others.is_empty() { options().assume_subgroup() } else { options() };
        assert_eq!(options().batch_mul(point, scalars), fixed, "{backend}");
        assert_eq!(options().mul_each(high, scalars), each, "{backend}");
        assert_eq!(options().mul_all(high, *scalar), all, "{backend}");
        assert_eq!(options().fold(&low[..count], high, *scalar), folded, "{backend}");
    }
}

/// `small` has points of small order.
fn check_whole_curve<A: Point>(count: usize, seed: u64, small: &[A]) {
    let point = anywhere::<A>(&mut rng(seed));
    let torsion = times_integer(&point, A::ScalarField::MODULUS).into_affine();
    check(count, seed, &[&[point, torsion], small].concat());
}

proptest! {
    #![proptest_config(msm_testkit::cases(6))]

    #[test]
    fn products_agree_with_double_and_add_in_the_subgroup(count in prop_oneof![0..26usize, 25..70usize], seed: u64) {
        check::<ark_bn254::G1Affine>(count, seed, &[]);
        check::<ark_bn254::G2Affine>(count, seed, &[]);
        check::<G1Affine>(count, seed, &[]);
        check::<ark_secp256r1::Affine>(count, seed, &[]);
        check::<ark_ed_on_bls12_381_bandersnatch::EdwardsAffine>(count, seed, &[]);
        check::<ark_jq255s::Affine>(count, seed, &[]);
    }

    #[test]
    fn products_are_exact_on_the_whole_curve(count in prop_oneof![0..26usize, 25..70usize], seed: u64) {
        check_whole_curve(count, seed, &[G1Affine::new_unchecked(Fq::from(0), Fq::from(2))]);
        let small = [[-1, 0], [0, 1], [2, 3]].map(|[x, y]| ark_bls12_377::G1Affine::new_unchecked(x.into(), y.into()));
        check_whole_curve(count, seed, &small);
        check_whole_curve::<ark_bn254::G2Affine>(count, seed, &[]);
        check_whole_curve(count, seed, &[ark_ed25519::EdwardsAffine::new_unchecked(0.into(), (-1).into())]);
    }
}

/// Small enough for an emulator.
#[test]
fn smoke_products() {
    let (points, logarithms) = multiples::<ark_bn254::G1Affine>(32, &mut rng(0));
    let (generator, domain) = (ark_bn254::G1Affine::generator(), msm::fft::Domain::new(32).unwrap());
    let (mut values, mut transformed) = (logarithms.clone(), points.clone());
    domain.fft(&mut values).unwrap();
    domain.fft_points(&mut transformed).unwrap();
    assert_eq!(msm::batch_mul(&generator, &logarithms).unwrap(), points);
    assert_eq!(msm::mul_each(&[generator; 32], &values).unwrap(), transformed);
}

/// These are so many that they are tested for GLV, and take several pieces.
#[test]
fn one_point_outside_the_subgroup_keeps_many_products_exact() {
    let (count, rng) = (3001, &mut rng(0));
    let ((mut points, logarithms), scalars) = (multiples::<G1Affine>(count, rng), awkward_scalars::<Fr>(count, rng));
    let products: Vec<_> = scalars.iter().zip(&logarithms).map(|(scalar, logarithm)| scalar * logarithm).collect();
    let mut expected = ark_ec::ScalarMul::batch_mul(G1Affine::generator().into_group(), &products);
    for options in each_backend() {
        assert_eq!(options.batch_mul(&G1Affine::generator(), &products).unwrap(), expected);
    }
    assert_eq!(msm::mul_each(&points, &scalars).unwrap(), expected);

    let index = (0..count).rfind(|&index| scalars[index].into_bigint().0.iter().all(|word| word % 7 > 0)).unwrap();
    points[index] = anywhere(rng);
    expected[index] = times(&points[index], &scalars[index]).into_affine();
    assert_eq!(msm::mul_each(&points, &scalars).unwrap(), expected);
    assert_ne!(Options::new().assume_subgroup().mul_each(&points, &scalars).unwrap(), expected);
}

#[test]
fn integers_are_scalars_and_a_named_method_changes_nothing() {
    let (points, scalars) = (multiples::<G1Affine>(20, &mut rng(0)).0, Vec::from_iter(-10..10i64));
    let expected = points.iter().zip(&scalars).map(|(point, &scalar)| (*point * Fr::from(scalar)).into_affine());
    assert_eq!(Options::new().method(Method::Edwards).window(99).mul_each(&points, &scalars), Ok(expected.collect()));
}

#[test]
fn unequal_lengths_are_refused() {
    let points = [G1Affine::generator(); 3];
    assert_eq!(msm::mul_each(&points, &[Fr::ONE; 4]), Err(Error::LengthMismatch { points: 3, scalars: 4 }));
    assert_eq!(msm::fold(&points[..2], &points, Fr::ONE), Err(Error::UnequalHalves { low: 2, high: 3 }));
}
