//! Affine additions that share one inversion, at 5 products and a square each.
//!
//! The forward pass multiplies the rows' denominators together, and each numerator by the product so far. The backward
//! pass peels the denominators off the inverse of the whole product, which leaves each slope one product away.

use core::mem::swap;

use bytemuck::{Zeroable, cast_slice_mut};
use msm_field::cpu::Cpu;
use msm_field::{Lanes, Mask};

use super::affine::{Affine, Constants, zeros};
use super::interface::Batch;
use super::rows::LOOKAHEAD;

/// The lanes of a row that are no ordinary addition: those that the forward pass has *settled* without a slope,
/// and the doublings.
type Exceptions = [Mask; 2];

/// A row keeps a numerator, a denominator and its `Exceptions`.
pub(crate) const fn work_words<F: Lanes>() -> usize {
    (size_of::<[F::Vector; 2]>() + size_of::<Exceptions>()).div_ceil(8 * F::WIDTH)
}

type Rows<'a, F> = super::rows::Rows<'a, F, 2>;

/// The source points of a row. Each `y` is one term, but not reduced.
#[inline(always)]
fn source_points<F: Lanes>(rows: &Rows<'_, F>, row: usize, sums: &[u64]) -> Affine<F> {
    let sources = rows.sources(row);
    let point = Affine::gather(rows.field, sources.table.unwrap_or(sums), sources.at::<F>());
    Affine { x: point.x, y: rows.field.negate(sources.negated, &point.y) }
}

#[inline(always)]
pub(crate) fn run<F: Lanes>(
    field: &F,
    constants: &Constants<F>,
    [batch, upcoming]: [&Batch<'_>; 2],
    sums: &mut [u64],
    table: &[u64],
    work: &mut [u64],
) {
    let rows_of = |lists| Rows { field, lists, table, table_coordinates: 2 };
    let rows = &rows_of(batch.copies);
    for row in 0..rows.count() {
        rows.prefetch_targets(row + LOOKAHEAD.div_ceil(F::WIDTH), sums);
        rows.prefetch_sources(row + LOOKAHEAD.div_ceil(F::WIDTH), sums);
        let mut point = source_points(rows, row, sums);
        point.y = field.reduce(&point.y);
        point.scatter(field, sums, rows.targets(row));
    }

    let rows = &rows_of(batch.additions);
    if rows.count() > 0 {
        let (slopes, rest) = work.split_at_mut(rows.count() * size_of::<[F::Vector; 2]>() / 8);
        let (slopes, exceptions) = (cast_slice_mut(slopes), cast_slice_mut(&mut rest[..rows.count()]));
        let product = forward(rows, constants, sums, slopes, exceptions);
        let upcoming = [upcoming.additions, upcoming.copies].map(rows_of);
        backward(rows, &upcoming, field.invert(&product), sums, slopes, exceptions);
        if let Some(origin) = &constants.origin {
            field.cpu().run(
                #[inline(always)]
                || mark_origins(rows, origin, sums, exceptions),
            );
        }
    }
}

/// A line that has given zeros has met the point `(0, 0)`.
#[inline(always)]
fn mark_origins<F: Lanes>(rows: &Rows<'_, F>, origin: &F::Vector, sums: &mut [u64], exceptions: &[Exceptions]) {
    for (row, [settled, _]) in exceptions.iter().enumerate() {
        let x = rows.field.gather(sums, rows.targets(row));
        rows.field.scatter(&rows.field.select(zeros(rows.field, &x) & !settled, origin, &x), sums, rows.targets(row));
    }
}

/// Leaves each row's numerator and denominator in `slopes`, and returns the product of the denominators.
///
/// The products lag one row behind, so that they can start while the points of the next row are on their way.
#[inline(always)]
fn forward<F: Lanes>(
    rows: &Rows<'_, F>,
    constants: &Constants<F>,
    sums: &mut [u64],
    slopes: &mut [[F::Vector; 2]],
    exceptions: &mut [Exceptions],
) -> F::Vector {
    let (field, ahead) = (rows.field, LOOKAHEAD.div_ceil(F::WIDTH));
    // A product cannot overwrite its operand, so values move between two buffers.
    let [mut running, mut next, mut rise, mut last_rise] =
        [&mut field.one(), &mut Zeroable::zeroed(), &mut Zeroable::zeroed(), &mut Zeroable::zeroed()];
    for row in 0..=rows.count() {
        if row < rows.count() {
            let (p, q) = (Affine::gather(field, sums, rows.targets(row)), source_points(rows, row, sums));
            let (run, run_terms) = (&mut slopes[row][1], field.sub(&q.x, &p.x));
            let suspects = field.maybe_zero(&run_terms) | field.maybe_zero(&p.y) | field.maybe_zero(&q.y);
            (*run, *rise) = (field.relax(&run_terms), field.relax(&field.sub(&q.y, &p.y)));
            exceptions[row] = [0; 2];
            if suspects != 0 {
                let (sums, rise) = (&mut *sums, &mut *rise);
                exceptions[row] = field.cpu().run(
                    #[inline(always)]
                    move || mend(rows, row, constants, sums, [rise, run]),
                );
            }
        }
        if let Some(last) = row.checked_sub(1) {
            let [numerator, run] = &mut slopes[last];
            rows.prefetch_targets(last + ahead, sums);
            field.mul_into::<false>(next, running, run);
            rows.prefetch_sources(last + ahead, sums);
            field.mul_into::<false>(numerator, running, last_rise);
            swap(&mut running, &mut next);
        }
        swap(&mut rise, &mut last_rise);
    }
    *running
}

/// Finishes the additions, given the inverse of what `forward` returned.
///
/// The two products that prepare the next row stand where this row would wait for its own carries. This pass
/// has most of the arithmetic, so it is also where memory has time to bring the points of the upcoming batch.
#[inline(always)]
fn backward<F: Lanes>(
    rows: &Rows<'_, F>,
    upcoming: &[Rows<'_, F>; 2],
    mut inverse: F::Vector,
    sums: &mut [u64],
    slopes: &[[F::Vector; 2]],
    exceptions: &[Exceptions],
) {
    let field = rows.field;
    let [mut running, mut next, mut slope, mut next_slope, product] = [
        &mut inverse,
        &mut Zeroable::zeroed(),
        &mut Zeroable::zeroed(),
        &mut Zeroable::zeroed(),
        &mut Zeroable::zeroed(),
    ];
    field.mul_into::<false>(slope, running, &slopes[rows.count() - 1][0]);
    for row in (0..rows.count()).rev() {
        let (run, [settled, doublings], targets) = (&slopes[row][1], exceptions[row], rows.targets(row));
        rows.prefetch_targets(row.wrapping_sub(LOOKAHEAD.div_ceil(2 * F::WIDTH)), sums);
        if row > 0 {
            field.mul_into::<false>(next, running, run);
            swap(&mut running, &mut next);
        }

        upcoming[0].prefetch_targets(row, sums);
        let x1 = field.gather(sums, targets);
        field.square_into::<true>(product, slope);
        let mut x3 = field.sub(&field.sub(product, &field.add(&x1, &x1)), run);
        if doublings != 0 {
            x3 = field.select(doublings, &field.add(&x3, run), &x3);
        }
        x3 = field.reduce(&x3);
        if settled != 0 {
            x3 = field.select(settled, &x1, &x3);
        }
        field.scatter(&x3, sums, targets);
        let drop = field.relax(&field.sub(&x1, &x3));
        if row > 0 {
            field.mul_into::<false>(next_slope, running, &slopes[row - 1][0]);
        }

        upcoming[0].prefetch_sources(row, sums);
        field.mul_into::<true>(product, slope, &drop);
        upcoming[1].prefetch_targets(row, sums);
        upcoming[1].prefetch_sources(row, sums);
        let y1 = field.gather(&sums[F::STORED_WORDS..], targets);
        let mut y3 = field.reduce(&field.sub(product, &y1));
        if settled != 0 {
            y3 = field.select(settled, &y1, &y3);
        }
        field.scatter(&y3, &mut sums[F::STORED_WORDS..], targets);
        swap(&mut slope, &mut next_slope);
    }
}

/// Gives the lanes of a row that have no chord a slope that spoils nothing: the tangent for a doubling, and
/// anything with a denominator of 1 where the sum is known at once. Those sums go straight to their targets.
#[inline(always)]
fn mend<F: Lanes>(
    rows: &Rows<'_, F>,
    row: usize,
    constants: &Constants<F>,
    sums: &mut [u64],
    [rise, run]: [&mut F::Vector; 2],
) -> Exceptions {
    let (field, targets, sources) = (rows.field, rows.targets(row), rows.sources(row));
    let (p, q) = (Affine::gather(field, sums, targets), source_points(rows, row, sums));
    let [p_infinite, p_origin] = p.stored_marks(field, constants.origin.as_ref(), sums, targets);
    let [q_infinite, q_origin] =
        q.stored_marks(field, constants.origin.as_ref(), sources.table.unwrap_or(sums), sources.at::<F>());
    let zero = &Zeroable::zeroed();
    if p_origin | q_origin != 0 {
        *run = field.relax(&field.sub(&field.select(q_origin, zero, &q.x), &field.select(p_origin, zero, &p.x)));
    }
    let same_x = zeros(field, run) & !(p_infinite | q_infinite);
    // With the same `x`, the two `y` are equal or opposite, so the filters mostly decide. A point of order 2 has both.
    let mut doublings = same_x & field.maybe_zero(rise);
    if doublings & field.maybe_zero(&field.add(&p.y, &q.y)) != 0 {
        doublings &= field.zeros(rise) & !zeros(field, &p.y);
    }
    let cancelled = same_x & !doublings;
    let settled = p_infinite | q_infinite | cancelled;

    if doublings != 0 {
        let square = field.square(&p.x);
        let mut tangent = field.add(&field.add(&square, &square), &square);
        if let Some(a) = &constants.a {
            tangent = field.add(&tangent, a);
        }
        *rise = field.select(doublings, &field.reduce(&tangent), rise);
        *run = field.select(doublings, &field.relax(&field.add(&p.y, &p.y)), run);
    }
    if settled | p_origin != 0 {
        *run = field.select(settled, &field.one(), run);
        let mut sum = p;
        if p_infinite != 0 {
            sum.x = field.select(p_infinite, &q.x, &sum.x);
            sum.y = field.select(p_infinite, &field.reduce(&q.y), &sum.y);
        }
        sum.x = field.select(cancelled | p_origin & !settled, zero, &sum.x);
        sum.y = field.select(cancelled, zero, &sum.y);
        sum.scatter(field, sums, targets);
    }
    [settled, doublings]
}
