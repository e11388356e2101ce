//! One MSM behind two functions, for a WebAssembly host or for `main`.

use std::cell::RefCell;

use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ec::{AdditiveGroup, CurveGroup};
use ark_ff::{Field, UniformRand};
use ark_std::rand::{SeedableRng, rngs::StdRng};

#[cfg(not(feature = "ours"))]
use ark_ec::short_weierstrass::SWCurveConfig as Curve;
#[cfg(feature = "ours")]
use msm::Curve;

/// Computes the sum, and tells whether it is right.
type Task = Box<dyn Fn() -> bool>;

thread_local!(static TASK: RefCell<Option<Task>> = const { RefCell::new(None) });

/// Makes `count` random terms on the G1 whose base field has `bits` bits: BLS12-377 or BN254.
#[unsafe(no_mangle)]
pub extern "C" fn set_up(bits: u32, count: usize) {
    TASK.set(match bits {
        377 => Some(task::<ark_bls12_377::g1::Config>(count)),
        254 => Some(task::<ark_bn254::g1::Config>(count)),
        _ => None,
    });
}

/// Sums the terms, and tells whether that gave the right point.
#[unsafe(no_mangle)]
pub extern "C" fn sum() -> bool {
    TASK.with_borrow(|task| task.as_ref().is_some_and(|task| task()))
}

/// The points follow by the step `P → 2P + G`, so the right sum comes from their logarithms.
fn task<P: Curve>(count: usize) -> Task {
    let (rng, generator) = (&mut StdRng::seed_from_u64(1), <P as SWCurveConfig>::GENERATOR);
    let (mut logarithm, mut total) = (P::ScalarField::rand(rng), P::ScalarField::ZERO);
    let (mut point, mut points, mut scalars) = (generator * logarithm, Vec::new(), Vec::new());
    for scalar in (0..count).map(|_| P::ScalarField::rand(rng)) {
        total += scalar * logarithm;
        points.push(point);
        scalars.push(scalar);
        (point, logarithm) = (point.double() + generator, logarithm.double() + P::ScalarField::ONE);
    }
    checked_sum(Projective::normalize_batch(&points), scalars, generator * total)
}

#[cfg(feature = "ours")]
fn checked_sum<P: Curve>(points: Vec<Affine<P>>, scalars: Vec<P::ScalarField>, expected: Projective<P>) -> Task {
    Box::new(move || msm::msm(&points, &scalars) == Ok(expected))
}

#[cfg(not(feature = "ours"))]
fn checked_sum<P: Curve>(points: Vec<Affine<P>>, scalars: Vec<P::ScalarField>, expected: Projective<P>) -> Task {
    let integers: Vec<_> = scalars.into_iter().map(ark_ff::PrimeField::into_bigint).collect();
    Box::new(move || <Projective<P> as ark_ec::VariableBaseMSM>::msm_bigint(&points, &integers) == expected)
}
