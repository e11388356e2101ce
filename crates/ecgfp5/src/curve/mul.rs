//! Multiplication by a scalar in constant time, with one scalar for each lane.

use super::law::{Affine, Fractional};
use super::tables;
use crate::arith::{Digit, Entry, lookup};
use crate::field::Fp;
use crate::lanes::{Element, SingleTask, Vector};
use crate::scalar::{FixedWindows, Scalar, WINDOW_BITS, WINDOW_ENTRIES, WINDOWS};

/// `scalar·point`, or `scalar·G` without a point.
pub(crate) struct Product<'a> {
    pub(crate) point: Option<&'a Fractional>,
    pub(crate) scalar: &'a Scalar,
}

impl SingleTask for Product<'_> {
    type Output = Fractional;

    fn run<E: Element>(self, like: E) -> Fractional {
        let scalars = [FixedWindows::new(self.scalar)];
        let product = match self.point {
            Some(point) => mul(&Fractional::load(&like, point), &scalars, |_, _| ()),
            None => mul_generator(&like, &scalars),
        };
        product.store()
    }
}

#[inline(always)]
fn digit<F: Vector>(word: F, scalars: &[FixedWindows], index: usize) -> Digit<F> {
    let shifted = word.gather(
        #[inline(always)]
        |lane| Fp::small(scalars[lane].digit(index).wrapping_add(WINDOW_ENTRIES as i32) as u32),
    );
    let sign = word.gather(
        #[inline(always)]
        |lane| Fp::small(scalars[lane].digit(index) as u32 >> 31),
    );
    let signed = shifted - word.constant(Fp::small(WINDOW_ENTRIES as u32));
    let negative = sign.equals(word.constant(Fp::ONE));
    Digit { magnitude: signed.select(-signed, negative), negative }
}

/// `scalar·point`. After each window, `extend` may add to the sum what is to share the doublings that are left.
#[inline(always)]
pub(super) fn mul<E: Element>(
    point: &Fractional<E>,
    scalars: &[FixedWindows],
    extend: impl Fn(&mut Fractional<E>, usize),
) -> Fractional<E> {
    outlined!(point.x, {
        let mut multiples = [*point; WINDOW_ENTRIES];
        for index in 1..WINDOW_ENTRIES {
            multiples[index] =
                if index % 2 == 1 { multiples[index / 2].double_times(1) } else { multiples[index - 1].add(point) };
        }
        let mut sum = multiple(&multiples, scalars, WINDOWS - 1);
        for index in (0..WINDOWS - 1).rev() {
            let term = multiple(&multiples, scalars, index);
            sum = sum.double_times(WINDOW_BITS as u32).add(&term);
            extend(&mut sum, index);
        }
        sum
    })
}

#[inline(always)]
fn multiple<E: Element>(
    table: &[Fractional<E>; WINDOW_ENTRIES],
    scalars: &[FixedWindows],
    index: usize,
) -> Fractional<E> {
    let like = &table[0].x;
    outlined!(like, {
        let digit = digit(like.word(), scalars, index);
        let entry = lookup(
            &digit,
            WINDOW_ENTRIES,
            #[inline(always)]
            |entry| table[entry],
        );
        entry.select(&Fractional::neutral(like), digit.has_magnitude(0))
    })
}

/// `scalar·G`. Each window has a table of its own, so there is no doubling.
#[inline(always)]
fn mul_generator<E: Element>(like: &E, scalars: &[FixedWindows]) -> Fractional<E> {
    outlined!(like, {
        let mut sum = Fractional::neutral(like);
        for index in 0..WINDOWS {
            sum = sum.add_affine(&generator_multiple(like, scalars, index));
        }
        sum
    })
}

#[inline(always)]
fn generator_multiple<E: Element>(like: &E, scalars: &[FixedWindows], index: usize) -> Affine<E> {
    outlined!(like, {
        let (digit, table) = (digit(like.word(), scalars, index), tables::window(index));
        let entry = lookup(
            &digit,
            WINDOW_ENTRIES,
            #[inline(always)]
            |entry| Affine::load(like, &table[entry]),
        );
        entry.select(&Affine::load(like, &Affine::NEUTRAL), digit.has_magnitude(0))
    })
}
