//! Sums of a few multiples by public scalars, with shared doublings.

use crypto_bigint::U320;

use super::law::{Affine, Fractional};
use super::mul::mul;
use super::tables::{self, HALF_BITS, SLIDING_BITS};
use crate::arith::Quintic;
use crate::lanes::{self, Element, MAX_WIDTH, SingleTask, Vector};
use crate::scalar::{FixedWindows, Scalar, SlidingWindows, WINDOW_BITS};

/// The width of the sliding windows over a point that has no stored table.
const POINT_BITS: usize = 5;

/// A point, and its multiplier as a magnitude and a sign.
type Term<'a> = (&'a Fractional, (Scalar, bool));

fn odd_multiples<E: Element>(point: &Fractional<E>) -> [Fractional<E>; 1 << (POINT_BITS - 2)] {
    let (mut multiples, twice) = ([*point; 1 << (POINT_BITS - 2)], point.double_times(1));
    for index in 1..multiples.len() {
        multiples[index] = multiples[index - 1].add(&twice);
    }
    multiples
}

/// `s·G` plus the terms.
pub(crate) fn combine<const N: usize>(s: &Scalar, terms: [Term<'_>; N]) -> Fractional {
    lanes::dispatch_single(lanes::backend(), Combination { s, terms })
}

struct Combination<'a, const N: usize> {
    s: &'a Scalar,
    terms: [Term<'a>; N],
}

impl<const N: usize> SingleTask for Combination<'_, N> {
    type Output = Fractional;

    fn run<E: Element>(self, like: E) -> Fractional {
        outlined!(like, straus(&like, self.s, self.terms).store())
    }
}

#[inline(always)]
fn straus<E: Element, const N: usize>(like: &E, s: &Scalar, terms: [Term<'_>; N]) -> Fractional<E> {
    let halves = [s.0.bitand(&U320::MAX.shr_vartime(HALF_BITS)), s.0.shr_vartime(HALF_BITS)];
    let halves = halves.map(|half| SlidingWindows::new_vartime(&half, false, SLIDING_BITS));
    let multiples = terms.map(|(point, _)| odd_multiples(&Fractional::load(like, point)));
    let windows = terms.map(|(_, (scalar, negative))| SlidingWindows::new_vartime(&scalar.0, negative, POINT_BITS));

    let mut sum = Fractional::neutral(like);
    // Doublings wait for the next digit, because they are cheaper in runs.
    let mut last_position = None;
    for position in (0..SlidingWindows::LENGTH).rev() {
        if halves.iter().chain(&windows).all(|scalar| scalar.digits[position] == 0) {
            continue;
        }
        if let Some(last) = last_position.replace(position) {
            sum = sum.double_times((last - position) as u32);
        }
        let [lower, upper] = halves.each_ref().map(|half| i32::from(half.digits[position]));
        if lower != 0 {
            sum = sum.add_affine(&Affine::load(like, &tables::small_multiple_vartime(lower)));
        }
        if upper != 0 {
            sum = sum.add_affine(&Affine::load(like, &tables::upper_multiple_vartime(upper)));
        }
        for (table, scalar) in multiples.iter().zip(&windows) {
            let digit = scalar.digits[position];
            if digit != 0 {
                let entry = &table[usize::from(digit.unsigned_abs() / 2)];
                sum = if digit < 0 { sum.add(&entry.neg()) } else { sum.add(entry) };
            }
        }
    }
    match last_position {
        Some(last @ 1..) => sum.double_times(last as u32),
        _ => sum,
    }
}

/// `s·G + k·q` in each lane. Lanes move in step, so the windows are fixed, and `s` takes two of them at a time.
#[inline(always)]
pub(crate) fn mul_add_lanes<F: Vector>(
    s: &[FixedWindows; MAX_WIDTH],
    k: &[FixedWindows; MAX_WIDTH],
    q: &Fractional<Quintic<F>>,
) -> Fractional<Quintic<F>> {
    mul(
        q,
        k,
        #[inline(always)]
        |sum, index| {
            if index % 2 == 0 {
                let mut terms = [Affine::NEUTRAL; MAX_WIDTH];
                for (term, s) in terms[..F::WIDTH].iter_mut().zip(s) {
                    *term = tables::small_multiple_vartime(s.digit(index) + (s.digit(index + 1) << WINDOW_BITS));
                }
                let x = Quintic::gather(q.x.word(), |lane| &terms[lane].x);
                *sum = sum.add_affine(&Affine { x, u: Quintic::gather(q.x.word(), |lane| &terms[lane].u) });
            }
        },
    )
}

/// Whether `s·G + k·q = r`. With `k = c/d`, that is `(d·s)·G + c·q − d·r = 0`, which has half the doublings.
pub(crate) fn verify(s: &Scalar, k: &Scalar, q: &Fractional, r: &Fractional) -> bool {
    let [c, (d, d_negative)] = k.split_vartime();
    let ds = if d_negative { -(d * s) } else { d * s };
    combine(&ds, [(q, c), (r, (d, !d_negative))]).u.is_zero().reveal()
}
