//! No input makes much more work than a random one. Work is counted, not timed.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use msm_engine::curves::glv::Lattice;
use msm_engine::curves::kernel::{Batch, Coordinates, Kernel, Results, Shape, Strided};
use msm_engine::curves::scalars::Order;
use msm_engine::curves::{Code, Curve, named};
use msm_engine::{Backend, Group, Options, PackedPoints, PackedScalars};
use proptest::collection::vec;
use proptest::prelude::*;

/// A curve whose batches are counted, and not computed.
struct Counted(&'static Curve, AtomicUsize);

impl Counted {
    fn new() -> &'static Self {
        let curve = Curve::named(&named::BN254_G1, Code::usual(4, 254, 1).unwrap(), None).unwrap();
        Box::leak(Box::new(Self(curve, AtomicUsize::new(0))))
    }

    fn inner(&self) -> &dyn Kernel {
        self.0.kernel(Backend::Portable, Coordinates::Affine).unwrap()
    }

    /// The additions of a sum of these scalars, which come in `pieces`.
    fn additions(&'static self, scalars: &[[u64; 4]], pieces: usize, threads: usize) -> usize {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let length = scalars.len() / pieces;
        let words: Vec<_> = (1..=8 * length as u64).collect();
        let points = &PackedPoints { words: &words, point_words: 8 };
        let mut all = scalars.chunks(length).map(|piece| PackedScalars {
            words: piece.as_flattened(),
            scalar_words: 4,
            is_montgomery: false,
        });
        pool.install(|| {
            if pieces == 1 {
                return Options::new().sum(self, points, &all.next().unwrap());
            }
            let mut stream = Options::new().stream(self)?;
            all.try_for_each(|scalars| stream.push(points, &scalars))?;
            stream.finish()
        })
        .unwrap();
        self.1.swap(0, Relaxed)
    }
}

impl Kernel for Counted {
    fn shape(&self) -> Shape {
        self.inner().shape()
    }

    fn import(&self, _: usize, _: Strided<&[u64]>, _: Strided<&mut [u64]>, _: Option<usize>) {}

    fn export(&self, _: usize, _: Strided<&[u64]>, _: Strided<&mut [u64]>) {}

    fn run(&self, batch: &Batch<'_>, _: &Batch<'_>, _: &mut [u64], _: &[u64], _: &mut [u64]) {
        self.1.fetch_add(batch.additions.iter().map(|moves| moves.targets.len()).sum(), Relaxed);
    }

    fn combine(&self, _: usize, _: &[u16], _: Strided<&[u64]>, results: Strided<&mut [u64]>) {
        results.words.fill(0);
    }
}

impl Group for Counted {
    fn kernel(&self, _: Backend, _: Coordinates) -> Option<&dyn Kernel> {
        Some(self)
    }

    fn results(&self) -> &dyn Results {
        self.0.results()
    }

    fn order(&self) -> &dyn Order {
        self.0.order()
    }

    fn coordinate_words(&self) -> usize {
        4
    }

    fn lattice(&self) -> Option<&'static Lattice> {
        self.0.lattice()
    }
}

fn random(count: usize) -> Vec<[u64; 4]> {
    use proptest::strategy::ValueTree;

    let runner = &mut proptest::test_runner::TestRunner::deterministic();
    vec(any::<[u64; 4]>(), count).new_tree(runner).unwrap().current()
}

#[test]
fn shorter_scalars_never_take_longer() {
    let (group, scalars) = (Counted::new(), random(3000));
    let usual = group.additions(&scalars, 1, 1);
    // Every scalar whose place has these bits loses some words.
    proptest!(msm_testkit::cases(40), |(mask in 0..32usize, kept in 0..4usize, others in 0..=4usize)| {
        let mut scalars = scalars.clone();
        for (place, scalar) in scalars.iter_mut().enumerate() {
            scalar[if place & mask == mask { kept } else { others }..].fill(0);
        }
        prop_assert!(group.additions(&scalars, 1, 1) * 100 <= usual * 102);
    });
}

#[test]
fn the_places_of_zeros_do_not_matter() {
    let (group, mut scalars) = (Counted::new(), random(3000));
    scalars[..128].fill([0; 4]);
    let first = group.additions(&scalars, 1, 1);
    proptest!(msm_testkit::cases(10), |(shuffled in Just(scalars).prop_shuffle())| {
        prop_assert!(group.additions(&shuffled, 1, 1).abs_diff(first) * 100 <= first);
    });
}

#[test]
fn a_stream_of_random_pieces_and_bits_costs_what_its_random_half_does() {
    let (group, mut scalars) = (Counted::new(), random(64 << 10));
    let half = group.additions(&scalars[..32 << 10], 32, 1);
    let bits = scalars.chunks_mut(1 << 10).skip(1).step_by(2).flatten();
    bits.for_each(|scalar| *scalar = [scalar[0] % 2, 0, 0, 0]);
    assert!(group.additions(&scalars, 64, 1) * 100 <= half * 110);
}

#[test]
fn many_threads_add_little_work() {
    let (group, scalars) = (Counted::new(), random(1 << 16));
    let [one, many] = [1, 64].map(|threads| group.additions(&scalars, 1, threads));
    assert!(many * 100 <= one * 120, "{many} against {one}");
}
