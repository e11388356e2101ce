//! Points on twisted Edwards curves, and the maps between a curve's two forms.

use ark_ec::short_weierstrass::{self as sw, SWCurveConfig};
use ark_ec::twisted_edwards::{Affine, Projective, TECurveConfig};
use ark_ec::{AffineRepr, CurveGroup};
use ark_ff::{AdditiveGroup, Field, UniformRand};
use msm::{Error, Method, Options, Point};

use crate::support::{Setting, backends, naive, rng, runs_of_bits};

/// Points with the identity, a repeat and a negative among them.
fn input<P: TECurveConfig>(n: usize) -> (Vec<Affine<P>>, Vec<P::ScalarField>) {
    let rng = &mut rng(n);
    let first = P::GENERATOR * P::ScalarField::rand(rng);
    let chain: Vec<_> =
        std::iter::successors(Some(first), |point| Some(point.double() + P::GENERATOR)).take(n).collect();
    let mut points = Projective::normalize_batch(&chain);
    let mut scalars: Vec<_> = (0..n).map(|_| runs_of_bits(rng)).collect();
    (points[2], points[3], points[5]) = (Affine::zero(), points[1], -points[4]);
    (scalars[3], scalars[5]) = (scalars[1], scalars[4]);
    (points, scalars)
}

fn check_sums<P: TECurveConfig>(has_minus_one: bool)
where
    Affine<P>: Point<ScalarField = P::ScalarField, Group = Projective<P>>,
{
    let (points, scalars) = input::<P>(300);
    let edwards = backends().into_iter().map(|backend| Setting(backend, Some(Method::Edwards)));
    for range in [0..0, 0..1, 2..3, 4..6, 0..40, 0..300] {
        let (points, scalars) = (&points[range.clone()], &scalars[range.clone()]);
        let sum = naive(points, scalars);
        for setting in Setting::all().into_iter().chain(edwards.clone()) {
            let is_possible = has_minus_one || setting.1 != Some(Method::Edwards);
            let expected = is_possible.then_some(sum).ok_or(Error::NoEdwardsForm);
            assert_eq!(setting.options().msm(points, scalars), expected, "{range:?}, {setting:?}");
            let prepared = setting.options().prepare(points, Some((1 + range.len()) << 13));
            assert_eq!(prepared.and_then(|prepared| prepared.msm(scalars)), expected, "{range:?}, {setting:?}");
        }
    }
    let equal = vec![scalars[0]; 300];
    assert_eq!(msm::msm(&points, &equal), Ok(naive(&points, &equal)));

    // Points off the curve have no meaningful sum.
    let [zero, one] = [P::BaseField::ZERO, P::BaseField::ONE];
    let invalid = [(zero, -one), (one, zero), (one, one), (zero, zero), (one, -one)]
        .map(|(x, y)| Affine::<P>::new_unchecked(x, y));
    for scalars in [&scalars[..5], &equal[..5]] {
        assert!(matches!(msm::msm(&invalid, scalars), Ok(_) | Err(Error::NoEdwardsCoordinates)));
        let refusal = if has_minus_one { Error::NeedsSubgroup { index: 0 } } else { Error::NoEdwardsForm };
        assert_eq!(Options::new().method(Method::Edwards).msm(&invalid, scalars), Err(refusal));
    }
}

#[test]
fn bls12_377() {
    check_sums::<ark_bls12_377::g1::Config>(true);
}

#[test]
fn jubjub() {
    check_sums::<ark_ed_on_bls12_381::JubjubConfig>(true);
}

#[test]
fn bandersnatch() {
    check_sums::<ark_ed_on_bls12_381_bandersnatch::BandersnatchConfig>(false);
}

/// Its `a` is 1, which the map has to scale.
#[test]
fn baby_jubjub() {
    check_sums::<ark_ed_on_bn254::EdwardsConfig>(true);
}

fn check_maps<P: SWCurveConfig + TECurveConfig>() {
    let rng = &mut rng(1);
    let logarithms: Vec<_> = (0..260).map(|index| if index % 100 == 7 { 0 } else { u32::rand(rng) }).collect();
    let weierstrass = |&log: &u32| <P as SWCurveConfig>::GENERATOR.mul_bigint([log.into()]).into_affine();
    let edwards = |&log: &u32| <P as TECurveConfig>::GENERATOR.mul_bigint([log.into()]).into_affine();
    let weierstrass: Vec<sw::Affine<P>> = logarithms.iter().map(weierstrass).collect();
    let edwards: Vec<Affine<P>> = logarithms.iter().map(edwards).collect();
    assert_eq!(msm::to_edwards(&weierstrass).as_ref(), Ok(&edwards));
    assert_eq!(msm::to_weierstrass(&edwards), Ok(weierstrass));
}

#[test]
fn the_maps_keep_discrete_logarithms() {
    check_maps::<ark_bls12_377::g1::Config>();
    check_maps::<ark_ed_on_bls12_381::JubjubConfig>();
    check_maps::<ark_ed_on_bls12_381_bandersnatch::BandersnatchConfig>();
}
