//! The field, the additions and the MSM on BLS12-377, on each back end.

mod additions;
mod field;

use ark_ff::PrimeField;
use criterion::{BenchmarkId, Criterion, Throughput};
use msm::{Backend, Options};
use msm_benches::{Input, Shape};
use msm_field::{Modulus, Prime};
use race_wire::curves::ark_bls12_377::{Fq, g1::Config};

const WORDS: usize = 6;

struct Bls377;

impl Prime<WORDS> for Bls377 {
    const MODULUS: Modulus<WORDS> = Modulus::new(Fq::MODULUS.0);
}

fn canonical(elements: impl IntoIterator<Item = Fq>) -> Vec<u64> {
    elements.into_iter().flat_map(|element| element.0.0).collect()
}

fn backends() -> impl Iterator<Item = Backend> {
    Backend::ALL.iter().copied().filter(|&backend| backend.is_available() && backend <= msm::backend())
}

fn sums(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("msm");
    for n in [1, 16, 256, 1 << 12, 1 << 16] {
        let input = Input::<Config>::new(n, Shape::Random, 1);
        group.sample_size(if n > 256 { 10 } else { 100 }).throughput(Throughput::Elements(n as u64));
        for backend in backends() {
            let mut cases = input.vectors.iter().zip(&input.sums).cycle();
            group.bench_function(BenchmarkId::new(backend.to_string(), n), |bencher| {
                bencher.iter(|| {
                    let (scalars, sum) = cases.next().unwrap();
                    assert_eq!(Options::new().backend(backend).threads(1).msm(&input.points, scalars).unwrap(), *sum);
                });
            });
        }
    }
}

fn main() {
    let criterion = &mut Criterion::default().configure_from_args();
    for backend in backends() {
        backend.visit::<Bls377, WORDS, _>(field::Operations(criterion.benchmark_group(format!("field/{backend}"))));
    }
    for backend in backends() {
        additions::bench(criterion, backend);
    }
    sums(criterion);
    criterion.final_summary();
}
