//! The kernel against arkworks, with every mix of ordinary and exceptional lanes.

use std::cell::RefCell;
use std::marker::PhantomData;

use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ec::{AdditiveGroup, AffineRepr, CurveGroup};
use ark_ff::{BigInt, Fp, MontBackend, MontConfig, UniformRand, Zero};
use ark_std::rand::{Rng, SeedableRng, rngs::StdRng, seq::SliceRandom};
use msm_curves::kernel::{Batch, Equation, Kernel, Moves, NEGATE, Strided, Weierstrass};
use msm_field::{Backend, Lanes, Modulus, Prime, Visitor};
use proptest::collection::vec;
use proptest::proptest;
use proptest::sample::{Index, select};

/// How the source of an addition relates to its target.
#[derive(Clone, Copy, Debug)]
enum Kind {
    Ordinary,
    Doubling,
    Cancelling,
    InfiniteSource,
    InfiniteTarget,
    BothInfinite,
}

use Kind::*;
const KINDS: [Kind; 6] = [Ordinary, Doubling, Cancelling, InfiniteSource, InfiniteTarget, BothInfinite];

struct PrimeOf<C>(PhantomData<C>);

impl<C: MontConfig<N>, const N: usize> Prime<N> for PrimeOf<C> {
    const MODULUS: Modulus<N> = Modulus::new(C::MODULUS.0);
}

/// Builds the kernel of a curve from its `a`.
struct Build<'a>(&'a [u64]);

impl Visitor for Build<'_> {
    type Output = Box<dyn Kernel>;

    fn visit<F: Lanes>(self, field: F) -> Box<dyn Kernel> {
        Box::new(Weierstrass::new(field, Equation { a: self.0, ..Equation::default() }))
    }
}

struct Suite<P: SWCurveConfig, C, const N: usize> {
    backend: Backend,
    kernel: Box<dyn Kernel>,
    points: Vec<Affine<P>>,
    rng: StdRng,
    field: PhantomData<C>,
}

impl<P, C, const N: usize> Suite<P, C, N>
where
    P: SWCurveConfig<BaseField = Fp<MontBackend<C, N>, N>>,
    C: MontConfig<N>,
{
    fn on_each_backend(test: fn(&mut Self)) {
        let mut rng = StdRng::seed_from_u64(1);
        let points: Vec<_> = (0..64).map(|_| Affine::rand(&mut rng)).collect();
        for backend in msm_testkit::backends() {
            let kernel = backend.visit::<PrimeOf<C>, N, _>(Build(&P::COEFF_A.0.0));
            assert_eq!(kernel.shape().lanes > 1, backend >= Backend::Float);
            test(&mut Self { backend, kernel, points: points.clone(), rng: rng.clone(), field: PhantomData });
        }
    }

    fn canonical(points: &[Affine<P>]) -> Vec<u64> {
        let coordinates = points.iter().flat_map(|point| <[_; 2]>::from(point.xy().unwrap_or_default()));
        coordinates.flat_map(|coordinate| coordinate.0.0).collect()
    }

    fn store(&self, points: &[Affine<P>]) -> Vec<u64> {
        let (stride, words) = (self.kernel.shape().sum_words, &Self::canonical(points));
        let mut table = vec![0; points.len() * stride];
        self.kernel.import(points.len(), Strided { words, stride: 2 * N }, Strided { words: &mut table, stride }, None);
        table
    }

    /// A source of that kind for `target`.
    fn source(&mut self, kind: Kind, target: Affine<P>) -> Affine<P> {
        match kind {
            Ordinary | InfiniteTarget => *self.points[32..].choose(&mut self.rng).unwrap(),
            Doubling => target,
            Cancelling => -target,
            InfiniteSource | BothInfinite => Affine::identity(),
        }
    }

    /// Runs one batch. Its first `from_sums` additions read from the sums, and the others from the table. With
    /// `copies`, the targets get their points from the table in that same batch.
    fn check_batch(&mut self, kinds: &[Kind], from_sums: usize, copies: bool) {
        let (shape, count) = (self.kernel.shape(), kinds.len());
        let (mut points, mut expected) = (vec![Affine::identity(); 2 * count], Vec::new());
        let targets: Vec<_> = (0..count).map(|index| (index * shape.sum_words) as u32).collect();
        let mut sources: Vec<_> = targets.iter().map(|target| target + (count * shape.sum_words) as u32).collect();
        for (index, &kind) in kinds.iter().enumerate() {
            if !matches!(kind, InfiniteTarget | BothInfinite) {
                points[index] = *self.points[..32].choose(&mut self.rng).unwrap();
            }
            let (source, is_negated) = (self.source(kind, points[index]), self.rng.r#gen());
            points[count + index] = if is_negated { -source } else { source };
            sources[index] |= if is_negated { NEGATE } else { 0 };
            expected.push(points[index] + source);
        }
        let [mut sums, mut table] = [(); 2].map(|()| self.store(&points));
        // Each source is in one place only.
        table[count * shape.sum_words..][..from_sums * shape.sum_words].fill(0);
        sums[(count + from_sums) * shape.sum_words..].fill(0);

        let list = |range: std::ops::Range<usize>| {
            [&targets, &sources].map(|positions| {
                let mut list = positions[range.clone()].to_vec();
                list.resize(list.len().next_multiple_of(shape.lanes), list.last().copied().unwrap_or(0));
                list
            })
        };
        let lists = [list(0..from_sums), list(from_sums..count), list(0..count)];
        let additions = [0, 1].map(|index| Moves { targets: &lists[index][0], sources: &lists[index][1] });
        let mut batch = Batch { additions, ..Batch::default() };
        if copies {
            sums[..count * shape.sum_words].fill(0);
            batch.copies[1] = Moves { targets: &lists[2][0], sources: &lists[2][0] };
        }
        let mut work = vec![u64::MAX; (count + 2 * shape.lanes) * shape.work_words + 8];
        let aligned = work.as_ptr().align_offset(64);
        self.kernel.run(&batch, &batch, &mut sums, &table, &mut work[aligned..]);

        let (mut words, stride) = (vec![u64::MAX; count * 2 * N], shape.sum_words);
        self.kernel.export(count, Strided { words: &sums, stride }, Strided { words: &mut words, stride: 2 * N });
        assert!(words == Self::canonical(&Projective::normalize_batch(&expected)), "{}: {kinds:?}", self.backend);
    }

    fn batches(&mut self) {
        let lanes = self.kernel.shape().lanes;
        for (common, odd) in KINDS.into_iter().flat_map(|common| KINDS.map(|odd| (common, odd))) {
            // The odd lane is in each place of a batch of one row, and in each row of a batch of three.
            let alone = (0..lanes).map(|lane| (lanes, lane));
            for (count, place) in alone.chain((0..3).map(|row| (3 * lanes, row * lanes + row % lanes))) {
                let mut kinds = vec![common; count];
                kinds[place] = odd;
                self.check_batch(&kinds, place % 2 * count, false);
            }
        }
        let (this, kind) = (RefCell::new(self), select(&KINDS[..]));
        proptest!(msm_testkit::cases(70), |(kinds in vec(kind, 1..=70), from_sums: Index, copies: bool)| {
            this.borrow_mut().check_batch(&kinds, from_sums.index(kinds.len() + 1), copies);
        });
    }

    /// Points for `positions`, each of which meets the sum of those above it in the way that a digit of `mix` says.
    fn job(&mut self, positions: &[u16], mut mix: usize) -> (Vec<Affine<P>>, Projective<P>) {
        let (mut points, mut sum) = (vec![Affine::identity(); positions.len()], Projective::ZERO);
        for (index, &position) in positions.iter().enumerate().rev() {
            points[index] = self.source(KINDS[mix % 4], sum.into_affine());
            (sum, mix) = (sum + points[index], mix / 4);
            for _ in positions[..index].last().copied().unwrap_or(0)..position {
                sum.double_in_place();
            }
        }
        (points, sum)
    }

    fn check_combine(&self, positions: &[u16], jobs: &[(Vec<Affine<P>>, Projective<P>)]) {
        let words: Vec<_> = jobs.iter().flat_map(|job| Self::canonical(&job.0)).collect();
        let mut results = vec![u64::MAX; jobs.len() * 3 * N];
        let out = Strided { words: &mut results[..], stride: 3 * N };
        self.kernel.combine(jobs.len(), positions, Strided { words: &words, stride: 2 * N }, out);
        for (result, (points, expected)) in results.chunks(3 * N).zip(jobs) {
            let [x, y, z] = [0, 1, 2].map(|index| Fp::new_unchecked(BigInt(result.as_chunks().0[index])));
            let sum = if z.is_zero() { Projective::ZERO } else { Projective::new_unchecked(x, y, z) };
            assert_eq!(sum, *expected, "{}: {points:?} at {positions:?}", self.backend);
        }
    }

    fn combinations(&mut self) {
        for positions in [&[0][..], &[3, 4], &[0, 1, 5, 22]] {
            let mut jobs: Vec<_> =
                (0..4usize.pow(positions.len() as u32)).map(|mix| self.job(positions, mix)).collect();
            // Alone, a job fills every lane.
            jobs.chunks(1).for_each(|job| self.check_combine(positions, job));
            self.check_combine(positions, &jobs);
            jobs.shuffle(&mut self.rng);
            self.check_combine(positions, &jobs[1..]);
        }
    }
}

type Bls377 = Suite<ark_bls12_377::g1::Config, ark_bls12_377::FqConfig, 6>;
/// `a = −3`, and the prime has no spare bit.
type P256 = Suite<ark_secp256r1::Config, ark_secp256r1::FqConfig, 4>;

#[test]
fn batches_with_any_mix_of_lanes() {
    Bls377::on_each_backend(Suite::batches);
    P256::on_each_backend(Suite::batches);
}

#[test]
fn combinations_with_any_mix_of_lanes() {
    Bls377::on_each_backend(Suite::combinations);
    P256::on_each_backend(Suite::combinations);
}
