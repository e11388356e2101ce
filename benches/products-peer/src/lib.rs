//! What the benchmark `products` shares with its peers.
//!
//! A peer takes the arguments `TASK SIZE`, and works on one thread. It prints an empty line when it has its input. Then
//! it answers each line that it reads with a [`lap`].

use std::time::Instant;

use anyhow::Result;
use ark_ec::{AdditiveGroup, AffineRepr, CurveGroup};
use ark_ff::{Field, Zero};

/// What is timed. The results are affine points.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Task {
    /// The check of BLS12-381 G1 points
    #[value(name = "check-bls12-381")]
    CheckBls12_381,
    /// The check of BLS12-377 G1 points
    #[value(name = "check-bls12-377")]
    CheckBls12_377,
    /// The check of BN254 G2 points
    CheckBn254G2,
    /// The generator of BN254 G1 times each scalar
    BatchMul,
    /// BLS12-381 G1 points, each times its scalar
    MulEach,
    /// The first half of twice as many such points, plus the last scalar times the second half
    Fold,
    /// The inverse FFT of such points
    Fft,
}

/// 1/7, and then the square of each value plus 1.
pub fn scalars<F: Field>(size: usize) -> Vec<F> {
    std::iter::successors(F::from(7u8).inverse(), |value| Some(value.square() + F::ONE)).take(size).collect()
}

/// The generator times 1/7, and then twice each point plus the generator.
pub fn points<A: AffineRepr>(size: usize) -> Vec<A> {
    let first = A::generator() * scalars::<A::ScalarField>(1)[0];
    let all = std::iter::successors(Some(first), |point| Some(point.double() + A::generator()));
    A::Group::normalize_batch(&all.take(size).collect::<Vec<_>>())
}

/// The nanoseconds of `task`, a space, and a digest of its results: with those as the binary digits of one point,
/// highest first, it is that point's `x` in decimal, or 0.
pub fn lap<A: AffineRepr>(task: impl FnOnce() -> Result<Vec<A>>) -> Result<String> {
    let start = Instant::now();
    let (points, time) = (task()?, start.elapsed());
    let digest = points.iter().fold(A::Group::zero(), |sum, point| sum.double() + point).into_affine();
    Ok(format!("{} {}", time.as_nanos(), digest.x().map_or("0".into(), |x| x.to_string())))
}
