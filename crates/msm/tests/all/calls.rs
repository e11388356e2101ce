//! The kinds of scalar, the calls for several sums, errors and progress.

use std::ops::ControlFlow;

use ark_bn254::{Fq, Fr};
use ark_ec::pairing::Pairing;
use ark_ec::short_weierstrass::{Affine, SWCurveConfig};
use ark_ec::{AffineRepr, CurveConfig, PrimeGroup};
use ark_ff::MontFp;
use msm::{Curve, Error, Method, Options, Progress, Scalar};

use crate::support::{Bn254, Input, Setting, pool};

fn check_integers<P: Curve, S: Scalar<P::ScalarField> + Copy + Into<P::ScalarField>>(values: &[S]) {
    let input = Input::<P>::random(70);
    let mut cases: Vec<_> = values.iter().flat_map(|&value| [vec![value], vec![value; 9]]).collect();
    cases.push(values.iter().copied().cycle().take(70).collect());
    for integers in cases {
        let scalars: Vec<_> = integers.iter().map(|&integer| integer.into()).collect();
        let (points, expected) = (&input.points[..scalars.len()], Ok(input.sum_with(&scalars)));
        assert_eq!(msm::msm_integers(points, &integers), expected, "{scalars:?}");
        for setting in Setting::all() {
            assert_eq!(setting.options().msm(points, &integers), expected, "{setting:?} {scalars:?}");
        }
    }
}

/// BN254 splits its scalars in two, and P-256 does not.
#[test]
fn the_extremes_of_every_integer_type() {
    macro_rules! check {
        ($($kind:ty),+) => {$(
            let values = [<$kind>::MIN, <$kind>::MIN + 1, 0, 1, !0, <$kind>::MAX / 2 + 1, <$kind>::MAX];
            check_integers::<Bn254, _>(&values);
            check_integers::<ark_secp256r1::Config, _>(&values);
        )+};
    }
    check!(u8, u16, u32, u64, u128, i8, i16, i32, i64, i128);
    check_integers::<Bn254, _>(&[false, true]);

    let input = Input::<Bn254>::random(2);
    let expected = input.sum_with(&[isize::MIN as i64, isize::MAX as i64].map(Fr::from));
    assert_eq!(msm::msm_integers(&input.points, &[isize::MIN, isize::MAX]), Ok(expected));
    let expected = input.sum_with(&[usize::MAX as u64, 1].map(Fr::from));
    assert_eq!(msm::msm_integers(&input.points, &[usize::MAX, 1]), Ok(expected));
}

/// Jobs of these sizes over the same points, each with its own scalars.
fn check_each<P: Curve>(sizes: &[usize], settings: &[Setting]) {
    let input = Input::<P>::awkward(sizes.iter().max().unwrap_or(&0) + sizes.len());
    let job = |(number, &n): (usize, &usize)| (&input.points[..n], &input.scalars[number..][..n]);
    let jobs: Vec<_> = sizes.iter().enumerate().map(job).collect();
    let expected = Ok(jobs.iter().map(|job| input.sum_with(job.1)).collect());
    for setting in settings {
        assert_eq!(setting.options().msm_each(jobs.iter().copied()), expected, "{setting:?}");
    }
}

#[test]
fn smoke_each() {
    check_each::<Bn254>(&[2, 0, 3, 2, 2, 1, 2, 3, 3, 2, 2, 9], &Setting::planned());
}

#[test]
fn each_of_mixed_sizes() {
    let sizes = [3, 0, 1, 300, 17, 17, 0, 2, 257, 40, 1, 1, 256, 33, 9, 0];
    for threads in [1, 3] {
        pool(threads).install(|| {
            check_each::<Bn254>(&sizes, &Setting::all());
            check_each::<ark_secp256r1::Config>(&sizes, &Setting::planned());
        });
    }
    check_each::<ark_bls12_381::g2::Config>(&sizes, &Setting::planned());
    check_each::<Bn254>(&[5, 17_000, 0, 2100], &Setting::planned());
}

#[test]
fn each_of_many_or_no_jobs() {
    for sizes in [&[][..], &[0, 0], &[1; 101], &[7; 50]] {
        check_each::<Bn254>(sizes, &Setting::all());
    }
}

fn check_pair<P: Curve, Q: Curve<ScalarField = P::ScalarField>>(n: usize, settings: &[Setting]) {
    // Infinity, repeats and negatives fall on different terms in the two groups.
    let (first, second) = (Input::<P>::awkward(n), Input::<Q>::awkward(n + 1));
    let expected = Ok((first.sum(), second.sum_with(&first.scalars)));
    for setting in settings {
        let sums = setting.options().msm_pair(&first.points, &second.points[..n], &first.scalars);
        assert_eq!(sums, expected, "n = {n}, {setting:?}");
    }
}

#[test]
fn smoke_pair() {
    check_pair::<Bn254, ark_bn254::g2::Config>(20, &Setting::planned());
}

#[test]
fn pairs() {
    for (n, settings) in [0, 1, 19].map(|n| (n, Setting::all())).into_iter().chain([(300, Setting::planned())]) {
        check_pair::<Bn254, ark_bn254::g2::Config>(n, &settings);
        check_pair::<ark_bls12_381::g2::Config, ark_bls12_381::g1::Config>(n, &settings);
        check_pair::<ark_bls12_377::g1::Config, ark_bls12_377::g2::Config>(n, &settings);
        check_pair::<ark_bw6_761::g1::Config, ark_bw6_761::g2::Config>(n, &settings);
        check_pair::<ark_secp256r1::Config, ark_secp256r1::Config>(n, &settings);
    }
}

/// BN254 G1 with `x` times 4 and `y` times 8, which is in no table.
struct Rescaled;

impl CurveConfig for Rescaled {
    type BaseField = Fq;
    type ScalarField = Fr;
    const COFACTOR: &[u64] = Bn254::COFACTOR;
    const COFACTOR_INV: Fr = Bn254::COFACTOR_INV;
}

impl SWCurveConfig for Rescaled {
    const COEFF_A: Fq = Bn254::COEFF_A;
    const COEFF_B: Fq = MontFp!("192");
    const GENERATOR: Affine<Self> = Affine::new_unchecked(MontFp!("4"), MontFp!("16"));
    type ZeroFlag = ();
}

#[test]
fn pairs_with_a_curve_of_the_callers_own() {
    check_pair::<Bn254, Rescaled>(19, &Setting::planned());
    check_pair::<Rescaled, Bn254>(19, &Setting::planned());
}

#[test]
fn a_prover_generic_over_the_pairing() {
    fn prove<E: Pairing<G1Affine: msm::Point, G2Affine: msm::Point>>() {
        let (scalars, five) = ([2u64, 3].map(E::ScalarField::from), E::ScalarField::from(5u64));
        let (g1, g2) = ([E::G1Affine::generator(); 2], [E::G2Affine::generator(); 2]);
        let expected = (E::G1::generator() * five, E::G2::generator() * five);
        assert_eq!(msm::msm(&g1, &scalars), Ok(expected.0));
        assert_eq!(msm::msm_integers(&g2, &[2u8, 3]), Ok(expected.1));
        assert_eq!(Options::new().msm_pair(&g1, &g2, &scalars), Ok(expected));
    }
    prove::<ark_bn254::Bn254>();
    prove::<ark_bls12_381::Bls12_381>();
}

#[test]
fn unequal_lengths_are_an_error_with_both_counts() {
    let Input { points, scalars, .. } = Input::<Bn254>::random(4);
    let error = Error::LengthMismatch { points: 3, scalars: 4 };
    assert_eq!(error.to_string(), "there are 3 points but 4 scalars");
    assert_eq!(msm::msm(&points[..3], &scalars), Err(error));
    assert_eq!(msm::msm(&points, &[]), Err(Error::LengthMismatch { points: 4, scalars: 0 }));
    let jobs = [(&points[..], &scalars[..]), (&points[..3], &scalars[..])];
    assert_eq!(Options::new().msm_each(jobs), Err(error));
    assert_eq!(Options::new().msm_pair(&points, &points[..3], &scalars), Err(error));
    assert_eq!(Options::new().msm_pair(&points[..3], &points, &scalars), Err(error));
}

#[test]
fn a_width_out_of_range_is_an_error() {
    let input = Input::<Bn254>::random(4);
    for (method, least, most) in [(None, 1, 20), (Some(Method::Straus), 1, 8), (Some(Method::LuoGong), 5, 20)] {
        for width in [least - 1, most + 1, u8::MAX] {
            let options = || Setting(msm::backend(), method).options().window(width);
            let error = Some(Error::WindowWidth { width, least, most });
            assert_eq!(options().msm(&input.points, &input.scalars).err(), error);
            assert_eq!(options().stream::<ark_bn254::G1Affine>().err(), error);
        }
    }
}

/// Checks that `call` reports its way to `total` on this thread, and stops at whichever report says so.
fn check_progress(total: usize, call: impl Fn(Options<'_>) -> Result<(), Error>) {
    let caller = std::thread::current().id();
    let run = |stop_at: usize| {
        let mut reports = Vec::new();
        let mut callback = |progress: Progress| {
            assert_eq!((progress.total, std::thread::current().id()), (total, caller));
            reports.push(progress.done);
            if reports.len() == stop_at { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        // The limit makes the chunks small.
        (call(Options::new().memory_limit(2 << 20).progress(&mut callback)), reports)
    };
    let (outcome, reports) = run(0);
    assert_eq!((outcome, reports.last()), (Ok(()), Some(&total)));
    assert!(reports.len() > 2 && reports.is_sorted(), "{reports:?}");
    for stop_at in [1, 2, reports.len()] {
        assert_eq!(run(stop_at), (Err(Error::Cancelled), reports[..stop_at].to_vec()));
    }
}

#[test]
fn progress_and_cancellation() {
    const N: usize = 40_000;
    let points = Input::<Bn254>::random(N).points;
    let scalars: Vec<_> = (0..N as u16).collect();
    check_progress(N, |options| options.msm(&points, &scalars).map(drop));
    check_progress(N, |options| options.msm(&points, &vec![7u16; N]).map(drop));
    check_progress(N, |options| options.msm_pair(&points, &points, &scalars).map(drop));
    for size in [100, 30_000] {
        let jobs = points.chunks(size).zip(scalars.chunks(size));
        check_progress(N, |options| options.threads(2).msm_each(jobs.clone()).map(drop));
    }
}
