//! What the lines in c-kzg call. A function that returns false has written nothing.
//!
//! Every pointer must be valid for as many of blst's points or field elements as its description gives.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use msm_engine::Table;
use once_cell::race::OnceBox;

use super::cells::{self, BLOB, CELL, CELLS};
use super::g1::{G1, POINT, SCALAR, one_thread, scalars};
use crate::call::trace;

/// Below this size blst's sum is as fast.
const FEWEST_POINTS: usize = 4;

/// The tables of one setup. Each is built by the first call that needs it, so a verifier pays for none.
#[derive(Default)]
struct Tables {
    lagrange: OnceBox<Option<Table>>,
    columns: OnceBox<Option<Table>>,
}

/// Copies, since blst's limbs need not be aligned as words.
unsafe fn read(start: *const u8, count: usize) -> Vec<u64> {
    let mut words = vec![0u64; count];
    // SAFETY: the caller vouches for `count` words at `start`.
    unsafe { start.copy_to_nonoverlapping(words.as_mut_ptr().cast(), size_of_val(&words[..])) };
    words
}

/// Writes the result of `task`, unless it declines.
unsafe fn answer(out: *mut u8, task: impl FnOnce(G1) -> Option<Vec<u64>>) -> bool {
    let Some(words) = G1::if_faster().and_then(task) else { return false };
    // SAFETY: the caller vouches for room for the result.
    unsafe { out.copy_from_nonoverlapping(words.as_ptr().cast(), size_of_val(&words[..])) };
    true
}

#[unsafe(no_mangle)]
extern "C" fn msm_kzg_new() -> Box<Tables> {
    Box::default()
}

#[unsafe(no_mangle)]
extern "C" fn msm_kzg_free(_: Option<Box<Tables>>) {}

/// One point from `count` points and scalars.
#[unsafe(no_mangle)]
unsafe extern "C" fn msm_kzg_sum(out: *mut u8, points: *const u8, scalars: *const u8, count: usize) -> bool {
    // SAFETY: the lengths are those of the description.
    count >= FEWEST_POINTS
        && unsafe { answer(out, |g1| g1.sum(&read(points, count * POINT), &read(scalars, count * SCALAR))) }
}

/// `count` points from as many, and from one root of that order.
#[unsafe(no_mangle)]
unsafe extern "C" fn msm_kzg_fft(out: *mut u8, points: *const u8, count: usize, root: *const u8) -> bool {
    // SAFETY: the lengths are those of the description.
    unsafe { answer(out, |g1| g1.fft(&read(points, count * POINT), &read(root, SCALAR))) }
}

/// One point from the setup's 4096 Lagrange points, and as many values.
#[unsafe(no_mangle)]
unsafe extern "C" fn msm_kzg_commit(out: *mut u8, tables: &Tables, lagrange: *const u8, values: *const u8) -> bool {
    // SAFETY: the lengths are those of the description.
    unsafe {
        answer(out, |g1| {
            let build = || Box::new(g1.table(one_thread(), &g1.affine(&read(lagrange, BLOB * POINT))));
            let table = tables.lagrange.get_or_init(build).as_ref()?;
            let sum = one_thread().sum_stored(table, 0, &scalars(&read(values, BLOB * SCALAR))).ok();
            sum.inspect(|_| trace("sum", BLOB))
        })
    }
}

/// 128 proofs from the setup's 128 columns of 64 points, 4096 coefficients, and one root of order 128.
#[unsafe(no_mangle)]
unsafe extern "C" fn msm_kzg_cell_proofs(
    out: *mut u8,
    tables: &Tables,
    columns: &[*const u8; CELLS],
    coefficients: *const u8,
    root: *const u8,
) -> bool {
    // SAFETY: the lengths are those of the description.
    unsafe {
        answer(out, |g1| {
            let build = || Box::new(cells::table(g1, &columns.map(|column| read(column, CELL * POINT)).concat()));
            let table = tables.columns.get_or_init(build).as_ref()?;
            cells::proofs(g1, table, &read(coefficients, BLOB * SCALAR), &read(root, SCALAR))
        })
    }
}
