//! Seeded inputs that favour extreme values.

use ecgfp5::{Fp, Fp5, Point, Scalar};
use num_bigint::BigUint;
use rand_chacha::ChaCha8Rng;
use rand_core::{Rng, SeedableRng};

use crate::model::N;

pub(crate) fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// A word that is random, or has long runs of equal bits, or has those in its Montgomery form.
pub(crate) fn fp(rng: &mut ChaCha8Rng) -> Fp {
    let mut run =
        || u64::MAX.unbounded_shl([0, 1, 31, 32, 33, 63, 64, rng.next_u32() % 64][rng.next_u32() as usize % 8]);
    let runs = Fp::new(run() ^ run() ^ run());
    match rng.next_u32() % 3 {
        0 => runs,
        1 => runs * -Fp::new(1 << 32),
        _ => Fp::new(rng.next_u64()),
    }
}

pub(crate) fn fp5(rng: &mut ChaCha8Rng) -> Fp5 {
    match rng.next_u32() % 16 {
        0 => Fp5::ZERO,
        1 => fp(rng).into(),
        2 => Fp5::new([fp(rng); 5]),
        _ => Fp5::new(std::array::from_fn(|_| fp(rng))),
    }
}

pub(crate) fn point(rng: &mut ChaCha8Rng) -> Point {
    Point::mul_generator(&Scalar::random(rng))
}

pub(crate) fn integer(scalar: &Scalar) -> BigUint {
    BigUint::from_bytes_le(&scalar.encode())
}

pub(crate) fn scalar(integer: &BigUint) -> Scalar {
    Scalar::decode_reduce(&integer.to_bytes_le())
}

/// Small values, powers of two, and values whose windows are all extreme, with their opposites. Then random ones.
pub(crate) fn scalars(seed: u64) -> Vec<Scalar> {
    let repeated = |width: usize, digit: u32| (0..318 / width).map(|i| BigUint::from(digit) << (width * i)).sum();
    let powers = [64u32, 159, 160, 161, 255, 314, 315, 318].map(|bits| BigUint::from(1u8) << bits);
    let mut integers: Vec<BigUint> = [0u8, 1, 2, 7, 8, 9, 15, 16, 17, 32].map(BigUint::from).into();
    integers.extend(powers.iter().flat_map(|power| [power.clone(), power - 1u8]));
    integers
        .extend([(4, 7), (4, 8), (4, 9), (5, 15), (5, 16), (5, 17), (8, 127), (8, 129)].map(|(w, d)| repeated(w, d)));
    integers.extend([&*N / 2u8, &*N / 3u8, N.sqrt()]);
    let mut rng = rng(seed);
    let edges = integers.iter().map(scalar).flat_map(|edge| [edge, -edge]);
    edges.chain((0..8).map(|_| Scalar::random(&mut rng))).collect()
}
