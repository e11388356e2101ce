//! Affine additions that share one inversion, at 5 products and a square each.
//!
//! A *row* is one vector of additions. The forward pass multiplies the rows' denominators together, and each
//! numerator by the product so far. The backward pass peels the denominators off the inverse of the whole product,
//! which leaves each slope one product away.

use core::mem::swap;

use bytemuck::{Zeroable, cast_slice_mut};
use msm_field::cpu::{Cpu, prefetch};
use msm_field::{Lanes, MAX_WIDTH, Mask};

use crate::weierstrass::Affine;
use crate::{Batch, Moves, NEGATE};

/// How many additions ahead their points are prefetched.
const LOOKAHEAD: usize = 12;

/// The lanes of a row that are no ordinary addition: those that the forward pass has *settled* without a slope,
/// and the doublings.
type Exceptions = [Mask; 2];

/// A row keeps a numerator, a denominator and its `Exceptions`.
pub(crate) const fn work_words<F: Lanes>() -> usize {
    (size_of::<[F::Vector; 2]>() + size_of::<Exceptions>()).div_ceil(8 * F::WIDTH)
}

#[inline(always)]
pub(crate) fn run<F: Lanes>(
    field: &F,
    a: Option<&F::Vector>,
    batch: &Batch<'_>,
    sums: &mut [u64],
    table: &[u64],
    work: &mut [u64],
) {
    for (moves, table) in batch.copies.iter().zip([None, Some(table)]) {
        for row in 0..moves.targets.len() / F::WIDTH {
            prefetch_row::<F>(moves, row, sums, table);
            let mut point = sources(field, moves, row, table.unwrap_or(sums));
            point.y = field.reduce(&point.y);
            point.scatter(field, sums, &moves.targets[row * F::WIDTH..]);
        }
    }

    let rows = (batch.additions[0].targets.len() + batch.additions[1].targets.len()) / F::WIDTH;
    if rows == 0 {
        return;
    }
    let (slopes, rest) = work.split_at_mut(rows * size_of::<[F::Vector; 2]>() / 8);
    let slopes: &mut [[F::Vector; 2]] = cast_slice_mut(slopes);
    let exceptions: &mut [Exceptions] = cast_slice_mut(&mut rest[..rows]);
    // The running product moves between two buffers, since a product cannot overwrite its operand.
    let [running, next] = &mut [field.one(); 2];
    let (mut running, mut next) = (running, next);

    let mut index = 0;
    for (moves, table) in batch.additions.iter().zip([None, Some(table)]) {
        for row in 0..moves.targets.len() / F::WIDTH {
            prefetch_row::<F>(moves, row, sums, table);
            let targets = &moves.targets[row * F::WIDTH..];
            let (p, q) = (
                Affine::gather(field, sums, targets),
                sources(field, moves, row, table.unwrap_or(sums)),
            );
            let [numerator, run] = &mut slopes[index];
            let run_terms = field.sub(&q.x, &p.x);
            let suspects =
                field.maybe_zero(&run_terms) | field.maybe_zero(&p.y) | field.maybe_zero(&q.y);
            *run = field.relax(&run_terms);
            let mut rise = field.relax(&field.sub(&q.y, &p.y));
            exceptions[index] = [0; 2];
            if suspects != 0 {
                exceptions[index] = field.cpu().run(
                    #[inline(always)]
                    || {
                        let q = sources(field, moves, row, table.unwrap_or(sums));
                        mend(field, a, sums, targets, &q, [&mut rise, run])
                    },
                );
            }
            field.mul_into::<false>(next, running, run);
            field.mul_into::<false>(numerator, running, &rise);
            swap(&mut running, &mut next);
            index += 1;
        }
    }

    *running = field.invert(running);
    let [slope, product] = &mut [F::Vector::zeroed(); 2];
    for moves in batch.additions.iter().rev() {
        for row in (0..moves.targets.len() / F::WIDTH).rev() {
            index -= 1;
            let ([numerator, run], [settled, doublings]) = (&slopes[index], exceptions[index]);
            let targets = &moves.targets[row * F::WIDTH..];
            prefetch_points::<F>(
                sums,
                &moves.targets[row.saturating_sub(LOOKAHEAD.div_ceil(F::WIDTH)) * F::WIDTH..],
            );
            field.mul_into::<false>(slope, running, numerator);
            field.mul_into::<false>(next, running, run);
            swap(&mut running, &mut next);

            field.square_into::<true>(product, slope);
            let x1 = field.gather(sums, targets);
            let mut x3 = field.sub(&field.sub(product, &field.add(&x1, &x1)), run);
            if doublings != 0 {
                x3 = field.select(doublings, &field.add(&x3, run), &x3);
            }
            x3 = field.reduce(&x3);
            if settled != 0 {
                x3 = field.select(settled, &x1, &x3);
            }
            field.scatter(&x3, sums, targets);

            field.mul_into::<true>(product, slope, &field.relax(&field.sub(&x1, &x3)));
            let y1 = field.gather(&sums[F::STORED_WORDS..], targets);
            let mut y3 = field.reduce(&field.sub(product, &y1));
            if settled != 0 {
                y3 = field.select(settled, &y1, &y3);
            }
            field.scatter(&y3, &mut sums[F::STORED_WORDS..], targets);
        }
    }
}

/// The source points of a row. Each `y` is one term, but not reduced.
#[inline(always)]
fn sources<F: Lanes>(field: &F, moves: &Moves<'_>, row: usize, store: &[u64]) -> Affine<F> {
    let (mut at, mut negated) = ([0; MAX_WIDTH], 0);
    for (lane, &source) in moves.sources[row * F::WIDTH..][..F::WIDTH].iter().enumerate() {
        at[lane] = source & !NEGATE;
        negated |= (source & NEGATE) << lane;
    }
    let point = Affine::gather(field, store, &at);
    Affine { x: point.x, y: field.negate(negated, &point.y) }
}

/// Gives the lanes of a row that have no chord a slope that spoils nothing: the tangent for a doubling, and
/// anything with a denominator of 1 where the sum is known at once. Those sums go straight to their targets.
#[inline(always)]
fn mend<F: Lanes>(
    field: &F,
    a: Option<&F::Vector>,
    sums: &mut [u64],
    targets: &[u32],
    q: &Affine<F>,
    [rise, run]: [&mut F::Vector; 2],
) -> Exceptions {
    let p = Affine::gather(field, sums, targets);
    let (p_infinite, q_infinite) = (zeros(field, &p.y), zeros(field, &q.y));
    let same_x = zeros(field, run) & !(p_infinite | q_infinite);
    let doublings = same_x & zeros(field, rise);
    let cancelled = same_x & !doublings;
    let settled = p_infinite | q_infinite | cancelled;

    if doublings != 0 {
        let square = field.square(&p.x);
        let mut tangent = field.add(&field.add(&square, &square), &square);
        if let Some(a) = a {
            tangent = field.add(&tangent, a);
        }
        *rise = field.select(doublings, &field.reduce(&tangent), rise);
        *run = field.select(doublings, &field.relax(&field.add(&p.y, &p.y)), run);
    }
    if settled != 0 {
        *run = field.select(settled, &field.one(), run);
        let mut sum = p;
        if p_infinite != 0 {
            sum.x = field.select(p_infinite, &q.x, &sum.x);
            sum.y = field.select(p_infinite, &field.reduce(&q.y), &sum.y);
        }
        sum.y = field.select(cancelled, &Zeroable::zeroed(), &sum.y);
        sum.scatter(field, sums, targets);
    }
    [settled, doublings]
}

#[inline(always)]
fn zeros<F: Lanes>(field: &F, a: &F::Vector) -> Mask {
    if field.maybe_zero(a) == 0 { 0 } else { field.zeros(a) }
}

#[inline(always)]
fn prefetch_row<F: Lanes>(moves: &Moves<'_>, row: usize, sums: &[u64], table: Option<&[u64]>) {
    let ahead = (row + LOOKAHEAD.div_ceil(F::WIDTH)) * F::WIDTH;
    if ahead < moves.targets.len() {
        prefetch_points::<F>(sums, &moves.targets[ahead..]);
        prefetch_points::<F>(table.unwrap_or(sums), &moves.sources[ahead..]);
    }
}

#[inline(always)]
fn prefetch_points<F: Lanes>(store: &[u64], at: &[u32]) {
    const LINE_WORDS: usize = 8;
    let words = 2 * F::STORED_WORDS;
    for &start in &at[..F::WIDTH] {
        for line in 0..words.div_ceil(LINE_WORDS) {
            // The last word stands for the last line, since points need not start on one.
            prefetch(
                store,
                start as usize
                    + if (line + 1) * LINE_WORDS < words { line * LINE_WORDS } else { words - 2 },
            );
        }
    }
}
