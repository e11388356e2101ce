//! Points outside the subgroup, against double-and-add.

use ark_ec::short_weierstrass::{self as sw, SWCurveConfig};
use ark_ec::twisted_edwards::{self as te, TECurveConfig};
use ark_ec::{AdditiveGroup, AffineRepr, CurveConfig, CurveGroup};
use ark_ff::{BitIteratorBE, Field, Fp64, MontBackend, MontConfig, MontFp, PrimeField, Zero};
use ark_std::rand::RngCore;
use msm::{Error, Method, Options, Point};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::entries::Entry;
use crate::support::{Setting, backends, rng};

/// arkworks' own multiplication uses GLV on some curves.
pub(crate) fn times<A: AffineRepr>(point: &A, integer: &[u64]) -> A::Group {
    BitIteratorBE::without_leading_zeros(integer)
        .fold(A::Group::ZERO, |sum, bit| if bit { sum.double() + point } else { sum.double() })
}

fn exact_sum<A: AffineRepr>(points: &[A], scalars: &[A::ScalarField]) -> A::Group {
    points.iter().zip(scalars).map(|(point, scalar)| times(point, scalar.into_bigint().as_ref())).sum()
}

/// Points from anywhere on the curve.
pub(crate) fn anywhere<A: AffineRepr>() -> impl Iterator<Item = A> {
    let mut rng = rng(3);
    let bytes = std::iter::repeat_with(move || [(); 25].map(|()| rng.next_u64().to_le_bytes()));
    bytes.filter_map(|bytes| A::from_random_bytes(bytes.as_flattened())).filter(|point| !point.is_zero())
}

/// The torsion part of `point`, and its doublings as far as they are of small order.
fn torsion<A: AffineRepr>(point: A) -> Vec<A> {
    let first = times(&point, A::ScalarField::characteristic());
    std::iter::successors(Some(first), |point| Some(point.double())).take(3).map(Into::into).collect()
}

fn scalar<F: PrimeField>() -> impl Strategy<Value = F> {
    prop_oneof![
        (-3..=3i8).prop_map(F::from),
        any::<i64>().prop_map(F::from),
        (0..u64::from(F::MODULUS_BIT_SIZE)).prop_map(|bit| F::from(2u8).pow([bit])),
        vec(any::<u8>(), 48).prop_map(|bytes| F::from_le_bytes_mod_order(&bytes)),
    ]
}

/// Each input meets every back end and method, and they take turns at the entry points.
fn check<A: Point>(outside: &[A], has_edwards_form: bool) {
    let generator = A::generator();
    let mut pool = vec![A::zero(), generator, (generator + generator).into()];
    pool.extend(outside.iter().flat_map(|&point| [point, -point, (point + generator).into()]));
    let is_outside: Vec<_> =
        pool.iter().map(|point| !times(point, A::ScalarField::characteristic()).is_zero()).collect();
    let methods = || Method::ALL.iter().copied().map(Some).chain([None]);
    let settings: Vec<_> =
        backends().into_iter().flat_map(|backend| methods().map(move |how| Setting(backend, how))).collect();

    let turn = std::cell::Cell::new(0);
    proptest!(msm_testkit::cases(12), |(terms in vec((0..pool.len(), scalar::<A::ScalarField>()), 0..20), cuts in vec(0..20usize, 0..3))| {
        let (points, scalars): (Vec<_>, Vec<_>) = terms.iter().map(|&(pick, scalar)| (pool[pick], scalar)).unzip();
        let (sum, bad) = (exact_sum(&points, &scalars), terms.iter().any(|&(pick, _)| is_outside[pick]));
        for (number, setting) in (turn.replace(turn.get() + 1)..).zip(&settings) {
            let mut entry = Entry::all(1 << 17)[number % 6];
            let outcome = entry.sum(&|| setting.options(), (&points, &scalars), &cuts);
            let is_right = match setting.1 {
                Some(Method::Edwards) if !has_edwards_form => outcome == Err(Error::NoEdwardsForm),
                Some(Method::Edwards) if bad => matches!(outcome, Err(Error::NeedsSubgroup { .. })),
                Some(Method::Lfg) if entry.bytes_each().is_none() => points.is_empty() || outcome == Err(Error::NeedsPrepared),
                _ => outcome == Ok(sum),
            };
            prop_assert!(is_right, "{setting:?}, {entry:?}: {outcome:?}");
        }
    });

    // The short cuts: one or two points, equal points, equal scalars, and many short negatives.
    let points: Vec<_> = pool.iter().copied().cycle().take(61).collect();
    let negatives: Vec<_> = (1..=61).map(|index| -A::ScalarField::from(index * index)).collect();
    let mut inputs = vec![(points.clone(), negatives.clone()), (points, vec![negatives[9]; 61])];
    inputs.extend(outside.iter().flat_map(|&point| [1, 2, 5].map(|n| (vec![point; n], negatives[..n].to_vec()))));
    for (points, scalars) in inputs {
        let sum = Ok(exact_sum(&points, &scalars));
        for entry in Entry::all(2000) {
            assert_eq!(entry.sum(&Options::new, (&points, &scalars), &[]), sum, "{entry:?} on {points:?}");
        }
    }
}

fn check_weierstrass<P: msm::Curve>(special: &[[i8; 2]]) {
    let point = anywhere::<sw::Affine<P>>().next().unwrap();
    let special = special.iter().map(|point| sw::Affine::new_unchecked(point[0].into(), point[1].into()));
    let outside: Vec<_> = special.chain([point, torsion(point)[0]]).collect();
    assert!(
        outside.iter().all(|point| point.is_on_curve() && !times(point, P::ScalarField::characteristic()).is_zero())
    );
    check(&outside, crate::support::has_edwards_form::<P>());
}

#[test]
fn bls12_381() {
    check_weierstrass::<ark_bls12_381::g1::Config>(&[[0, 2]]);
    check_weierstrass::<ark_bls12_381::g2::Config>(&[]);
}

/// These have the orders 2, 3 and 6.
#[test]
fn bls12_377() {
    check_weierstrass::<ark_bls12_377::g1::Config>(&[[-1, 0], [0, 1], [2, 3]]);
}

#[test]
fn bn254_g2() {
    check_weierstrass::<ark_bn254::g2::Config>(&[]);
}

#[test]
fn bw6_761() {
    check_weierstrass::<ark_bw6_761::g1::Config>(&[[1, 0]]);
}

#[test]
fn smoke_a_point_of_order_two() {
    use ark_bls12_377::{Fr, G1Affine};

    let (flat, generator) = (G1Affine::new_unchecked((-1).into(), 0.into()), G1Affine::generator());
    let points = [flat, generator, flat, (flat + generator).into(), flat].repeat(4);
    let scalars: Vec<_> = (1..=20).map(Fr::from).collect();
    for setting in Setting::all() {
        assert_eq!(setting.options().msm(&points, &scalars), Ok(exact_sum(&points, &scalars)), "{setting:?}");
    }
}

/// Its torsion is cyclic, so `torsion` gives points of the orders 8, 4 and 2.
fn check_cofactor_eight<P: TECurveConfig>()
where
    te::Affine<P>: Point,
{
    let outside = anywhere::<te::Affine<P>>().map(torsion).find(|points| !points[2].is_zero()).unwrap();
    check(&outside, true);
}

#[test]
fn ed25519_and_jubjub() {
    check_cofactor_eight::<ark_ed25519::EdwardsConfig>();
    check_cofactor_eight::<ark_ed_on_bls12_381::JubjubConfig>();
}

/// Two of its three points of order 2 are at infinity, where arkworks' Edwards formulas fail.
#[test]
fn bandersnatch() {
    use ark_ed_on_bls12_381_bandersnatch::{BandersnatchConfig, EdwardsAffine, Fq, Fr, SWAffine};

    let finite = EdwardsAffine::new_unchecked(Fq::ZERO, -Fq::ONE);
    check(&[finite], false);

    let finite_image = msm::to_weierstrass(&[finite]).unwrap()[0];
    assert_eq!(msm::to_edwards(&[finite_image]), Ok(vec![finite]));
    let far = anywhere::<SWAffine>()
        .map(|point| torsion(point)[0])
        .find(|&point| !point.is_zero() && point != finite_image)
        .unwrap();
    assert_eq!(msm::to_edwards(&[far]), Err(Error::NoEdwardsCoordinates));

    let generator = <BandersnatchConfig as SWCurveConfig>::GENERATOR;
    let images = [(far + generator).into_affine(), generator];
    let (points, scalars) = (msm::to_edwards(&images).unwrap(), [-2, 5].map(Fr::from));
    let sum = msm::msm(&points, &scalars).unwrap().into_affine();
    assert_eq!(msm::to_weierstrass(&[sum]), Ok(vec![exact_sum(&images, &scalars).into()]));
    assert_eq!(msm::msm_integers(&points, &[1, -1]), Err(Error::NoEdwardsCoordinates));
}

/// Every point of a double-odd curve is an element of the group, and each element has two of them.
#[test]
fn jq255s() {
    let point = anywhere::<ark_jq255s::Affine>().next().unwrap();
    let twin = |point: ark_jq255s::Affine| ark_jq255s::Affine::new_unchecked(-point.e, -point.u);
    check(&[point, twin(point), twin(AffineRepr::zero())], false);
}

#[derive(MontConfig)]
#[modulus = "4398046511731"]
#[generator = "2"]
struct SmallBase;

#[derive(MontConfig)]
#[modulus = "1099511627933"]
#[generator = "2"]
struct SmallOrder;

/// `y² = x³ + x` over a prime `p = 4r − 1`, which has `p + 1` points. One of them is `(0, 0)`.
struct ThroughOrigin;

impl CurveConfig for ThroughOrigin {
    type BaseField = Fp64<MontBackend<SmallBase, 1>>;
    type ScalarField = Fp64<MontBackend<SmallOrder, 1>>;
    const COFACTOR: &[u64] = &[4];
    const COFACTOR_INV: Self::ScalarField = MontFp!("824633720950");
}

impl SWCurveConfig for ThroughOrigin {
    const COEFF_A: Self::BaseField = MontFp!("1");
    const COEFF_B: Self::BaseField = MontFp!("0");
    const GENERATOR: sw::Affine<Self> = sw::Affine::new_unchecked(MontFp!("3132054619719"), MontFp!("3281282387103"));
    type ZeroFlag = bool;
}

#[test]
fn a_curve_through_the_origin() {
    let outside = anywhere::<sw::Affine<ThroughOrigin>>().map(torsion).find(|points| !points[1].is_zero()).unwrap();
    assert_eq!(outside[1].xy(), Some(Default::default()));
    check(&outside[..2], false);
}

#[test]
fn the_edwards_method_names_the_first_bad_point() {
    use ark_bls12_377::{Fr, G1Affine};

    let mut points = vec![G1Affine::generator(); 40];
    points[17..].fill(G1Affine::new_unchecked((-1).into(), 0.into()));
    let (options, scalars) = (|| Options::new().method(Method::Edwards), vec![Fr::ONE; 40]);
    assert_eq!(options().msm(&points, &scalars), Err(Error::NeedsSubgroup { index: 17 }));
    assert_eq!(options().msm_each(points.chunks(10).zip(scalars.chunks(10))), Err(Error::NeedsSubgroup { index: 17 }));
}
