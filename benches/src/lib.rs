//! Seeded inputs with known sums, for the race and the benchmarks.

pub mod contestants;
pub mod parse;

use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ec::{AdditiveGroup, CurveGroup};
use ark_ff::{Field, PrimeField, UniformRand};
use ark_std::rand::rngs::StdRng;
use ark_std::rand::{Rng, SeedableRng};
use rayon::prelude::*;

/// The points that follow from one random start, and share one inversion.
const CHAIN: usize = 4096;

/// A kind of input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Shape {
    /// Random scalars and distinct points
    Random,
    /// One random scalar for every point
    EqualScalars,
    /// Random scalars, and one point throughout
    EqualPoints,
    /// 50% zeros, 40% ones and 10% random scalars
    Witness,
    /// Random scalars below 2^64
    #[value(name = "64-bit", alias = "u64")]
    Words,
    /// Zeros and ones
    Bits,
    /// Negatives of random scalars below 2^32
    ShortNegative,
}

impl Shape {
    fn scalars<F: PrimeField>(self, n: usize, rng: &mut StdRng) -> Vec<F> {
        let common = F::rand(rng);
        let scalar = |_| match self {
            Self::Random | Self::EqualPoints => F::rand(rng),
            Self::EqualScalars => common,
            Self::Witness => match rng.gen_range(0..10) {
                0..5 => F::ZERO,
                5..9 => F::ONE,
                _ => F::rand(rng),
            },
            Self::Words => u64::rand(rng).into(),
            Self::Bits => bool::rand(rng).into(),
            Self::ShortNegative => -F::from(u32::rand(rng)),
        };
        (0..n).map(scalar).collect()
    }
}

/// Points, some scalar vectors, and the right answer for each vector.
pub struct Input<P: SWCurveConfig> {
    /// Points of the prime-order subgroup.
    pub points: Vec<Affine<P>>,
    /// Scalar vectors as long as `points`. A small input has many: go round them when timing it,
    /// or the branch predictor learns the scalars.
    pub vectors: Vec<Vec<P::ScalarField>>,
    /// The sum for each vector. It comes from the points' discrete logarithms, not from an MSM.
    pub sums: Vec<Affine<P>>,
}

impl<P: SWCurveConfig> Input<P> {
    /// The input of `n` points that `shape` and `seed` determine.
    pub fn new(n: usize, shape: Shape, seed: u64) -> Self {
        Self::with_vectors(n, shape, seed, ((1 << 14) / n.max(1)).clamp(1, 256))
    }

    /// The same with `count` scalar vectors.
    pub fn with_vectors(n: usize, shape: Shape, seed: u64, count: usize) -> Self {
        let rng = &mut StdRng::seed_from_u64(seed);
        let (points, logarithms) = if shape == Shape::EqualPoints {
            let (point, logarithm) = distinct_points::<P>(1, rng);
            (point.repeat(n), logarithm.repeat(n))
        } else {
            distinct_points(n, rng)
        };
        let vectors: Vec<Vec<P::ScalarField>> = (0..count).map(|_| shape.scalars(n, rng)).collect();
        let sum = |scalars: &Vec<P::ScalarField>| {
            let logarithm: P::ScalarField = scalars.iter().zip(&logarithms).map(|(scalar, log)| *scalar * log).sum();
            (P::GENERATOR * logarithm).into_affine()
        };
        let sums = vectors.par_iter().map(sum).collect();
        Self { points, vectors, sums }
    }
}

/// Points and their logarithms, by the step `P → 2P + G`. With a plain `P → P + G`, sums of
/// different points would often be equal, and send an MSM down its doubling path.
fn distinct_points<P: SWCurveConfig>(n: usize, rng: &mut StdRng) -> (Vec<Affine<P>>, Vec<P::ScalarField>) {
    let mut points = vec![Affine::identity(); n];
    let mut logarithms = vec![P::ScalarField::ZERO; n];
    let starts: Vec<_> = (0..n.div_ceil(CHAIN)).map(|_| P::ScalarField::rand(rng)).collect();
    let chains = points.par_chunks_mut(CHAIN).zip(logarithms.par_chunks_mut(CHAIN)).zip(starts);
    chains.for_each(|((points, logarithms), mut logarithm)| {
        let mut point = P::GENERATOR * logarithm;
        let mut chain = Vec::with_capacity(points.len());
        for slot in logarithms {
            chain.push(point);
            *slot = logarithm;
            point = point.double() + P::GENERATOR;
            logarithm = logarithm.double() + P::ScalarField::ONE;
        }
        points.copy_from_slice(&Projective::normalize_batch(&chain));
    });
    (points, logarithms)
}

#[cfg(test)]
mod tests {
    use ark_bn254::{G1Projective, g1::Config};
    use ark_ec::VariableBaseMSM;
    use clap::ValueEnum;

    use super::*;

    #[test]
    fn the_known_sums_are_arkworks_sums() {
        for &shape in Shape::value_variants() {
            let input = Input::<Config>::new(CHAIN + 3, shape, 1);
            let sum = G1Projective::msm(&input.points, input.vectors.last().unwrap()).unwrap();
            assert_eq!(sum, *input.sums.last().unwrap(), "{shape:?}");
        }
    }

    #[test]
    fn the_seed_determines_the_input() {
        let sums = |seed| Input::<Config>::new(CHAIN, Shape::Random, seed).sums;
        assert_eq!(sums(1), sums(1));
        assert_ne!(sums(1), sums(2));
    }
}
