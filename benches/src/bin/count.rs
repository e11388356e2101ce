//! Checks the papers' claims that need no clock. The engine runs on a kernel that only counts.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Result;
use ark_ff::{PrimeField, UniformRand};
use ark_std::rand::{Rng, SeedableRng, rngs::StdRng};
use msm_curves::kernel::{Batch, Coordinates, Kernel, Results, Shape, Strided};
use msm_curves::scalars::{Order, OrderCode};
use msm_engine::{Backend, Group, Method, Options, PackedPoints, PackedScalars, papers};
use race_wire::curves::ark_bls12_381::Fr;

/// Luo and Gong's sizes as powers of two, each with their window widths for plain buckets and for their own.
const ROWS: [(u32, u8, u8); 13] = [
    (10, 8, 10),
    (11, 10, 10),
    (12, 10, 11),
    (13, 11, 13),
    (14, 12, 13),
    (15, 13, 14),
    (16, 13, 14),
    (17, 16, 16),
    (18, 16, 16),
    (19, 16, 16),
    (20, 16, 19),
    (21, 19, 20),
    (22, 20, 20),
];

static ADDITIONS: AtomicUsize = AtomicUsize::new(0);

/// A group with the order of BLS12-381 and no arithmetic. A doubling counts as an addition.
struct Counter(Box<dyn Order>);

impl Kernel for Counter {
    fn shape(&self) -> Shape {
        Shape {
            lanes: 1,
            table_words: 2,
            sum_words: 2,
            affine_words: 2,
            result_words: 2,
            jacobian_words: 3,
            work_words: 0,
            product_cost: 1.0,
            addition_cost: 1.0,
            merge_cost: 1.0,
            batch_cost: 0.0,
        }
    }

    fn import(&self, _: usize, _: Strided<&[u64]>, _: Strided<&mut [u64]>, _: Option<usize>) {}

    fn export(&self, _: usize, _: Strided<&[u64]>, _: Strided<&mut [u64]>) {}

    fn run(&self, batch: &Batch<'_>, _: &Batch<'_>, _: &mut [u64], _: &[u64], _: &mut [u64]) {
        ADDITIONS.fetch_add(batch.additions.iter().map(|moves| moves.targets.len()).sum(), Relaxed);
    }

    fn combine(&self, _: usize, positions: &[u16], _: Strided<&[u64]>, _: Strided<&mut [u64]>) {
        ADDITIONS.fetch_add(positions.len() + positions.last().map_or(0, |&top| top.into()), Relaxed);
    }
}

impl Results for Counter {
    fn add(&self, _: &mut [u64], _: &[u64]) {}

    fn normalize(&self, _: Strided<&[u64]>, _: Strided<&mut [u64]>, _: usize) {}
}

impl Group for Counter {
    fn kernel(&self, _: Backend, _: Coordinates) -> Option<&dyn Kernel> {
        Some(self)
    }

    fn results(&self) -> &dyn Results {
        self
    }

    fn order(&self) -> &dyn Order {
        &*self.0
    }

    fn coordinate_words(&self) -> usize {
        1
    }
}

fn main() -> Result<()> {
    println!("Bucket sets for BLS12-381\n width windows top digit buckets widest gap");
    for width in [10, 11, 12, 13, 14, 16, 18, 19, 20] {
        let windows = Fr::MODULUS_BIT_SIZE.div_ceil(width);
        let top = (Fr::MODULUS >> (width * (windows - 1))).0[0] as usize;
        let weights = papers::bucket_weights(width as usize, top);
        let gap = weights.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap_or(0);
        println!("{width:6} {windows:7} {top:9} {:7} {gap:10}", weights.len());
    }

    println!("\nAdditions\n   n   buckets Luo-Gong   saved");
    let counter = &*Box::leak(Box::new(Counter(OrderCode::new::<4>().order(&Fr::MODULUS.0))));
    let rng = &mut StdRng::seed_from_u64(1);
    for (log, plain_width, sparse_width) in ROWS {
        let words: Vec<_> = (0..1 << log).flat_map(|_| Fr::rand(rng).0.0).collect();
        let scalars = &PackedScalars { words: &words, scalar_words: 4, is_montgomery: true };
        let points = &PackedPoints { words: &vec![1; 2 << log], point_words: 2 };
        let options = || Options::new().threads(1).memory_limit(usize::MAX);
        let plain = additions(|| options().method(Method::Buckets).window(plain_width).sum(counter, points, scalars))?;
        let table = options().method(Method::LuoGong).window(sparse_width).table(counter, points, usize::MAX)?;
        let sparse = additions(|| options().sum_stored(&table, 0, scalars))?;
        println!("2^{log} {plain:9.2e} {sparse:8.2e} {:6.2}%", 100.0 * (1.0 - sparse / plain));
    }

    let (n, buckets, batch) = (1 << 26, 1 << 15, 100);
    println!("\nOne window of {n} points, {buckets} buckets, batches of {batch}");
    for method in [Method::Delayed, Method::Greedy] {
        let digits = (0..n).map(|_: usize| rng.gen_range(0..buckets as u32));
        let papers::QueueCounts { conflicts, passes, longest } =
            papers::count_conflicts(counter, method == Method::Greedy, [buckets, batch], digits);
        let percent = 100.0 * conflicts as f64 / n as f64;
        println!(
            "{method:?}: {conflicts} conflicts ({percent:.3}%), {passes} passes over the queue, at most {longest} waiting"
        );
    }
    Ok(())
}

fn additions(task: impl FnOnce() -> Result<Vec<u64>, msm::Error>) -> Result<f64> {
    ADDITIONS.store(0, Relaxed);
    task()?;
    Ok(ADDITIONS.load(Relaxed) as f64)
}
