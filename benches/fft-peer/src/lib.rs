//! What the benchmark `fft` shares with its peers.
//!
//! A peer takes the arguments `FIELD SIZE THREADS`, and prints the [`digest`] of its transform of [`input`] in decimal.
//! Then it reads counts, one on each line, and answers each with the nanoseconds of a [`lap`].

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use ark_ff::PrimeField;

/// The scalars of a curve.
#[derive(Clone, Copy, clap::ValueEnum)]
#[allow(missing_docs)]
pub enum Field {
    Bn254,
    #[value(name = "bls12-377")]
    Bls12_377,
}

/// 2, and then the square of each value plus 1.
pub fn input<F: PrimeField>(size: usize) -> Vec<F> {
    std::iter::successors(Some(F::from(2)), |value| Some(value.square() + F::ONE)).take(size).collect()
}

/// The values as the binary digits of one element, highest first.
pub fn digest<F: PrimeField>(values: &[F]) -> F {
    values.iter().fold(F::ZERO, |sum, value| sum.double() + value)
}

/// The time of `count` transforms of `input`. Copying it and checking each result are off the clock.
pub fn lap<F: PrimeField>(
    count: u32,
    input: &[F],
    expected: &[F],
    mut transform: impl FnMut(&mut Vec<F>) -> Result<()>,
) -> Result<Duration> {
    let (mut values, mut total) = (input.to_vec(), Duration::ZERO);
    for _ in 0..count {
        values.copy_from_slice(input);
        let start = Instant::now();
        transform(&mut values)?;
        total += start.elapsed();
        ensure!(values == expected, "a transform gave a wrong result");
    }
    Ok(total)
}
