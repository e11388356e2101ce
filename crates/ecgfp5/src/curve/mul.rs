//! Multiplication by a scalar in constant time, with one scalar for each lane.

use super::{Affine, Fractional, tables};
use crate::Fp;
use crate::arith::{Digit, Entry, Quintic, lookup};
use crate::lanes::Vector;
use crate::scalar::{FixedWindows, WINDOW_BITS, WINDOW_ENTRIES, WINDOWS};

#[inline(always)]
fn digit<F: Vector>(word: F, scalars: &[FixedWindows], index: usize) -> Digit<F> {
    let signed = word.gather(
        #[inline(always)]
        |lane| Fp::small(scalars[lane].digit(index).wrapping_add(WINDOW_ENTRIES as i32) as u32),
    ) - word.constant(Fp::small(WINDOW_ENTRIES as u32));
    let sign = word.gather(
        #[inline(always)]
        |lane| Fp::small(scalars[lane].digit(index) as u32 >> 31),
    );
    let negative = sign.equals(word.constant(Fp::ONE));
    Digit { magnitude: signed.select(-signed, negative), negative }
}

/// `scalar·point`.
#[inline(always)]
pub(crate) fn mul<F: Vector>(point: &Fractional<F>, scalars: &[FixedWindows]) -> Fractional<F> {
    let word = point.x.word();
    outlined!(word, {
        let mut multiples = [*point; WINDOW_ENTRIES];
        for index in 1..WINDOW_ENTRIES {
            multiples[index] =
                if index % 2 == 1 { multiples[index / 2].double_times(1) } else { multiples[index - 1].add(point) };
        }
        let mut sum = multiple(&multiples, scalars, WINDOWS - 1);
        for index in (0..WINDOWS - 1).rev() {
            let term = multiple(&multiples, scalars, index);
            sum = sum.double_times(WINDOW_BITS as u32).add(&term);
        }
        sum
    })
}

#[inline(always)]
fn multiple<F: Vector>(table: &[Fractional<F>; WINDOW_ENTRIES], scalars: &[FixedWindows], index: usize) -> Fractional<F> {
    let word = table[0].x.word();
    outlined!(word, {
        let digit = digit(word, scalars, index);
        let entry = lookup(
            &digit,
            WINDOW_ENTRIES,
            #[inline(always)]
            |entry| table[entry],
        );
        entry.select(&Fractional::neutral(word), digit.has_magnitude(0))
    })
}

/// `start + scalar·G`. Each window has a table of its own, so there is no doubling.
#[inline(always)]
pub(crate) fn mul_generator<F: Vector>(start: &Fractional<F>, scalars: &[FixedWindows]) -> Fractional<F> {
    outlined!(start.x.word(), {
        let mut sum = *start;
        for index in 0..WINDOWS {
            sum = sum.add_affine(&generator_multiple(start.x.word(), scalars, index));
        }
        sum
    })
}

#[inline(always)]
fn generator_multiple<F: Vector>(word: F, scalars: &[FixedWindows], index: usize) -> Affine<F> {
    outlined!(word, {
        let (digit, table) = (digit(word, scalars, index), tables::window(index));
        let entry = lookup(
            &digit,
            WINDOW_ENTRIES,
            #[inline(always)]
            |entry| Affine { x: Quintic::constant(word, &table[entry].x), u: Quintic::constant(word, &table[entry].u) },
        );
        let zero = entry.x.integer(0);
        entry.select(&Affine { x: zero, u: zero }, digit.has_magnitude(0))
    })
}
