//! The short form of the field, kernel and MSM tests, for targets that are cross-compiled and emulated.
//! It is one program with few fields, because compiling their kernels takes most of the time.
// x86-64 runs the long forms.
#![cfg(any(clippy, not(target_arch = "x86_64")))]

#[path = "../../field/tests/lanes/suite.rs"]
mod field;
#[path = "../../curves/tests/kernel.rs"]
mod kernel;
#[path = "../../msm/tests/all/support.rs"]
#[allow(dead_code, reason = "the long form uses the rest")]
mod support;

use ark_ec::short_weierstrass::Affine;
use msm::encoding::{PointFormat, Points};
use msm::{Backend, Error, Method, Options};
use support::{Bn254, Input, Setting};

type Bls377 = ark_bls12_377::g1::Config;

/// A suite passes on whatever back ends there are, so this names them.
#[test]
fn the_expected_back_end_is_chosen() {
    let expected = match std::env::var("MSM_TEST_DEFAULT") {
        Ok(name) => name.parse().unwrap(),
        Err(_) if cfg!(target_arch = "wasm32") => Backend::Float,
        Err(_) if cfg!(target_arch = "aarch64") => msm::backend().max(Backend::Asm),
        Err(_) => Backend::Portable,
    };
    assert_eq!(msm::backend(), expected);
}

#[test]
fn every_method() {
    let input = Input::<Bls377>::awkward(70);
    for n in [0, 1, 2, 5] {
        input.check_with(&input.scalars[..n], &Setting::planned(), "few terms");
    }
    input.check(&Setting::of::<Bls377>(), "awkward terms");
}

/// These are enough terms to ask for threads, which WebAssembly cannot start.
#[test]
fn the_plain_call() {
    let input = Input::<Bn254>::awkward(3000);
    assert_eq!(msm::msm(&input.points, &input.scalars), Ok(input.sum()));
    assert_eq!(msm::msm(&input.points, &[input.scalars[0]; 3000]), Ok(input.sum_with(&[input.scalars[0]; 3000])));
}

#[test]
fn prepared_points() {
    let input = Input::<Bls377>::awkward(37);
    for method in [Method::Buckets, Method::Edwards, Method::Lfg] {
        let prepared = Options::new().method(method).prepare(&input.points, Some(37 << 16)).unwrap();
        assert_eq!(prepared.msm(&input.scalars), Ok(input.sum()), "{prepared:?}");
    }
}

#[test]
fn checked_bytes() {
    let (points, format) = (Input::<Bls377>::awkward(20).points, PointFormat::ArkworksCompressed);
    assert_eq!(Points::new(&format.encode(&points).unwrap(), format).decode().as_ref(), Ok(&points));
    let outside = Affine::<Bls377>::new_unchecked(0.into(), 1.into());
    assert!(Points::new(&format.encode(&[outside]).unwrap(), format).decode::<Affine<Bls377>>().is_err());
}

/// The sizes of these plans and tables do not fit a 32-bit `usize`.
#[test]
fn sizes_past_the_address_space_are_refused() {
    let points = vec![Input::<Bls377>::random(1).points[0]; 1 << 18];
    for (method, width) in [(Method::Straus, 8), (Method::Lfg, 5)] {
        let outcome = Options::new().method(method).window(width).prepare(&points, Some(1 << 30));
        assert!(matches!(outcome, Err(Error::Budget { .. } | Error::TableTooLarge { .. })), "{outcome:?}");
    }
    let input = Input::<Bls377>::random(9);
    for method in [Method::Buckets, Method::Xyzz, Method::LuoGong] {
        let sum = Options::new().method(method).window(20).memory_limit(1 << 20).msm(&input.points, &input.scalars);
        assert!(matches!(sum, Err(Error::MemoryLimit { .. })), "{sum:?}");
    }
}
