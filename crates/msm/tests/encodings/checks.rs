//! Square roots and subgroup checks are exact in every lane.

use std::ops::ControlFlow;

use ark_ec::short_weierstrass::{Affine, Projective};
use ark_ec::{AffineRepr, CurveGroup};
use ark_ff::{Field, Zero};
use msm::encoding::{Checks, PointFormat, Points, Reason, ScalarFormat, Scalars};
use msm::{Curve, Options, Progress};
use num_bigint::BigUint;

use crate::{Seed, backends, elements, members, on_curve, on_groups, refusal, times};

fn integer(words: &[u64]) -> BigUint {
    words.iter().rev().fold(BigUint::ZERO, |sum, &word| (sum << 64) + word)
}

/// A random point of the curve, its part outside the subgroup, and points of each small order that there is.
fn outsiders<P: Curve>(seed: Seed) -> Vec<Projective<P>> {
    let (cofactor, order) = (integer(P::COFACTOR), integer(P::ScalarField::characteristic()));
    let starts: Vec<_> = on_curve::<P>(seed).take(2).map(|point| point.into_group()).collect();
    let mut all: Vec<_> = starts.iter().map(|&point| times(point, &order)).collect();
    let (parts, mut rest) = (all.clone(), cofactor.clone());
    for prime in (2..20_000u32).map(BigUint::from) {
        let mut others = cofactor.clone();
        while (&rest % &prime).is_zero() {
            (rest, others) = (rest / &prime, others / &prime);
        }
        for &part in parts.iter().filter(|_| others != cofactor) {
            let chain = std::iter::successors(Some(times(part, &others)), |&point| Some(times(point, &prime)));
            let chain: Vec<_> = chain.take_while(|point| !point.is_zero()).collect();
            all.extend(chain.iter().rev().take(3).chain(chain.first()));
        }
    }
    all.retain(|point| !point.is_zero());
    assert_eq!(all.is_empty(), P::cofactor_is_one());
    all
}

on_groups!(subgroup);
fn subgroup<P: Curve>(seed: Seed) {
    let good = members::<P>(seed, 17);
    let outsiders = outsiders::<P>(seed).into_iter().flat_map(|point| [point, point + good[0]]);
    for (number, outsider) in outsiders.enumerate() {
        let (mut points, index) = (good.clone(), number * 7 % good.len());
        points[index] = outsider.into_affine();
        let format = [PointFormat::Montgomery, PointFormat::ArkworksCompressed][number / 2 % 2];
        let bytes = format.encode(&points[..(index + 1).max(4)]).unwrap();
        for backend in backends() {
            let outcome = Options::new().backend(backend).check::<Affine<P>>(Points::new(&bytes, format));
            assert_eq!(outcome, Err(refusal(index, Reason::NotInSubgroup)), "{backend} {outsider}");
        }
        let unchecked = Points::new(&bytes, format).checks(Checks::SkipSubgroup).decode::<Affine<P>>();
        assert_eq!(unchecked.unwrap()[index], outsider);
    }
}

on_groups!(square_roots);
fn square_roots<P: Curve>(seed: Seed) {
    let format = PointFormat::ArkworksCompressed;
    let small = (-8..8).map(P::BaseField::from).filter(|x| !x.is_zero());
    let (mut good, mut bad) = (Vec::new(), Vec::new());
    for x in small.chain(elements(seed).take(24)) {
        match Affine::<P>::get_point_from_x_unchecked(x, good.len() % 2 == 0) {
            Some(point) => good.push(point),
            None => bad.push(Affine::<P>::new_unchecked(x, x)),
        }
    }
    for backend in backends() {
        let read = |points: &[Affine<P>]| {
            let bytes = format.encode(points).unwrap();
            Options::new().backend(backend).decode(Points::new(&bytes, format).checks(Checks::Trusted))
        };
        assert_eq!(read(&good), Ok(good.clone()));
        for (index, &point) in bad.iter().enumerate().take(good.len()).step_by(3) {
            assert_eq!(read(&[&good[..index], &[point; 4]].concat()), Err(refusal(index, Reason::NotOnCurve)));
        }
    }
}

/// With `y²` in the prime field, one half of `y` is zero, and the sign may rest on `c0`.
#[test]
fn roots_of_the_prime_field_in_its_extension() {
    use ark_bls12_381::{Fq, Fq2, G2Affine};

    // The part of x³ + 4(1 + u) at u is 3·x0²·x1 − x1³ + 4.
    let xs = (1..80)
        .map(Fq::from)
        .filter_map(|x1| Some(Fq2::new(((x1.pow([3]) - Fq::from(4)) / (Fq::from(3) * x1)).sqrt()?, x1)));
    let points: Vec<_> =
        xs.flat_map(|x| [false, true].map(|larger| G2Affine::get_point_from_x_unchecked(x, larger).unwrap())).collect();
    assert!(points.iter().any(|point| point.y.c0.is_zero()) && points.iter().any(|point| point.y.c1.is_zero()));
    let mut bytes = Vec::new();
    points.iter().for_each(|point| ark_serialize::CanonicalSerialize::serialize_compressed(point, &mut bytes).unwrap());
    for backend in backends() {
        let encoded = Points::new(&bytes, PointFormat::ZcashCompressed).checks(Checks::SkipSubgroup);
        assert_eq!(Options::new().backend(backend).decode(encoded), Ok(points.clone()));
    }
}

#[test]
fn points_with_a_zero_coordinate_are_not_infinity() {
    fn refuses<P: Curve>(x: i8, y: i8) {
        for format in crate::FORMATS {
            let Ok(bytes) = format.encode(&[Affine::<P>::new_unchecked(x.into(), y.into())]) else { continue };
            assert_eq!(Points::new(&bytes, format).decode::<Affine<P>>(), Err(refusal(0, Reason::NotInSubgroup)));
        }
    }
    refuses::<ark_bls12_381::g1::Config>(0, 2);
    refuses::<ark_bls12_377::g1::Config>(-1, 0);
    refuses::<ark_bw6_761::g1::Config>(1, 0);
    refuses::<ark_bw6_761::g2::Config>(0, 2);
}

#[test]
fn the_first_fault_is_named_on_any_number_of_threads() {
    use ark_bls12_381::{G1Affine, g1::Config};

    let (mut points, format) = (members::<Config>([7; _], 700), PointFormat::Ethereum);
    points[333] = G1Affine::new_unchecked(0.into(), 2.into());
    points[334].y = points[334].x;
    let mut bytes = format.encode(&points).unwrap();
    (335..700).for_each(|index| bytes[128 * index] = 1);
    for threads in [1, 3, 96] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let check =
            |checks| pool.install(|| Options::new().check::<G1Affine>(Points::new(&bytes, format).checks(checks)));
        assert_eq!(check(Checks::All), Err(refusal(333, Reason::NotInSubgroup)));
        assert_eq!(check(Checks::SkipSubgroup), Err(refusal(334, Reason::NotOnCurve)));
        assert_eq!(check(Checks::Trusted), Err(refusal(335, Reason::Padding)));
    }
}

#[test]
fn checks_report_progress_and_obey_a_break() {
    use ark_bls12_381::{G1Affine, g1::Config};

    type Call = fn(Options<'_>, Points<'_>) -> Result<(), msm::Error>;
    const COUNT: usize = 600;

    let format = PointFormat::ZcashCompressed;
    let mut bytes = format.encode(&members::<Config>([7; _], COUNT)).unwrap();
    let calls: [Call; 4] = [
        |options, points| options.check::<G1Affine>(points),
        |options, points| options.decode::<G1Affine>(points).map(drop),
        |options, points| options.prepare_encoded::<G1Affine>(points, None).map(drop),
        |options, points| {
            options
                .msm_encoded::<G1Affine>(points, Scalars::new(&[3; COUNT], ScalarFormat::BigEndian).size(1))
                .map(drop)
        },
    ];
    for call in calls {
        let mut reports = Vec::new();
        let record = &mut |Progress { done, total, .. }| {
            reports.push((done, total));
            ControlFlow::Continue(())
        };
        assert_eq!(call(Options::new().threads(1).progress(record), Points::new(&bytes, format)), Ok(()));
        assert!(reports.is_sorted() && reports.iter().filter(|(done, _)| (1..COUNT / 2).contains(done)).count() > 2);
        assert_eq!(reports.last(), Some(&(COUNT, COUNT)));
    }
    // A check that went on would find this point.
    bytes[48 * (COUNT - 1)] = 0;
    for call in calls {
        let stop = &mut |_| ControlFlow::Break(());
        assert_eq!(
            call(Options::new().threads(1).progress(stop), Points::new(&bytes, format)),
            Err(msm::Error::Cancelled)
        );
    }
}
