//! One batch of affine additions with its inversion, on points that are in the cache.

use std::time::Instant;

use ark_ec::CurveGroup;
use criterion::{Criterion, Throughput};
use msm::Backend;
use msm_benches::{Input, Shape};
use msm_curves::kernel::{Batch, Equation, Kernel, Moves, Strided, Weierstrass};
use msm_field::{Lanes, Visitor};
use race_wire::curves::ark_bls12_377::{Fr, g1::Config};

use crate::{Bls377, WORDS, canonical};

/// A whole number of vectors on every back end.
const BATCH: usize = 960;
const LINE_WORDS: usize = 8;

struct Build;

impl Visitor for Build {
    type Output = Box<dyn Kernel>;

    fn visit<F: Lanes>(self, field: F) -> Box<dyn Kernel> {
        Box::new(Weierstrass::new(field, Equation::default()))
    }
}

/// Zeros that start on a cache line.
fn aligned(words: usize) -> &'static mut [u64] {
    let memory = vec![0; words + LINE_WORDS].leak();
    let start = memory.as_ptr().align_offset(8 * LINE_WORDS);
    &mut memory[start..][..words]
}

pub fn bench(criterion: &mut Criterion, backend: Backend) {
    let kernel = backend.visit::<Bls377, WORDS, _>(Build);
    let (stored, affine) = (kernel.shape().sum_words, kernel.shape().affine_words);
    let points = Input::<Config>::with_vectors(2 * BATCH, Shape::Random, 1, 0).points;
    let (table, sums) = (aligned(2 * BATCH * stored), aligned(BATCH * stored));
    let words = canonical(points.iter().flat_map(|point| [point.x, point.y]));
    kernel.import(2 * BATCH, Strided { words: &words, stride: affine }, Strided { words: table, stride: stored }, None);

    let positions: Vec<_> = (0..BATCH).map(|index| (index * stored) as u32).collect();
    let additions = [Moves::default(), Moves { targets: &positions, sources: &positions }];
    let (batch, work) = (Batch { additions, ..Batch::default() }, aligned(BATCH * kernel.shape().work_words));
    let mut group = criterion.benchmark_group("additions");
    group.throughput(Throughput::Elements(BATCH as u64)).bench_function(backend.to_string(), |bencher| {
        bencher.iter_custom(|count| {
            sums.copy_from_slice(&table[BATCH * stored..]);
            let start = Instant::now();
            (0..count).for_each(|_| kernel.run(&batch, &Batch::default(), sums, table, work));
            let (time, mut first) = (start.elapsed(), vec![0; affine]);
            kernel.export(1, Strided { words: sums, stride: stored }, Strided { words: &mut first, stride: affine });
            let expected = (points[0] * Fr::from(count) + points[BATCH]).into_affine();
            assert_eq!(first, canonical([expected.x, expected.y]));
            time
        });
    });
}
