//! Tables of products, a few lanes at a time.

use bytemuck::Zeroable;
use msm_field::cpu::Cpu;
use msm_field::{Linear, Mask};

/// Constants that are prepared for [`Linear::scale`].
pub(crate) struct Factors<'a, F: Linear>(&'a [F::Vector]);

impl<'a, F: Linear> Factors<'a, F> {
    /// The vectors that `len` factors take.
    pub(crate) fn vectors(len: usize) -> usize {
        len.div_ceil(F::WIDTH) * F::FACTOR_VECTORS
    }

    /// Fills `memory` with the [`products`] of `generators`.
    pub(crate) fn new(field: &F, memory: &'a mut [F::Vector], one: &[u64], generators: &[&[u64]]) -> Self {
        let count = memory.len() / F::FACTOR_VECTORS;
        products(field, &mut memory[..count], one, generators);
        // From the end, so that no product is overwritten before its turn.
        for index in (0..count).rev() {
            let product = memory[index];
            prepare(field, &mut memory[index * F::FACTOR_VECTORS..], &product);
        }
        Self(memory)
    }

    /// The factors that include number `index`, and its lane.
    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> (&[F::Vector], usize) {
        (&self.0[index / F::WIDTH * F::FACTOR_VECTORS..][..F::FACTOR_VECTORS], index % F::WIDTH)
    }
}

/// [`Linear::prepare`] as a real call.
pub(crate) fn prepare<F: Linear>(field: &F, factors: &mut [F::Vector], a: &F::Vector) {
    field.cpu().run(
        #[inline(always)]
        || field.prepare(factors, a),
    );
}

/// Makes lane `i` of `out`, counted through all its vectors, the product of `start` and of the generators that the
/// bits of `i` select. A missing generator is 1. For an element's repeated squares, these are its powers.
pub(crate) fn products<F: Linear>(field: &F, out: &mut [F::Vector], start: &[u64], generators: &[&[u64]]) {
    let (within, between) = generators.split_at(generators.len().min(F::WIDTH.ilog2() as usize));
    field.cpu().run(
        #[inline(always)]
        || {
            out[0] = field.splat(start);
            for (bit, generator) in within.iter().enumerate() {
                let lanes: Mask = (0..F::WIDTH).map(|lane| (lane as Mask >> bit & 1) << lane).sum();
                out[0] = field.select(lanes, &field.mul(&out[0], &field.splat(generator)), &out[0]);
            }
            let mut generator = Zeroable::zeroed();
            for index in 1..out.len() {
                let bit = index.ilog2() as usize;
                let lower = out[index - (1 << bit)];
                out[index] = match between.get(bit) {
                    Some(words) => {
                        if index.is_power_of_two() {
                            generator = field.splat(words);
                        }
                        field.mul(&lower, &generator)
                    }
                    None => lower,
                };
            }
        },
    );
}
