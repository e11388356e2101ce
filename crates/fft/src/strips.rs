//! Shares the columns of a matrix among threads, and transposes it.

use alloc::vec::Vec;

use msm_host::{claim, threads};

/// The side of the tiles that a transposition swaps. Rows lie a power of two apart, so a cache holds few of them.
const TILE: usize = 8;

/// Enough strips to keep the threads busy until the end.
pub(crate) fn strip_count(columns: usize, threads: usize) -> usize {
    if threads == 1 { 1 } else { (16 * threads).next_power_of_two().min(columns / TILE).max(1) }
}

/// A bound on the memory that the pieces of one matrix take, or those of a whole matrix for each thread.
pub(crate) fn most_slice_bytes(rows: usize, columns: usize, threads: usize) -> usize {
    2 * rows * strip_count(columns, threads).max(2 * threads) * size_of::<&[u64]>()
}

/// Cuts each of the `rows` into `count` pieces. The pieces of strip 0 come first, from its top row down.
pub(crate) fn strips(matrix: &mut [u64], rows: usize, count: usize) -> Vec<&mut [u64]> {
    let piece_words = matrix.len() / rows / count;
    let mut pieces = Vec::new();
    pieces.resize_with(rows * count, Default::default);
    for (row, words) in matrix.chunks_mut(piece_words * count).enumerate() {
        for (strip, piece) in words.chunks_mut(piece_words).enumerate() {
            pieces[strip * rows + row] = piece;
        }
    }
    pieces
}

/// A square part of a matrix, as its rows.
type Square<'a, 'b> = &'a mut [&'b mut [u64]];

/// Transposes each of the squares that stand side by side in `rows` rows of elements of `N` words.
pub(crate) fn transpose<const N: usize>(matrix: &mut [u64], rows: usize, threads: usize) {
    let squares = matrix.len() / N / rows / rows;
    let cuts = if threads == 1 { 1 } else { (4 * threads.isqrt()).next_power_of_two().min(rows / TILE).max(1) };
    let mut pieces = strips(matrix, rows, squares * cuts);
    let mut parts: Vec<_> = pieces.chunks_mut(rows / cuts).map(Some).collect();
    let mut pairs = Vec::new();
    for square in parts.chunks_mut(cuts * cuts) {
        for (row, column) in (0..cuts).flat_map(|row| (0..=row).rev().map(move |column| (row, column))) {
            pairs.extend(square[column * cuts + row].take().map(|part| (part, square[row * cuts + column].take())));
        }
    }
    threads::share(&mut alloc::vec![(); threads], pairs.into_iter(), |(), pair| match pair {
        (part, Some(mirror)) => exchange::<N>(part, 0, mirror, 0),
        (part, None) => transpose_square::<N>(part, 0),
    });
}

/// Transposes the square that starts at `column`.
fn transpose_square<const N: usize>(square: Square<'_, '_>, column: usize) {
    if square.len() > 1 {
        let (top, bottom) = square.split_at_mut(square.len() / 2);
        let middle = column + top.len();
        exchange::<N>(top, middle, bottom, column);
        transpose_square::<N>(top, column);
        transpose_square::<N>(bottom, middle);
    }
}

/// Swaps two squares that start at the given columns, and transposes both.
fn exchange<const N: usize>(a: Square<'_, '_>, a_column: usize, b: Square<'_, '_>, b_column: usize) {
    if a.len() > TILE {
        let half = a.len() / 2;
        for (i, j) in [(0, 0), (0, half), (half, half), (half, 0)] {
            exchange::<N>(&mut a[i..][..half], a_column + j, &mut b[j..][..half], b_column + i);
        }
        return;
    }
    for (a_row, b_row) in a.iter().zip(&*b) {
        claim(&a_row[a_column * N..][..a.len() * N]);
        claim(&b_row[b_column * N..][..a.len() * N]);
    }
    for (i, a_row) in a.iter_mut().enumerate() {
        for (element, b_row) in a_row.as_chunks_mut::<N>().0[a_column..].iter_mut().zip(&mut *b) {
            core::mem::swap(element, &mut b_row.as_chunks_mut().0[b_column + i]);
        }
    }
}
