//! The arkworks peer of the benchmark `fft`.

use anyhow::{Context, Result};
use ark_ff::PrimeField;
use ark_poly::{EvaluationDomain, Radix2EvaluationDomain};
use clap::Parser;
use fft_peer::{Field, digest, input, lap};

/// Times ark-poly's FFT. `fft` starts it.
#[derive(Parser)]
struct Arguments {
    field: Field,
    size: usize,
    threads: usize,
}

fn main() -> Result<()> {
    let Arguments { field, size, threads } = Arguments::parse();
    rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(|| match field {
        Field::Bn254 => serve::<ark_bn254::Fr>(size),
        Field::Bls12_377 => serve::<ark_bls12_377::Fr>(size),
    })
}

fn serve<F: PrimeField>(size: usize) -> Result<()> {
    let (domain, input) = (Radix2EvaluationDomain::<F>::new(size).context("the size is too large")?, input::<F>(size));
    let expected = domain.fft(&input);
    println!("{}", digest(&expected));
    for count in std::io::stdin().lines() {
        let transform = |values: &mut Vec<F>| {
            domain.fft_in_place(values);
            Ok(())
        };
        println!("{}", lap(count?.parse()?, &input, &expected, transform)?.as_nanos());
    }
    Ok(())
}
