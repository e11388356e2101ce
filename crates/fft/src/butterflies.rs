//! The transform of one line of vectors, from natural to bit-reversed order.
//!
//! A block holds a polynomial modulo `x^(2h) − w²`. Its halves `a` and `b` become the remainders `a ± w·b` modulo
//! `x^h ∓ w`. So a whole block takes one root `w`, and block number `i` of any stage takes the same one.

use msm_field::cpu::Cpu;
use msm_field::{Linear, SUM_TERMS};

use crate::tables::Factors;

/// A part of this size stays in the first cache, beside its roots.
const CACHED_BYTES: usize = 16 << 10;

/// Transforms `line`, whose entries have at most `terms` terms each. They end with at most `most`, which is
/// [`SUM_TERMS`] or one more.
pub(crate) fn transform_line<F: Linear>(
    field: &F,
    roots: &Factors<'_, F>,
    line: &mut [F::Vector],
    terms: usize,
    most: usize,
) {
    Stages { field, roots, most }.descend(line, 0, terms);
}

struct Stages<'a, F: Linear> {
    field: &'a F,
    roots: &'a Factors<'a, F>,
    most: usize,
}

impl<F: Linear> Stages<'_, F> {
    /// Runs the remaining stages of block `number`.
    fn descend(&self, block: &mut [F::Vector], mut number: usize, mut terms: usize) {
        let mut half = block.len() / 2;
        while half > 0 {
            terms = self.stage(block, half, number, terms);
            if size_of_val(block) > CACHED_BYTES {
                let (low, high) = block.split_at_mut(half);
                self.descend(low, 2 * number, terms);
                return self.descend(high, 2 * number + 1, terms);
            }
            (half, number) = (half / 2, 2 * number);
        }
    }

    /// One stage on the blocks from `first` on. Returns the terms that it leaves.
    fn stage(&self, blocks: &mut [F::Vector], half: usize, first: usize, terms: usize) -> usize {
        let (field, most) = (self.field, if half == 1 { self.most } else { SUM_TERMS });
        // Block 0 has the root 1. If it is alone, its halves may be short enough to add as they are.
        let is_plain = first == 0 && blocks.len() == 2 * half && 2 * terms <= most;
        let reduces = terms >= most;
        if reduces {
            reduce_low_halves(field, blocks, half);
        }
        let (unit, others) = blocks.split_at_mut(if first == 0 { 2 * half } else { 0 });
        if first == 0 {
            unit_butterflies(field, unit, is_plain);
        }
        butterflies(field, self.roots, others, half, first.max(1));
        if is_plain {
            2 * terms
        } else if reduces {
            2
        } else {
            terms + 1
        }
    }
}

fn reduce_low_halves<F: Linear>(field: &F, blocks: &mut [F::Vector], half: usize) {
    field.cpu().run_transform(
        #[inline(always)]
        move || {
            for block in blocks.chunks_mut(2 * half) {
                for a in &mut block[..half] {
                    *a = field.reduce(a);
                }
            }
        },
    );
}

fn unit_butterflies<F: Linear>(field: &F, block: &mut [F::Vector], is_plain: bool) {
    field.cpu().run_transform(
        #[inline(always)]
        move || {
            let (low, high) = block.split_at_mut(block.len() / 2);
            for (a, b) in low.iter_mut().zip(high) {
                if !is_plain {
                    *b = field.reduce(b);
                }
                [*a, *b] = field.butterfly(a, b);
            }
        },
    );
}

fn butterflies<F: Linear>(field: &F, roots: &Factors<'_, F>, blocks: &mut [F::Vector], half: usize, first: usize) {
    field.cpu().run_transform(
        #[inline(always)]
        move || {
            let (mut rest, mut number) = (blocks, first);
            while let Some(block) = rest.split_off_mut(..2 * half) {
                let ((low, high), (factors, lane)) = (block.split_at_mut(half), roots.get(number));
                for (a, b) in low.iter_mut().zip(high) {
                    field.scaled_butterfly(a, b, factors, lane);
                }
                number += 1;
            }
        },
    );
}
