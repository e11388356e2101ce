//! Cuts a transform into short ones, by Bailey's four steps, and makes their tables.
//!
//! The vector is a matrix of `R` rows and `C` columns. In natural order, `x[C·j + c]` is in row `j` and column `c`.
//! A transform of each column turns `j` into `k`. Then the entry in row `k` and column `c` is *weighed* by `root^(ck)`,
//! and a transform of each row turns `c` into `l`. That leaves `X[k + R·l]`, so a transposition ends the work. Storing
//! `k` and `l` bit-reversed gives bit-reversed order with no transposition. Bit-reversed input takes the mirrored
//! steps: rows, weights and columns.
//!
//! All columns need the same roots, and so do all rows. So the lanes are neighbouring columns or rows, and the tables
//! have about `√n` entries. The weights of a column are a geometric series, which is computed as it is used. It also
//! carries the scale, and the share of a coset's powers that is constant along a row or a column.
//!
//! A short vector can instead be a single row. Each lane then has a vector of its own, and there are no weights.

use alloc::vec::Vec;

use msm_field::Linear;

use crate::constants::Formula;
use crate::kind::Order;
use crate::tables::{Factors, products};

/// The matrix is a square, two squares side by side, or a single row.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
}

impl Shape {
    /// The shape for `count` vectors of `size` elements. A single row has tables of up to 40 times its own size.
    pub(crate) fn new(size: usize, count: usize) -> Self {
        let is_single_row = size < 64 || (size <= 1024 && count >= 64);
        let rows = if is_single_row { 1 } else { 1 << (size.ilog2() / 2) };
        Self { rows, columns: size / rows }
    }

    pub(crate) fn is_single_row(self) -> bool {
        self.rows == 1
    }

    /// The vectors that a thread works in: a line, and either one vector's factors or room to gather single rows.
    pub(crate) fn buffer_vectors<F: Linear>(self) -> usize {
        self.columns + if self.is_single_row() { self.columns } else { F::FACTOR_VECTORS }
    }

    /// The vectors for the first weights, and also those for their ratios.
    fn weight_vectors<F: Linear>(self) -> usize {
        if self.is_single_row() { 0 } else { self.columns / F::WIDTH }
    }

    /// The length of the lines that need factors beside the weights, or 0.
    fn shift_len(self, formula: &Formula, order: Order) -> usize {
        let rows_come_first = order == Order::ReversedInput;
        if self.is_single_row() && !formula.is_plain() {
            self.columns
        } else if !formula.before.is_empty() {
            if rows_come_first { self.columns } else { self.rows }
        } else if !formula.after.is_empty() {
            if rows_come_first { self.rows } else { self.columns }
        } else {
            0
        }
    }

    /// The vectors that the tables take.
    pub(crate) fn table_vectors<F: Linear>(self, formula: &Formula, order: Order) -> usize {
        let factors = Factors::<F>::vectors(self.columns / 2) + Factors::<F>::vectors(self.shift_len(formula, order));
        factors + 2 * self.weight_vectors::<F>()
    }
}

pub(crate) struct Plan<'a, F: Linear> {
    pub(crate) field: F,
    pub(crate) shape: Shape,
    pub(crate) order: Order,
    /// The first half of a row's roots, in bit-reversed order. A column's are a prefix of these.
    pub(crate) roots: Factors<'a, F>,
    /// What the weights cannot carry: factors for the input of the first pass, and for the output of the last.
    pub(crate) before: Option<Factors<'a, F>>,
    pub(crate) after: Option<Factors<'a, F>>,
    /// The first weight of each column, and the ratio of its next ones.
    pub(crate) starts: &'a [F::Vector],
    pub(crate) ratios: &'a [F::Vector],
}

impl<'a, F: Linear> Plan<'a, F> {
    /// Fills `memory`, which has [`Shape::table_vectors`].
    pub(crate) fn new(field: F, shape: Shape, formula: &Formula, order: Order, memory: &'a mut [F::Vector]) -> Self {
        let [root, before, after]: [Vec<_>; 3] =
            [&formula.root, &formula.before, &formula.after].map(|list| list.chunks(F::CANONICAL_WORDS).collect());
        let (starts, memory) = memory.split_at_mut(shape.weight_vectors::<F>());
        let (ratios, memory) = memory.split_at_mut(shape.weight_vectors::<F>());
        let (roots, shifts) = memory.split_at_mut(Factors::<F>::vectors(shape.columns / 2));
        let (one, mut scale) = (&formula.one[..], &formula.scale[..]);

        if !shape.is_single_row() {
            assert!(shape.rows >= F::WIDTH, "the matrix is too small for the lanes");
            let (across, down) = if order == Order::ReversedInput { (&after, &before) } else { (&before, &after) };
            products(&field, starts, core::mem::replace(&mut scale, one), across);
            products(&field, ratios, down.first().unwrap_or(&one), &root);
        }

        let orders_from_four: Vec<_> = root[shape.rows.ilog2() as usize..].iter().rev().skip(1).copied().collect();
        let roots = Factors::new(&field, roots, one, &orders_from_four);

        // Neighbours in a line of 2^bits entries are as far apart as there are lines.
        let shift = shape.shift_len(formula, order).checked_ilog2().map(|bits| {
            let squares = if before.is_empty() { &after } else { &before };
            Factors::new(&field, shifts, scale, &squares[squares.len().saturating_sub(bits as usize)..])
        });
        let (before, after) = if before.is_empty() { (None, shift) } else { (shift, None) };
        Self { field, shape, order, roots, before, after, starts, ratios }
    }
}
