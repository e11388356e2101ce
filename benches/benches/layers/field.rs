//! Products, squares and inversions, with a lane as the unit of throughput.

use std::hint::black_box;
use std::time::Instant;

use ark_ff::{Field, UniformRand};
use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Throughput};
use msm_field::cpu::Cpu;
use msm_field::{Lanes, Visitor, strided};
use race_wire::curves::ark_bls12_377::Fq;

use crate::{WORDS, canonical};

pub struct Operations<'a>(pub BenchmarkGroup<'a, WallTime>);

impl Visitor for Operations<'_> {
    type Output = ();

    fn visit<F: Lanes>(mut self, field: F) {
        self.0.throughput(Throughput::Elements(F::WIDTH as u64));
        self.bench(
            &field,
            "product",
            |a, b| a * b,
            #[inline(always)]
            |out, a, b| field.mul_into::<false>(out, a, b),
        );
        self.bench(
            &field,
            "square",
            |a, _| a.square(),
            #[inline(always)]
            |out, a, _| field.square_into::<false>(out, a),
        );
        self.bench(
            &field,
            "inversion",
            |a, _| a.inverse().unwrap(),
            #[inline(always)]
            |out, a, _| *out = field.invert(a),
        );
    }
}

/// The operations go round this many vectors, or the branch predictor would learn the inversion.
const VECTORS: usize = 16;

impl Operations<'_> {
    fn bench<F: Lanes>(
        &mut self,
        field: &F,
        name: &str,
        model: fn(Fq, Fq) -> Fq,
        operation: impl Fn(&mut F::Vector, &F::Vector, &F::Vector),
    ) {
        let (rng, at) = (&mut ark_std::test_rng(), &strided(WORDS, F::WIDTH)[..F::WIDTH]);
        let values: Vec<Vec<_>> = (0..=VECTORS).map(|_| (0..F::WIDTH).map(|_| Fq::rand(rng)).collect()).collect();
        let vectors: Vec<_> = values.iter().map(|lanes| field.import(&canonical(lanes.clone()), at)).collect();
        self.0.bench_function(name, |bencher| {
            bencher.iter_custom(|count| {
                let (mut out, start) = (field.one(), Instant::now());
                field.cpu().run(
                    #[inline(always)]
                    || {
                        for index in 0..count as usize {
                            operation(&mut out, &vectors[index % VECTORS], &vectors[index % VECTORS + 1]);
                            black_box(&mut out);
                        }
                    },
                );
                let (time, last, mut words) =
                    (start.elapsed(), (count as usize - 1) % VECTORS, vec![0; F::WIDTH * WORDS]);
                field.export(&out, &mut words, at);
                assert_eq!(words, canonical(values[last].iter().zip(&values[last + 1]).map(|(&a, &b)| model(a, b))));
                time
            });
        });
    }
}
