//! Counts scalars by their length. It looks at every one, since a sample can be fooled, so it has to be quick.

use alloc::vec::Vec;

use msm_field::words;

use super::recode::{Recoding, Source};
use crate::big;

/// How many scalars there are of each length.
#[derive(Clone, Debug)]
pub struct Census {
    /// By the bits that they need with a sign, which is 0 for zero: those that are short as negatives second, and all
    /// others first. A scalar that is nearly as long as the order may count as the longest.
    counts: Vec<[usize; 2]>,
}

impl Census {
    /// No scalars of this order.
    pub fn new(order: &[u64]) -> Self {
        Self { counts: alloc::vec![[0; 2]; words::bit_length(order) + 2] }
    }

    /// Adds the scalars of `other`.
    pub fn merge(&mut self, other: &Self) {
        let counts = self.counts.as_flattened_mut().iter_mut().zip(other.counts.as_flattened());
        counts.for_each(|(own, other)| *own = own.saturating_add(*other));
    }

    /// The scalars that [`Recoding::ShortNegatives`] takes as negatives.
    pub fn short_negatives(&self) -> usize {
        self.counts.iter().map(|[_, negatives]| negatives).sum()
    }

    /// Lengths, each with a number of parts. No part of `recoding` is longer than this says.
    pub fn parts(&self, recoding: Recoding) -> impl Iterator<Item = (usize, f32)> {
        let full = self.counts.len() - 1;
        let kinds = self.counts.iter().enumerate().skip(1).filter(|(_, counts)| **counts != [0; 2]);
        kinds.flat_map(move |(length, counts)| {
            let [positives, negatives] = counts.map(|count| count as f32);
            match recoding {
                Recoding::Exact => [(length, positives), (full, negatives)],
                Recoding::Corrections => [(2, negatives), (0, 0.0)],
                Recoding::Split(lattice) if length > lattice.whole_bits => [(lattice.bits, positives + negatives); 2],
                Recoding::Nearest => [(length.min(full - 1), positives + negatives), (0, 0.0)],
                _ => [(length, positives + negatives), (0, 0.0)],
            }
        })
    }
}

/// Tells the usual scalars, which are far from both 0 and `r`, without leaving Montgomery form.
///
/// The words `mᵢ` stand for `s = Σ mᵢ·cᵢ mod r`, with `cᵢ = 2^(64i)/R mod r`. So `s/r` is the fraction of `Σ mᵢ·cᵢ/r`,
/// and 128 bits of each `cᵢ/r` give its top 64 to within `N` units.
pub(super) struct Fractions<const N: usize>([u128; N]);

impl<const N: usize> Fractions<N> {
    pub(super) fn new(order: &msm_field::Modulus<N>) -> Self {
        Self(core::array::from_fn(|index| {
            let mut power = [0; N];
            power[index] = 1;
            let weight = big::integer(&order.to_integer(&order.to_integer(&order.to_montgomery(&power))));
            let fraction = big::words(&((weight << 128) / big::integer(order.value())), 2);
            u128::from(fraction[0]) | u128::from(fraction[1]) << 64
        }))
    }

    /// True only if `s` and `r − s` are both above `r/2^33`, so that neither is short.
    #[inline(always)]
    fn is_long(&self, source: &Source<'_, N>, scalar: &[u64; N]) -> bool {
        const MARGIN: u64 = 1 << 32;
        let (top, whole) = if source.is_montgomery {
            let terms = scalar.iter().zip(&self.0).map(|(&word, fraction)| fraction.wrapping_mul(word.into()));
            ((terms.fold(0, u128::wrapping_add) >> 64) as u64, u64::MAX)
        } else {
            let start = source.order.bits().saturating_sub(64);
            (words::bits_from(scalar, start), words::bits_from(source.order.value(), start))
        };
        let is_reduced = source.is_montgomery || words::sub(scalar, source.order.value()).1;
        (top >= MARGIN) & (top <= whole.saturating_sub(MARGIN)) & is_reduced
    }

    pub(super) fn count(&self, source: &Source<'_, N>, scalars: &[[u64; N]], Census { counts }: &mut Census) {
        let mut ones_and_longs = ([0; 2], &mut *counts);
        source.sort_out(
            scalars,
            &mut ones_and_longs,
            |([ones, _], _), _, is_one| *ones += usize::from(is_one),
            |([_, longs], counts), _, scalar| {
                if self.is_long(source, scalar) {
                    return *longs += 1;
                }
                let integer = source.integer(scalar);
                match source.short_negative(&integer) {
                    Some(length) => counts[length + 1][1] += 1,
                    None => counts[words::bit_length(&integer) + 1][0] += 1,
                }
            },
        );
        let [ones, longs] = ones_and_longs.0;
        counts[2][0] += ones;
        counts[source.order.bits() + 1][0] += longs;
    }
}
