//! One suite, run on every group.

use ark_ec::AdditiveGroup;
use ark_ec::short_weierstrass::Affine;
use ark_ff::{BigInteger, Field, PrimeField, UniformRand};
use ark_std::rand::Rng;
use msm::{Curve, Error, Method, Options, Scalar, Scratch};

use crate::prepared::check_table;
use crate::support::{Input, Setting, backends, has_edwards_form, naive, reduced, rng, runs_of_bits};

fn smoke<P: Curve>() {
    let input = Input::<P>::awkward(70);
    input.check_with(&input.scalars[..1], &Setting::planned(), "one term");
    let forced: Vec<_> = Setting::of::<P>().into_iter().filter(|setting| setting.1.is_some()).collect();
    input.check(&forced, "awkward terms");
}

/// Sizes around the lanes, the blocks and the change of method.
fn sizes<P: Curve>() {
    let input = Input::<P>::awkward(1100);
    assert_eq!(input.sum_with(&input.scalars[..33]), naive(&input.points, &input.scalars[..33]));
    for n in [0, 1, 2, 3, 5, 7, 8, 9, 12, 13, 16, 17, 33] {
        input.check_with(&input.scalars[..n], &Setting::of::<P>(), "awkward terms");
    }
    for n in [100, 257, 1100] {
        input.check_with(&input.scalars[..n], &Setting::planned(), "awkward terms");
    }
}

fn every_window_width<P: Curve>() {
    let (mut input, mut scratch) = (Input::<P>::awkward(20), Scratch::new());
    let half = reduced(P::ScalarField::MODULUS_MINUS_ONE_DIV_TWO);
    for (method, widths) in [(Method::Buckets, 1..=20), (Method::Straus, 1..=8), (Method::LuoGong, 5..=16)] {
        for width in widths {
            // A digit of exactly 2^(width − 1), alone and in every window of a short and a long scalar.
            let top = P::ScalarField::from(1u32 << (width - 1));
            let repeat = |bits: u32| (0..bits / u32::from(width)).fold(top, |sum, _| sum * top.double() + top);
            let long = repeat(P::ScalarField::MODULUS_BIT_SIZE - 22);
            let edges = [top, -top, repeat(100), long, half, -half, -P::ScalarField::ONE];
            input.scalars[..edges.len()].copy_from_slice(&edges);
            let expected = Ok(input.sum());
            // The widest windows take long to scan, so the back ends take turns at them.
            let backends = backends();
            let turn = &backends[usize::from(width) % backends.len()..][..1];
            for &backend in if width > 14 || method == Method::LuoGong { turn } else { &backends } {
                let options = Setting(backend, Some(method)).options().window(width).threads(1);
                let options = options.memory_limit(usize::MAX).scratch(&mut scratch);
                let sum = options.msm(&input.points, &input.scalars);
                assert_eq!(sum, expected, "{method:?} of width {width} on {backend}");
            }
        }
    }
}

fn shapes_of_scalars<P: Curve>() {
    let (input, rng) = (Input::<P>::random(300), &mut rng(1));
    let (one, bits) = (P::ScalarField::ONE, u64::from(P::ScalarField::MODULUS_BIT_SIZE));
    let power = |exponent| one.double().pow([exponent]);
    let mut scalar = |shape, index: usize| match shape {
        "zeros" => P::ScalarField::ZERO,
        "r − 1" => -one,
        "r − 2^64" => -power(64),
        "0, 1 and −1" => rng.gen_range(-1..=1).into(),
        "bits" => bool::rand(rng).into(),
        "equal" => input.scalars[0],
        "equal but one" => input.scalars[usize::from(index == 2)],
        "short" => u64::rand(rng).into(),
        "short negative" => -P::ScalarField::from(u32::rand(rng)),
        "one long among bits" if index == 2 => input.scalars[0],
        "one long among bits" => bool::rand(rng).into(),
        "any length" => power(rng.gen_range(0..bits)) - one,
        "top bits only" => power(bits - rng.gen_range(1..5)),
        "runs of bits" => runs_of_bits(rng),
        _ => unreachable!(),
    };
    let shapes = "zeros;r − 1;r − 2^64;0, 1 and −1;bits;equal;equal but one;short;short negative;\
                  one long among bits;any length;top bits only;runs of bits";
    for shape in shapes.split(';') {
        let scalars: Vec<_> = (0..300).map(|index| scalar(shape, index)).collect();
        input.check_with(&scalars[..5], &Setting::of::<P>(), shape);
        input.check_with(&scalars, &Setting::planned()[backends().len() - 1..], shape);
    }
}

/// Every addition is a doubling, a cancellation or one with infinity.
fn shapes_of_points<P: Curve>() {
    for signs in [&[1][..], &[1, -1], &[1, 1, -1, -1], &[1, -1, 0], &[0]] {
        let mut input = Input::<P>::random(36);
        (0..36).rev().for_each(|index| input.copy_point(0, index, signs[index % signs.len()]));
        let case = format!("one point times {signs:?}");
        input.check(&Setting::of::<P>(), &case);
        input.check_with(&[input.scalars[0]; 36], &Setting::of::<P>(), &case);
    }
}

/// The results of the windows double and cancel one another as they are combined.
fn partial_sums_that_meet<P: Curve>() {
    let point = Input::<P>::random(1).points[0];
    let [shift, one] = [1 << 24, 1].map(P::ScalarField::from);
    for sign in [one, -one] {
        let points = [point, (point * shift).into(), P::GENERATOR];
        let scalars = [shift * shift, sign * shift, one];
        let expected = point * (shift * shift * (one + sign)) + P::GENERATOR;
        for setting in Setting::of::<P>() {
            assert_eq!(setting.options().window(6).msm(&points, &scalars), Ok(expected));
        }
    }
}

fn big_integers_are_reduced<P: Curve<ScalarField: PrimeField<BigInt: Scalar<P::ScalarField>>>>() {
    let (r, one) = (P::ScalarField::MODULUS, 1u64.into());
    let [mut below, mut above, mut all_ones] = [r, r, 0u64.into()];
    below.sub_with_borrow(&one);
    above.add_with_carry(&one);
    all_ones.sub_with_borrow(&one);
    let (integers, input) = ([all_ones, r, above, below, one], Input::<P>::random(5));
    let expected = input.sum_with(&integers.map(reduced));
    for setting in Setting::of::<P>() {
        assert_eq!(setting.options().msm(&input.points, &integers), Ok(expected), "{setting:?}");
    }
}

/// Points off the curve have no meaningful sum, nor have those that are wrongly vouched for, but they leave the next call's intact.
fn invalid_points_never_panic<P: Curve>() {
    let (input, rng, mut scratch) = (Input::<P>::random(40), &mut rng(2), Scratch::new());
    let [zero, one, x] = [P::BaseField::ZERO, P::BaseField::ONE, P::BaseField::rand(rng)];
    // (0, 2) has order 3 on BLS12-381, and (−1, 0) order 2 on BLS12-377.
    let off_curve = [(zero, one.double()), (-one, zero), (x, zero), (x, one), (x, x), (zero, one)];
    let mut invalid = off_curve.map(|(x, y)| Affine::<P>::new_unchecked(x, y)).to_vec();
    let on_curve = (0..99).filter_map(|_| Affine::<P>::get_point_from_x_unchecked(P::BaseField::rand(rng), true));
    invalid.extend(on_curve.take(1));
    let points: Vec<_> = invalid.into_iter().cycle().take(40).collect();
    for setting in Setting::of::<P>() {
        for scalars in [&input.scalars, &vec![input.scalars[0]; 40]] {
            assert!(setting.options().assume_subgroup().scratch(&mut scratch).msm(&points, scalars).is_ok());
            assert_eq!(setting.options().msm(&points, scalars).is_ok(), setting.1 != Some(Method::Edwards));
        }
    }
    assert!(msm::Prepared::new(&points).and_then(|prepared| prepared.msm(&input.scalars)).is_ok());
    let sum = Options::new().scratch(&mut scratch).msm(&input.points, &input.scalars);
    assert_eq!(sum, Ok(input.sum()));
}

fn prepared<P: Curve>() {
    let input = Input::<P>::awkward(37);
    for setting in Setting::of::<P>().into_iter().chain([Setting(msm::backend(), Some(Method::Lfg))]) {
        // Tables differ by back end only in their kernel.
        if setting.0 == msm::backend() || matches!(setting.1, None | Some(Method::Edwards)) {
            check_table(&input, &setting.options().prepare(&input.points, Some(37 << 16)).unwrap());
        }
    }
    let sum = Options::new().method(Method::Edwards).msm(&input.points, &input.scalars);
    assert_eq!(sum, if has_edwards_form::<P>() { Ok(input.sum()) } else { Err(Error::NoEdwardsForm) });
}

fn small_stack<P: Curve>() {
    let (input, settings) = (Input::<P>::awkward(30), Setting::of::<P>());
    let expected = Ok(input.sum());
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(128 << 10).spawn_scoped(scope, || {
            for setting in settings {
                assert_eq!(setting.options().threads(1).msm(&input.points, &input.scalars), expected);
            }
        });
        thread.unwrap().join().unwrap();
    });
}

macro_rules! groups {
    ($($name:ident: $curve:ty,)+) => {
        pub(crate) const SOAKS: &[fn(crate::soak::Case)] = &[$(crate::soak::check_case::<$curve>),+];
        $(mod $name {
            groups!(@ $curve: smoke sizes every_window_width shapes_of_scalars shapes_of_points
                partial_sums_that_meet big_integers_are_reduced invalid_points_never_panic prepared small_stack);
        })+
    };
    (@ $curve:ty: $($test:ident)+) => {$(
        #[test]
        fn $test() {
            super::$test::<$curve>();
        }
    )+};
}

groups! {
    bls12_377_g1: ark_bls12_377::g1::Config,
    bls12_377_g2: ark_bls12_377::g2::Config,
    bls12_381_g1: ark_bls12_381::g1::Config,
    bls12_381_g2: ark_bls12_381::g2::Config,
    bn254_g1: ark_bn254::g1::Config,
    bn254_g2: ark_bn254::g2::Config,
    bw6_761_g1: ark_bw6_761::g1::Config,
    bw6_761_g2: ark_bw6_761::g2::Config,
    grumpkin: ark_grumpkin::GrumpkinConfig,
    p256: ark_secp256r1::Config,
    pallas: ark_pallas::PallasConfig,
    secp256k1: ark_secp256k1::Config,
    vesta: ark_vesta::VestaConfig,
}

#[test]
fn many_copies_of_a_point_where_a_is_not_zero() {
    let mut input = Input::<ark_secp256r1::Config>::random(8192);
    // One other point keeps the planner from adding the scalars first.
    (0..8191).for_each(|index| input.copy_point(0, index, 1));
    input.check(&Setting::planned(), "random scalars");
    input.check_with(&vec![input.scalars[0]; 8192], &Setting::planned(), "equal scalars");
}

#[test]
fn several_chunks_of_points() {
    Input::<ark_bn254::g1::Config>::awkward(40_001).check(&Setting::planned(), "awkward terms");
}

/// The queues overflow, and hand over to the trees.
#[test]
fn crowded_buckets_under_every_scheduler() {
    let input = Input::<ark_bn254::g1::Config>::awkward(9000);
    let settings =
        [Method::Delayed, Method::Greedy, Method::LuoGong, Method::Xyzz].map(|how| Setting(msm::backend(), Some(how)));
    for distinct in [1, 3, 300, 9000] {
        let scalars: Vec<_> = input.scalars[9000 - distinct..].iter().copied().cycle().take(9000).collect();
        input.check_with(&scalars, &settings, &format!("{distinct} scalars"));
    }
}
