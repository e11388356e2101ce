//! Strategies and lists of inputs that favour extreme values.

use ecgfp5::{Fp, Fp5, Point, Scalar};
use num_bigint::BigUint;
use proptest::prelude::*;
use proptest::sample::select;
use rand_chacha::ChaCha8Rng;
use rand_core::SeedableRng;

use crate::model::N;

pub(crate) fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// A word that is random, or has long runs of equal bits, or has those in its Montgomery form.
fn fp() -> BoxedStrategy<Fp> {
    let shift = prop_oneof![7 => select(&[0, 1, 31, 32, 33, 63, 64][..]), 1 => 0..64u32];
    let runs = prop::array::uniform3(shift)
        .prop_map(|shifts| Fp::new(shifts.iter().fold(0, |word, &shift| word ^ u64::MAX.unbounded_shl(shift))));
    prop_oneof![runs.clone(), runs.prop_map(|runs| runs * -Fp::new(1 << 32)), any::<u64>().prop_map(Fp::new)].boxed()
}

pub(crate) fn fp5() -> BoxedStrategy<Fp5> {
    prop_oneof![
        1 => Just(Fp5::ZERO),
        1 => fp().prop_map(Fp5::from),
        1 => fp().prop_map(|word| Fp5::new([word; 5])),
        13 => prop::array::uniform(fp()).prop_map(Fp5::new),
    ]
    .boxed()
}

/// An integer below n. A failure could not print a `Scalar`, which hides its value.
pub(crate) fn below_n() -> BoxedStrategy<BigUint> {
    any::<[u32; 10]>().prop_map(|digits| BigUint::from_slice(&digits) % &*N).boxed()
}

/// A point other than the neutral.
pub(crate) fn point() -> BoxedStrategy<Point> {
    below_n().prop_map(|logarithm| Point::mul_generator(&scalar(&logarithm.max(1u8.into())))).boxed()
}

pub(crate) fn integer(scalar: &Scalar) -> BigUint {
    BigUint::from_bytes_le(&scalar.encode())
}

pub(crate) fn scalar(integer: &BigUint) -> Scalar {
    Scalar::decode_reduce(&integer.to_bytes_le())
}

/// Small values, powers of two, and values whose windows are all extreme, with their opposites. Then `others`.
pub(crate) fn scalars(others: &[BigUint]) -> Vec<Scalar> {
    let repeated = |width: usize, digit: u32| (0..318 / width).map(|i| BigUint::from(digit) << (width * i)).sum();
    let powers = [64u32, 159, 160, 161, 255, 314, 315, 318].map(|bits| BigUint::from(1u8) << bits);
    let mut integers: Vec<BigUint> = [0u8, 1, 2, 7, 8, 9, 15, 16, 17, 32].map(BigUint::from).into();
    integers.extend(powers.iter().flat_map(|power| [power.clone(), power - 1u8]));
    integers
        .extend([(4, 7), (4, 8), (4, 9), (5, 15), (5, 16), (5, 17), (8, 127), (8, 129)].map(|(w, d)| repeated(w, d)));
    integers.extend([&*N / 2u8, &*N / 3u8, N.sqrt()]);
    let edges = integers.iter().map(scalar).flat_map(|edge| [edge, -edge]);
    edges.chain(others.iter().map(scalar)).collect()
}

/// The random part of [`scalars`].
pub(crate) fn others() -> BoxedStrategy<Vec<BigUint>> {
    prop::collection::vec(below_n(), 8).boxed()
}
