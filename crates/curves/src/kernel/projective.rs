//! Kernels whose sums have four coordinates, so that no addition needs an inversion.

use alloc::boxed::Box;

use bytemuck::Zeroable;
use msm_field::cpu::Cpu;
use msm_field::{Lanes, Mask, strided};

use super::affine::{export, vectors};
use super::interface::{Batch, Kernel, Shape, Strided, horner};
use super::rows::{LOOKAHEAD, Rows};
use super::weierstrass::Weierstrass;

/// A sum in each lane, with reduced coordinates. All zeros is the identity, though not its only form.
pub(crate) type Sum<F> = [<F as Lanes>::Vector; 4];

/// The group law in one system of coordinates.
pub(crate) trait Law<F: Lanes>: Send + Sync + Sized + 'static {
    /// The coordinates of a point of the table.
    const TABLE_COORDINATES: usize;
    /// The products that adding a point of the table takes, and adding a sum.
    const PRODUCTS: [f32; 2];

    fn curve(&self) -> &Weierstrass<F>;

    /// See [`Kernel::import`].
    fn import(&self, count: usize, points: Strided<&[u64]>, table: Strided<&mut [u64]>, image_offset: Option<usize>);

    /// Adds the points at these positions of the table, or their negatives. `is_first` promises that `sum` is zeros.
    fn add_stored(&self, field: &F, sum: &mut Sum<F>, table: &[u64], at: &[u32], negated: Mask, is_first: bool);
    fn negate(field: &F, sum: &mut Sum<F>, mask: Mask);
    fn add(&self, field: &F, sum: &mut Sum<F>, other: &Sum<F>);
    fn double(&self, field: &F, sum: &mut Sum<F>);
    fn jacobian(&self, field: &F, sum: &Sum<F>) -> [F::Vector; 3];

    fn into_kernel(self) -> Box<dyn Kernel> {
        Box::new(Projective(self, core::marker::PhantomData))
    }
}

struct Projective<F, L>(L, core::marker::PhantomData<F>);

#[inline(always)]
pub(crate) fn gather<F: Lanes, const COUNT: usize>(field: &F, store: &[u64], at: &[u32]) -> [F::Vector; COUNT] {
    let mut coordinates: [F::Vector; COUNT] = Zeroable::zeroed();
    for (index, coordinate) in coordinates.iter_mut().enumerate() {
        *coordinate = field.gather(&store[index * F::STORED_WORDS..], at);
    }
    coordinates
}

#[inline(always)]
pub(crate) fn scatter<F: Lanes>(field: &F, coordinates: &[F::Vector], store: &mut [u64], at: &[u32]) {
    for (index, coordinate) in coordinates.iter().enumerate() {
        field.scatter(coordinate, &mut store[index * F::STORED_WORDS..], at);
    }
}

impl<F: Lanes, L: Law<F>> Kernel for Projective<F, L> {
    fn shape(&self) -> Shape {
        // Moving twice as many coordinates costs about one product more.
        let [addition_cost, merge_cost] = L::PRODUCTS.map(|products| (products + 1.5) * F::PRODUCT_COST);
        Shape {
            table_words: (L::TABLE_COORDINATES * F::STORED_WORDS).next_multiple_of(2),
            sum_words: 4 * F::STORED_WORDS,
            result_words: 4 * F::CANONICAL_WORDS,
            work_words: 0,
            addition_cost,
            merge_cost,
            batch_cost: 0.0,
            ..self.0.curve().shape()
        }
    }

    fn import(&self, count: usize, points: Strided<&[u64]>, table: Strided<&mut [u64]>, image_offset: Option<usize>) {
        self.0.import(count, points, table, image_offset);
    }

    fn export(&self, count: usize, sums: Strided<&[u64]>, mut results: Strided<&mut [u64]>) {
        // Each half has the form of an affine point.
        for half in [0, 2] {
            self.0.curve().export(count, sums.skip(half * F::STORED_WORDS), results.skip(half * F::CANONICAL_WORDS));
        }
    }

    fn run(&self, batch: &Batch<'_>, _: &Batch<'_>, sums: &mut [u64], table: &[u64], _: &mut [u64]) {
        let field = &self.0.curve().field;
        field.cpu().run_additions(
            #[inline(always)]
            || {
                for (lists, is_copy) in [(batch.copies, true), (batch.additions, false)] {
                    let rows = Rows::<F, 4> { field, lists, table, table_coordinates: L::TABLE_COORDINATES };
                    for row in 0..rows.count() {
                        rows.prefetch_targets(row + LOOKAHEAD.div_ceil(F::WIDTH), sums);
                        rows.prefetch_sources(row + LOOKAHEAD.div_ceil(F::WIDTH), sums);
                        let (targets, sources) = (rows.targets(row), rows.sources(row));
                        let mut sum: Sum<F> = if is_copy { Zeroable::zeroed() } else { gather(field, sums, targets) };
                        let (at, negated) = (sources.at::<F>(), sources.negated);
                        match sources.table {
                            // In a function of its own, its stack is free again when sums are added.
                            Some(table) => field.cpu().run_additions(
                                #[inline(always)]
                                || self.0.add_stored(field, &mut sum, table, at, negated, is_copy),
                            ),
                            None => {
                                let mut other = gather(field, sums, at);
                                if negated != 0 {
                                    L::negate(field, &mut other, negated);
                                }
                                if is_copy { sum = other } else { self.0.add(field, &mut sum, &other) }
                            }
                        }
                        scatter(field, &sum, sums, targets);
                    }
                }
            },
        );
    }

    fn combine(&self, count: usize, positions: &[u16], points: Strided<&[u64]>, mut results: Strided<&mut [u64]>) {
        let field = &self.0.curve().field;
        field.cpu().run_combine(
            #[inline(always)]
            || {
                let job_stride = positions.len() * points.stride;
                for (first, used) in vectors::<F>(count) {
                    let ([mut sum, mut point], at): ([Sum<F>; 2], _) = (Zeroable::zeroed(), strided(job_stride, used));
                    for (index, doublings) in horner(positions) {
                        let words = &points.words[first * job_stride + index * points.stride..];
                        for (index, coordinate) in point.iter_mut().enumerate() {
                            *coordinate = field.import(&words[index * F::CANONICAL_WORDS..], &at);
                        }
                        self.0.add(field, &mut sum, &point);
                        for _ in 0..doublings {
                            self.0.double(field, &mut sum);
                        }
                    }
                    field.cpu().run(
                        #[inline(always)]
                        || export(field, &self.0.jacobian(field, &sum), &mut results, first, used),
                    );
                }
            },
        );
    }
}
