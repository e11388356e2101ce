//! The passes over the matrix that [`Plan`] describes. Each reads a line into a buffer, transforms it and writes it back.

use alloc::vec::Vec;

use bytemuck::cast_slice_mut;
use msm_field::cpu::Cpu;
use msm_field::{Linear, READ_TERMS, SUM_TERMS, strided};
use msm_host::{claim, threads};

use crate::butterflies::transform_line;
use crate::kind::{Order, reversed};
use crate::plan::{Plan, Shape};
use crate::strips::{strip_count, strips, transpose};
use crate::tables::{Factors, prepare};

/// How many rows ahead a column is fetched.
const AHEAD: usize = 8;

/// Transforms `matrix`, with a thread for each buffer.
pub(crate) fn transform_matrix<F: Linear, const N: usize>(
    plan: &Plan<'_, F>,
    matrix: &mut [u64],
    buffers: &mut [&mut [F::Vector]],
) {
    let first = Pass { plan, before: plan.before.as_ref(), after: None };
    let second = Pass { plan, before: None, after: plan.after.as_ref() };
    if plan.order == Order::ReversedInput {
        first.rows(matrix, buffers);
        second.columns(matrix, buffers);
    } else {
        first.columns(matrix, buffers);
        second.rows(matrix, buffers);
    }
    if plan.order == Order::Natural {
        transpose::<N>(matrix, plan.shape.rows, buffers.len());
    }
}

/// Transforms vectors that are single rows, one in each lane.
pub(crate) fn transform_single_rows<F: Linear>(plan: &Plan<'_, F>, rows: &mut [&mut [u64]], buffer: &mut [F::Vector]) {
    let (line, room) = buffer.split_at_mut(plan.shape.columns);
    let row_words = line.len() * F::CANONICAL_WORDS;
    let band: &mut [u64] = &mut cast_slice_mut(room)[..F::WIDTH * row_words];
    band[rows.len() * row_words..].fill(0);
    band.chunks_mut(row_words).zip(&*rows).for_each(|(copy, row)| copy.copy_from_slice(row));
    Pass { plan, before: plan.before.as_ref(), after: plan.after.as_ref() }.row_line(band, line);
    band.chunks(row_words).zip(rows).for_each(|(copy, row)| row.copy_from_slice(copy));
}

struct Pass<'a, F: Linear> {
    plan: &'a Plan<'a, F>,
    /// Factors for the input of each line, and for its output.
    before: Option<&'a Factors<'a, F>>,
    after: Option<&'a Factors<'a, F>>,
}

impl<F: Linear> Pass<'_, F> {
    fn rows(&self, matrix: &mut [u64], buffers: &mut [&mut [F::Vector]]) {
        let Shape { rows, columns } = self.plan.shape;
        let bands = matrix.chunks_mut(F::WIDTH * columns * F::CANONICAL_WORDS);
        let workers = buffers.len().min(rows / F::WIDTH);
        threads::share(&mut buffers[..workers], bands, |buffer, band| self.row_line(band, &mut buffer[..columns]));
    }

    fn columns(&self, matrix: &mut [u64], buffers: &mut [&mut [F::Vector]]) {
        let Shape { rows, columns } = self.plan.shape;
        let count = strip_count(columns, buffers.len()).min(columns / F::WIDTH);
        let (mut pieces, lines) = (strips(matrix, rows, count), columns / F::WIDTH / count);
        let workers = buffers.len().min(count);
        // Neighbouring strips share cache lines, so they must not be taken at the same time.
        let mut apart: Vec<_> = pieces.chunks_mut(rows).enumerate().collect();
        apart.sort_unstable_by_key(|(number, _)| (number % (count / workers), *number));
        threads::share(&mut buffers[..workers], apart.into_iter(), |buffer, (number, strip)| {
            for line in 0..lines {
                self.column_line(strip, line * F::WIDTH * F::CANONICAL_WORDS, number * lines + line, buffer);
            }
        });
    }

    /// Transforms a line that has been read and has `terms` terms. Entry `k` of the result is at `reversed(k)`.
    fn shift_and_transform(&self, line: &mut [F::Vector], mut terms: usize) {
        let (field, len) = (&self.plan.field, line.len());
        let shift = |line: &mut [F::Vector], factors: &Factors<'_, F>, is_reversed: bool| {
            field.cpu().run(
                #[inline(always)]
                || {
                    for index in 0..len {
                        let entry = &mut line[if is_reversed { reversed(index, len) } else { index }];
                        let (factors, lane) = factors.get(index);
                        field.scale(entry, factors, Some(lane));
                    }
                },
            );
        };
        if let Some(factors) = self.before {
            shift(line, factors, false);
            terms = 1;
        }
        transform_line(field, &self.plan.roots, line, terms, SUM_TERMS + usize::from(self.after.is_none()));
        if let Some(factors) = self.after {
            shift(line, factors, true);
        }
    }

    /// Transforms the rows of `band`, one in each lane.
    fn row_line(&self, band: &mut [u64], line: &mut [F::Vector]) {
        let Plan { field, shape: Shape { rows, columns }, order, .. } = self.plan;
        let (words, at) = (F::CANONICAL_WORDS, strided(columns * F::CANONICAL_WORDS, F::WIDTH));
        field.cpu().run(
            #[inline(always)]
            || {
                for column in 0..*columns {
                    let index = if *order == Order::ReversedInput { reversed(column, *columns) } else { column };
                    line[index] = field.read(&band[column * words..], &at);
                }
            },
        );
        self.shift_and_transform(line, READ_TERMS);
        field.cpu().run(
            #[inline(always)]
            || {
                for column in 0..*columns {
                    let place = match order {
                        Order::ReversedOutput => column,
                        // Even entries go to the left square and odd ones to the right, and each is transposed.
                        Order::Natural if *rows > 1 => (column & *rows) | reversed(column & (rows - 1), *rows),
                        _ => reversed(column, *columns),
                    };
                    field.write(&line[place], &mut band[column * words..], &at);
                }
            },
        );
    }

    /// Transforms and weighs the columns of vector `number`, which start at word `start` in each row of `strip`.
    fn column_line(&self, strip: &mut [&mut [u64]], start: usize, number: usize, buffer: &mut [F::Vector]) {
        let (Plan { field, order, .. }, rows) = (self.plan, strip.len());
        let (line, ratio) = buffer.split_at_mut(rows);
        prepare(field, ratio, &self.plan.ratios[number]);
        let at = strided(F::CANONICAL_WORDS, F::WIDTH);
        let row = |index, is_reversed| if is_reversed { reversed(index, rows) } else { index };
        let fetch = |strip: &[&mut [u64]], index: usize, is_reversed| {
            let piece = &strip[row((index + AHEAD) & (rows - 1), is_reversed)];
            claim(&piece[start..][..F::WIDTH * F::CANONICAL_WORDS]);
        };
        let weigh = |line: &mut [F::Vector], is_reversed| {
            field.cpu().run(
                #[inline(always)]
                || {
                    let mut weight = self.plan.starts[number];
                    for index in 0..rows {
                        let entry = &mut line[row(index, is_reversed)];
                        field.weigh(entry, &weight);
                        field.scale(&mut weight, ratio, None);
                    }
                },
            );
        };

        let is_second = *order == Order::ReversedInput;
        field.cpu().run(
            #[inline(always)]
            || {
                for (index, entry) in line.iter_mut().enumerate() {
                    fetch(strip, index, is_second);
                    *entry = field.read(&strip[row(index, is_second)][start..], &at);
                }
            },
        );
        if is_second {
            weigh(line, false);
            self.shift_and_transform(line, 1);
        } else {
            self.shift_and_transform(line, READ_TERMS);
            weigh(line, true);
        }
        field.cpu().run(
            #[inline(always)]
            || {
                let is_reversed = *order != Order::ReversedOutput;
                for (place, entry) in line.iter().enumerate() {
                    fetch(strip, place, is_reversed);
                    field.write(entry, &mut strip[row(place, is_reversed)][start..], &at);
                }
            },
        );
    }
}
