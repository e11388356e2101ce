//! The kernel of a short Weierstrass curve.

use msm_field::cpu::Cpu;
use msm_field::{Lanes, strided};

use super::affine::{Affine, Constants, export, splat, vectors};
use super::batch_affine;
use super::interface::{Batch, Kernel, Shape, Strided, horner};
use super::jacobian::Jacobian;

/// Field products in a batch-affine addition, with its share of the other work.
const ADDITION_PRODUCTS: f32 = 6.7;

/// What a kernel knows of the curve `y² = x³ + a·x + b`, as canonical elements. No formula needs `b`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Equation<'a> {
    /// The coefficient of `x`.
    pub a: &'a [u64],
    /// A cube root of unity `β`, if `(x, y) → (β·x, y)` is to be used.
    pub cube_root: Option<&'a [u64]>,
    /// Zeros stand for infinity. If `b = 0` they are a point too, which is then written `(origin, 0)`, for an
    /// `origin` that puts this off the curve.
    pub origin: Option<&'a [u64]>,
}

/// All the points of a short Weierstrass curve, with affine sums.
pub struct Weierstrass<F: Lanes> {
    pub(super) field: F,
    pub(super) constants: Constants<F>,
    cube_root: Option<F::Vector>,
}

impl<F: Lanes> Weierstrass<F> {
    /// The curve with this equation over `field`.
    pub fn new(field: F, Equation { a, cube_root, origin }: Equation<'_>) -> Self {
        let a = a.iter().any(|&word| word != 0).then_some(a);
        let [a, cube_root, origin] = [a, cube_root, origin].map(|words| Some(splat(&field, words?)));
        Self { field, constants: Constants { a, origin }, cube_root }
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
        let field = &self.field;
        field.cpu().run_import(
            #[inline(always)]
            || {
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
        let field = &self.field;
        field.cpu().run_additions(
            #[inline(always)]
            || batch_affine::run(field, &self.constants, [batch, upcoming], sums, table, work),
        );
    }

    fn combine(&self, count: usize, positions: &[u16], points: Strided<&[u64]>, mut results: Strided<&mut [u64]>) {
        let field = &self.field;
        field.cpu().run_combine(
            #[inline(always)]
            || {
                let job_stride = positions.len() * points.stride;
                for (first, used) in vectors::<F>(count) {
                    let (mut sum, at) = (Jacobian::infinity(), strided(job_stride, used));
                    for (index, doublings) in horner(positions) {
                        let words = &points.words[first * job_stride + index * points.stride..];
                        let point = Jacobian::from_affine(field, &self.constants, &Affine::import(field, words, &at));
                        sum.add::<true>(field, self.constants.a.as_ref(), &point);
                        for _ in 0..doublings {
                            sum.double(field, self.constants.a.as_ref());
                        }
                    }
                    export(field, &[sum.x, sum.y, sum.marked_z(field)], &mut results, first, used);
                }
            },
        );
    }
}
