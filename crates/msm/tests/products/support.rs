//! Seeded inputs, and the oracle.

use ark_ec::{AdditiveGroup, AffineRepr, CurveGroup};
use ark_ff::{BitIteratorBE, PrimeField, UniformRand};
use ark_std::rand::{Rng, SeedableRng, rngs::StdRng};
use msm::Options;

pub(crate) fn rng(seed: u64) -> StdRng {
    StdRng::seed_from_u64(seed)
}

pub(crate) fn each_backend() -> impl Iterator<Item = Options<'static>> {
    msm_testkit::backends().into_iter().map(|backend| Options::new().backend(backend))
}

/// Double and add, since arkworks' own product may use GLV.
pub(crate) fn times_integer<A: AffineRepr>(point: &A, integer: impl AsRef<[u64]>) -> A::Group {
    let step = |sum: A::Group, bit| if bit { sum.double() + point } else { sum.double() };
    BitIteratorBE::without_leading_zeros(integer).fold(A::Group::ZERO, step)
}

pub(crate) fn times<A: AffineRepr>(point: &A, scalar: &A::ScalarField) -> A::Group {
    times_integer(point, scalar.into_bigint())
}

/// Distinct points of the subgroup, with their logarithms.
pub(crate) fn multiples<A: AffineRepr>(count: usize, rng: &mut StdRng) -> (Vec<A>, Vec<A::ScalarField>) {
    let (first, step) = (A::ScalarField::rand(rng), A::ScalarField::rand(rng));
    let stride = times(&A::generator(), &step).into_affine();
    let points = std::iter::successors(Some(times(&A::generator(), &first)), |last| Some(*last + stride));
    let logarithms = std::iter::successors(Some(first), |last| Some(*last + step));
    (A::Group::normalize_batch(&points.take(count).collect::<Vec<_>>()), logarithms.take(count).collect())
}

/// Any point of the curve.
pub(crate) fn anywhere<A: AffineRepr>(rng: &mut StdRng) -> A {
    std::iter::repeat_with(|| A::from_random_bytes(&(0..256).map(|_| rng.r#gen()).collect::<Vec<u8>>()))
        .flatten()
        .find(|point| !point.is_zero())
        .unwrap()
}

/// Points of the subgroup, mixed with infinity, repeats, negatives and any of `others`.
pub(crate) fn awkward_points<A: AffineRepr>(count: usize, others: &[A], rng: &mut StdRng) -> Vec<A> {
    let mut points = multiples::<A>(count, rng).0;
    for index in 0..count {
        let earlier = points[rng.gen_range(0..=index)];
        points[index] = match rng.gen_range(0..12) {
            0 => A::zero(),
            1 => earlier,
            2 => -earlier,
            3..6 if !others.is_empty() => others[rng.gen_range(0..others.len())],
            _ => points[index],
        };
    }
    points
}

/// Random scalars, mixed with short ones, runs of equal bits and the negatives of both.
pub(crate) fn awkward_scalars<F: PrimeField>(count: usize, rng: &mut StdRng) -> Vec<F> {
    let power = |rng: &mut StdRng| F::from(2u8).pow([rng.gen_range(0..F::MODULUS_BIT_SIZE.into())]);
    let scalar = |_| {
        let magnitude = match rng.gen_range(0..8) {
            0 => F::from(rng.gen_range(0..4u8)),
            1 => F::from(rng.r#gen::<u128>() >> rng.gen_range(0..128)),
            2 => power(rng) - power(rng) + power(rng) - F::ONE,
            _ => F::rand(rng),
        };
        if rng.r#gen() { magnitude } else { -magnitude }
    };
    (0..count).map(scalar).collect()
}
