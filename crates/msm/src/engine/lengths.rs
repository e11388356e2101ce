//! What the planner knows of the scalars.

use alloc::vec::Vec;

use super::input::{Jobs, ScalarForm};

/// How long the terms of an input are, from a sample.
#[derive(Clone, Debug)]
pub(super) struct Lengths {
    /// The length of each term in the sample, with its sign, ascending.
    sorted: Vec<u16>,
    /// How many terms of the input each one stands for.
    weight: f32,
    /// The most bits that a term outside the sample can have.
    pub(super) bound: usize,
}

impl Lengths {
    pub(super) fn sample(jobs: Jobs<'_>, form: ScalarForm) -> Self {
        const SAMPLES: usize = 128;
        let count = jobs.count();
        let samples = count.min(SAMPLES);
        let mut scalar = alloc::vec![0; form.parts * form.words];
        let mut sorted = Vec::with_capacity(samples * form.parts);
        for sample in 0..samples as u64 {
            // One scalar from each equal stretch, at an offset that no period in the input follows.
            let [start, end] = [sample, sample + 1].map(|sample| sample * count as u64 / samples as u64);
            let index = (start + (sample.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) % (end - start)) as usize;
            jobs.within(index..index + 1).for_each(|(_, job, range)| job.scalars(range, form, &mut scalar));
            sorted.extend(scalar.chunks(form.words).filter_map(signed_length));
        }
        sorted.sort_unstable();
        let bound = if samples == count { sorted.last().map_or(1, |&longest| longest.into()) } else { form.bits };
        Self { sorted, weight: count as f32 / samples.max(1) as f32, bound }
    }

    /// `count` terms of `bits` bits.
    pub(super) fn uniform(count: usize, bits: usize) -> Self {
        Self { sorted: alloc::vec![bits as u16], weight: count as f32, bound: bits }
    }

    /// The lengths when every `shift` bits of a term count as a term of their own.
    pub(super) fn folded(&self, shift: usize) -> Self {
        let pieces = |&length: &u16| (0..length).step_by(shift).map(move |start| (length - start).min(shift as u16));
        // A few terms say enough, and each has many pieces.
        let step = self.sorted.len() / 32 + 1;
        let mut sorted: Vec<_> = self.sorted.iter().rev().step_by(step).flat_map(pieces).collect();
        sorted.sort_unstable();
        let weight = self.weight * self.sorted.len().max(1) as f32 / self.sorted.len().div_ceil(step).max(1) as f32;
        Self { sorted, weight, bound: self.bound.min(shift) }
    }

    /// The lengths of `factor` times as much input of the same kind.
    pub(super) fn scaled(&self, factor: f32, form: ScalarForm) -> Self {
        Self { sorted: self.sorted.clone(), weight: self.weight * factor, bound: form.bits }
    }

    /// About how many terms have a digit at `bit` or above. An unlucky sample may have missed a few.
    pub(super) fn reaching(&self, bit: usize) -> f32 {
        let seen = self.sorted.len() - self.sorted.partition_point(|&length| usize::from(length) <= bit);
        (seen as f32).max(0.25) * self.weight
    }

    /// The first bit that fewer than a quarter of the terms reach that reach `bit`.
    pub(super) fn end_of_class(&self, bit: usize) -> usize {
        let longer = &self.sorted[self.sorted.partition_point(|&length| usize::from(length) <= bit)..];
        let end = longer.get(longer.len() * 3 / 4).map_or(self.bound, |&length| length.into());
        // A few bits more are cheaper in the last window than in a new one.
        let longest =
            longer.iter().map(|&length| usize::from(length)).rfind(|&length| length <= end + 4).unwrap_or(end);
        if longest + 4 >= self.bound { self.bound } else { longest }
    }
}

/// The bits that a two's complement number needs, unless it is zero.
fn signed_length(part: &[u64]) -> Option<u16> {
    let sign = (part[part.len() - 1] as i64 >> 63) as u64;
    match part.iter().rposition(|&word| word != sign) {
        Some(top) => Some((64 * (top + 1) + 1) as u16 - (part[top] ^ sign).leading_zeros() as u16),
        None => (sign != 0).then_some(1),
    }
}
