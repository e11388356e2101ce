//! The kernel of a short Weierstrass curve.

use msm_field::cpu::Cpu;
use msm_field::{Lanes, strided};

use crate::jacobian::Jacobian;
use crate::{Batch, Kernel, Shape, Strided, batch_affine};

/// Field products in a batch-affine addition, with its share of the other work.
const ADDITION_PRODUCTS: f32 = 6.7;

/// A subgroup of odd order of `y² = x³ + a·x + b`. No formula needs `b`.
///
/// Odd order means that no point has `y = 0`, so that marks infinity.
pub struct Weierstrass<F: Lanes> {
    field: F,
    pub(crate) a: Option<F::Vector>,
    cube_root: Option<F::Vector>,
}

/// A point in each lane, with reduced coordinates.
#[derive(Clone, Copy)]
pub(crate) struct Affine<F: Lanes> {
    pub(crate) x: F::Vector,
    pub(crate) y: F::Vector,
}

impl<F: Lanes> Affine<F> {
    #[inline(always)]
    pub(crate) fn gather(field: &F, store: &[u64], at: &[u32]) -> Self {
        Self { x: field.gather(store, at), y: field.gather(&store[F::STORED_WORDS..], at) }
    }

    #[inline(always)]
    pub(crate) fn scatter(&self, field: &F, store: &mut [u64], at: &[u32]) {
        field.scatter(&self.x, store, at);
        field.scatter(&self.y, &mut store[F::STORED_WORDS..], at);
    }

    #[inline(always)]
    pub(crate) fn import(field: &F, words: &[u64], at: &[u32]) -> Self {
        Self { x: field.import(words, at), y: field.import(&words[F::CANONICAL_WORDS..], at) }
    }
}

impl<F: Lanes> Weierstrass<F> {
    /// Takes canonical field elements: `a`, and the cube root of unity `β` if `(x, y) → (β·x, y)` is to be used.
    pub fn new(field: F, a: &[u64], cube_root: Option<&[u64]>) -> Self {
        let curve = Self { field, a: None, cube_root: None };
        let splat = |words: &[u64]| curve.splat(words);
        Self { a: a.iter().any(|&word| word != 0).then(|| splat(a)), cube_root: cube_root.map(splat), ..curve }
    }

    pub(crate) fn splat(&self, words: &[u64]) -> F::Vector {
        self.field.cpu().run(
            #[inline(always)]
            || self.field.splat(words),
        )
    }

    #[inline(always)]
    pub(crate) fn image_x(&self, field: &F, x: &F::Vector) -> F::Vector {
        field.mul(x, self.cube_root.as_ref().expect("the curve has no endomorphism"))
    }

    /// Runs `task` with the CPU's features.
    #[inline(always)]
    pub(crate) fn enter(&self, task: impl FnOnce(&F)) {
        self.field.cpu().run(
            #[inline(always)]
            || task(&self.field),
        );
    }
}

/// The first item and the number of items of each vector that `count` items fill.
#[inline(always)]
pub(crate) fn vectors<F: Lanes>(count: usize) -> impl DoubleEndedIterator<Item = (usize, usize)> {
    (0..count).step_by(F::WIDTH).map(move |first| (first, F::WIDTH.min(count - first)))
}

/// Writes the first `used` lanes of the coordinates as the canonical items from `first` on.
#[inline(always)]
pub(crate) fn export<F: Lanes>(
    field: &F,
    coordinates: &[F::Vector],
    out: &mut Strided<&mut [u64]>,
    first: usize,
    used: usize,
) {
    for (index, coordinate) in coordinates.iter().enumerate() {
        let words = &mut out.words[first * out.stride + index * F::CANONICAL_WORDS..];
        field.export(coordinate, words, &strided(out.stride, used)[..used]);
    }
}

impl<F: Lanes> Kernel for Weierstrass<F> {
    fn shape(&self) -> Shape {
        Shape {
            lanes: F::WIDTH,
            table_words: 2 * F::STORED_WORDS,
            sum_words: 2 * F::STORED_WORDS,
            result_words: 2 * F::CANONICAL_WORDS,
            affine_words: 2 * F::CANONICAL_WORDS,
            jacobian_words: 3 * F::CANONICAL_WORDS,
            work_words: batch_affine::work_words::<F>(),
            product_cost: F::PRODUCT_COST,
            addition_cost: ADDITION_PRODUCTS * F::PRODUCT_COST,
            merge_cost: ADDITION_PRODUCTS * F::PRODUCT_COST,
            batch_cost: F::INVERSION_COST,
        }
    }

    fn import(&self, count: usize, points: Strided<&[u64]>, table: Strided<&mut [u64]>, image_offset: Option<usize>) {
        self.enter(
            #[inline(always)]
            |field| {
                for (first, used) in vectors::<F>(count) {
                    let from = strided(points.stride, used);
                    let mut point = Affine::import(field, &points.words[first * points.stride..], &from);
                    let (slots, to) = (&mut table.words[first * table.stride..], strided(table.stride, used));
                    point.scatter(field, slots, &to);
                    if let Some(offset) = image_offset {
                        point.x = self.image_x(field, &point.x);
                        point.scatter(field, &mut slots[offset..], &to);
                    }
                }
            },
        );
    }

    fn export(&self, count: usize, sums: Strided<&[u64]>, mut points: Strided<&mut [u64]>) {
        self.enter(
            #[inline(always)]
            |field| {
                for (first, used) in vectors::<F>(count) {
                    let point = Affine::gather(field, &sums.words[first * sums.stride..], &strided(sums.stride, used));
                    export(field, &[point.x, point.y], &mut points, first, used);
                }
            },
        );
    }

    fn run(&self, batch: &Batch<'_>, upcoming: &Batch<'_>, sums: &mut [u64], table: &[u64], work: &mut [u64]) {
        self.enter(
            #[inline(always)]
            |field| batch_affine::run(field, self.a.as_ref(), [batch, upcoming], sums, table, work),
        );
    }

    fn combine(&self, count: usize, positions: &[u16], points: Strided<&[u64]>, mut results: Strided<&mut [u64]>) {
        self.enter(
            #[inline(always)]
            |field| {
                let job_stride = positions.len() * points.stride;
                for (first, used) in vectors::<F>(count) {
                    let (mut sum, at) = (Jacobian::infinity(), strided(job_stride, used));
                    for (index, doublings) in crate::kernel::horner(positions) {
                        let words = &points.words[first * job_stride + index * points.stride..];
                        let point = Jacobian::from_affine(field, &Affine::import(field, words, &at));
                        sum.add::<true>(field, self.a.as_ref(), &point);
                        for _ in 0..doublings {
                            sum.double(field, self.a.as_ref());
                        }
                    }
                    export(field, &[sum.x, sum.y, sum.marked_z(field)], &mut results, first, used);
                }
            },
        );
    }
}
