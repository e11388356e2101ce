//! The proofs of all cells of a blob, by Feist and Khovratovich's method (ePrint 2023/033).
//!
//! The quotients' commitments are a sum of 64 products of a Toeplitz matrix with points of the setup. Each matrix lies in
//! a circulant one of size 128, which the FFT makes diagonal. c-kzg keeps the transformed points, as 128 columns of 64.

use alloc::vec;
use alloc::vec::Vec;

use msm_engine::Table;
use msm_fft::{Direction, Domain, Order, Root};

use super::g1::{G1, POINT, SCALAR, one_thread, points, scalars};
use crate::call::trace;

/// The field elements in a cell and in a blob, and the cells of an extended blob.
pub(super) const CELL: usize = 64;
pub(super) const BLOB: usize = 4096;
pub(super) const CELLS: usize = 2 * BLOB / CELL;

/// One table of all columns. It declines points outside the subgroup, as [`G1::fft`] does.
pub(super) fn table(g1: G1, columns: &[u64]) -> Option<Table> {
    let affine = &g1.affine(columns);
    one_thread().check_points(g1.0, &points(affine)).ok()?;
    g1.table(one_thread().assume_subgroup(), affine)
}

/// The Jacobian proofs in natural order, for a polynomial's coefficients and a `root` of order [`CELLS`].
pub(super) fn proofs(g1: G1, columns: &Table, coefficients: &[u64], root: &[u64]) -> Option<Vec<u64>> {
    let order = g1.0.order().prime();
    let inverse_root = &order.field(None).inverse(root.to_vec());

    // The inverse transform with the inverse root is the forward one over 128, which spares the points that division.
    let mut circulants: Vec<_> = (0..CELL).map(|place| circulant(coefficients, place)).collect();
    let vectors = &mut Vec::from_iter(circulants.iter_mut().map(Vec::as_mut_slice));
    let domain = Domain::new(order.value(), Root::Exact(inverse_root), CELLS).ok()?;
    domain.transform(Direction::Inverse, Order::Natural, vectors, one_thread()).ok()?;
    let column = |index: usize| circulants.iter().flat_map(move |vector| &vector[index * SCALAR..][..SCALAR]);
    let by_column: Vec<u64> = (0..CELLS).flat_map(column).copied().collect();

    let mut sums = vec![0; CELLS * POINT];
    let jobs = by_column.chunks(CELL * SCALAR).enumerate().map(|(index, words)| Ok((index * CELL, scalars(words))));
    let emit = &mut |index: usize, sum: &[u64]| {
        sums[index * POINT..][..POINT].copy_from_slice(sum);
        Ok(())
    };
    one_thread().sum_stored_each(columns, jobs, emit).ok()?;

    let fft = |affine: &[u64], root| one_thread().assume_subgroup().fft_points(g1.0, &points(affine), root, None).ok();
    let mut quotients = fft(&g1.affine(&sums), inverse_root)?;
    // The upper half comes from the rows that only made the matrices circulant.
    let half = quotients.len() / 2;
    quotients[half..].fill(0);
    let proofs = fft(&quotients, root)?;
    trace("sum", CELLS * CELL);
    Some(g1.jacobian(&proofs))
}

/// The first column of the circulant matrix for one place in a cell. Going up from its first entry, and round the end,
/// it has every 64th coefficient from the top down, but for the lowest.
fn circulant(coefficients: &[u64], place: usize) -> Vec<u64> {
    let mut vector = vec![0; CELLS * SCALAR];
    let from_top = coefficients.chunks(SCALAR).rev().skip(place).step_by(CELL);
    for (step, coefficient) in from_top.take(BLOB / CELL - 1).enumerate() {
        vector[(CELLS - step) % CELLS * SCALAR..][..SCALAR].copy_from_slice(coefficient);
    }
    vector
}
