//! Multiples of the generator G.
//!
//! `tables.bin` holds each point as the encodings of x and u. A test recomputes it and, if the two differ, says
//! where it has saved the right contents.

use super::law::Affine;
use crate::arith::Quintic;
use crate::field::Fp;
use crate::scalar::{WINDOW_BITS, WINDOW_ENTRIES, WINDOWS};

/// The width of the sliding windows over the two halves of a public scalar.
pub(super) const SLIDING_BITS: usize = 8;
/// Where the upper half of a scalar starts.
pub(super) const HALF_BITS: u32 = 160;

const ODD_ENTRIES: usize = 1 << (SLIDING_BITS - 2);
const FIXED_POINTS: usize = WINDOWS * WINDOW_ENTRIES;
/// The largest digit that two fixed windows make together.
const SMALL_POINTS: usize = WINDOW_ENTRIES * (1 + (1 << WINDOW_BITS));
const POINTS: usize = FIXED_POINTS + SMALL_POINTS + ODD_ENTRIES;

const BYTES: &[u8; 80 * POINTS] = include_bytes!("tables.bin");

const fn element(index: usize) -> Quintic<Fp> {
    Quintic(five!(|i| Fp::new(u64::from_le_bytes(BYTES.as_chunks().0[5 * index + i]))))
}

const fn point(index: usize) -> Affine {
    Affine { x: element(2 * index), u: element(2 * index + 1) }
}

pub(crate) const GENERATOR: Affine = point(0);

static TABLE: [Affine; POINTS] = {
    let mut table = [Affine::NEUTRAL; POINTS];
    let mut index = 0;
    while index < POINTS {
        table[index] = point(index);
        index += 1;
    }
    table
};

/// 1 to 16 times `32^index·G`.
#[inline(always)]
pub(crate) fn window(index: usize) -> &'static [Affine; WINDOW_ENTRIES] {
    &TABLE.as_chunks().0[index]
}

/// `digit·G`, for a magnitude of at most 528.
#[inline(always)]
pub(super) fn small_multiple_vartime(digit: i32) -> Affine {
    match digit.unsigned_abs() as usize {
        0 => Affine::NEUTRAL,
        magnitude => signed(&TABLE[FIXED_POINTS..][..SMALL_POINTS][magnitude - 1], digit),
    }
}

/// `digit·2^160·G`, for an odd magnitude of at most 127.
#[inline(always)]
pub(super) fn upper_multiple_vartime(digit: i32) -> Affine {
    signed(&TABLE[FIXED_POINTS + SMALL_POINTS..][digit.unsigned_abs() as usize / 2], digit)
}

#[inline(always)]
fn signed(point: &Affine, sign: i32) -> Affine {
    if sign < 0 { Affine { x: point.x, u: point.u.neg() } } else { *point }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use core::iter::successors;
    use std::vec::Vec;

    use super::*;
    use crate::curve::Fractional;
    use crate::field::Fp5;

    fn compute() -> Vec<u8> {
        let generator = Fractional::decode(&Quintic::from_base(Fp::new(4))).0;
        let shifts = |bits: u32| successors(Some(generator), move |base| Some(base.double_times(bits)));
        let steps = |first, step: Fractional| successors(Some(first), move |last| Some(step.add(last)));
        let fixed = shifts(WINDOW_BITS as u32).take(WINDOWS).flat_map(|base| steps(base, base).take(WINDOW_ENTRIES));
        let small = steps(generator, generator).take(SMALL_POINTS);
        let upper = generator.double_times(HALF_BITS);
        let odd = steps(upper, upper.add(&upper)).take(ODD_ENTRIES);
        let points = fixed.chain(small).chain(odd).map(Fractional::to_affine);
        points.flat_map(|point| [point.x, point.u]).flat_map(|element| Fp5(element).encode()).collect()
    }

    #[test]
    fn tables_hold_the_multiples_of_the_generator() {
        let expected = compute();
        if expected != BYTES {
            let path = std::env::temp_dir().join("ecgfp5-tables.bin");
            std::fs::write(&path, expected).unwrap();
            panic!("src/curve/tables.bin is wrong: replace it with {}", path.display());
        }
    }
}
