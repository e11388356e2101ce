//! The arkworks peer of the benchmark `products`.

use anyhow::{Context, Result, bail};
use ark_bls12_381::{Fr, G1Affine, G1Projective};
use ark_ec::{AffineRepr, CurveGroup, PrimeGroup, ScalarMul};
use ark_poly::{EvaluationDomain, Radix2EvaluationDomain};
use clap::Parser;
use products_peer::{Task, lap, points, scalars};

/// Times arkworks' products. `products` starts it.
#[derive(Parser)]
struct Arguments {
    task: Task,
    size: usize,
}

/// Only projective points are multiplied with GLV.
fn main() -> Result<()> {
    let Arguments { task, size } = Arguments::parse();
    let affine = |all: Vec<G1Projective>| Ok(G1Projective::normalize_batch(&all));
    match task {
        Task::BatchMul => {
            let scalars = scalars(size);
            serve(|| Ok(ark_bn254::G1Projective::generator().batch_mul(&scalars)))
        }
        Task::MulEach => {
            let (points, scalars) = (points::<G1Affine>(size), scalars::<Fr>(size));
            serve(|| affine(points.iter().zip(&scalars).map(|(point, scalar)| point.into_group() * scalar).collect()))
        }
        Task::Fold => {
            let (points, scalar) = (points::<G1Affine>(2 * size), scalars::<Fr>(size)[size - 1]);
            let pairs = points.iter().zip(&points[size..]);
            serve(|| affine(pairs.clone().map(|(low, high)| high.into_group() * scalar + low).collect()))
        }
        Task::Fft => {
            let domain = Radix2EvaluationDomain::<Fr>::new(size).context("the size is too large")?;
            let points: Vec<_> = points::<G1Affine>(size).into_iter().map(AffineRepr::into_group).collect();
            serve(|| affine(domain.ifft(&points)))
        }
        _ => bail!("arkworks checks points only one by one"),
    }
}

fn serve<A: AffineRepr>(task: impl Fn() -> Result<Vec<A>>) -> Result<()> {
    println!();
    for _ in std::io::stdin().lines() {
        println!("{}", lap(&task)?);
    }
    Ok(())
}
