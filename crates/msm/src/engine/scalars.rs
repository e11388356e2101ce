//! The first stage: scalars become *terms*, each a signed integer with the place of its point in the table.
//! Zeros leave no term, and their points are never read.

use alloc::vec::Vec;
use core::ops::Range;

use super::input::{Jobs, ScalarForm};
use super::memory::{cut, words_for};

/// The points of one block, which is the unit in which input is loaded and shared out.
pub(super) const BLOCK_POINTS: usize = 128;
pub(super) const BLOCK_TERMS: usize = 2 * BLOCK_POINTS;

/// One number for each term of a block.
pub(super) type Row = [u32; BLOCK_TERMS];

/// The terms of one block, in rows so that digits come out of vector instructions.
pub(super) struct Terms<'a> {
    pub(super) count: usize,
    /// The length of the longest term, with its sign.
    pub(super) bits: usize,
    /// The position of each point in the table.
    pub(super) sources: &'a mut Row,
    pub(super) jobs: &'a mut Row,
    /// The values, 32 bits in each row, lowest first.
    pub(super) values: &'a mut [Row],
}

/// What a thread needs to load one block.
pub(super) struct Staging<'a> {
    scalars: &'a mut [u64],
    /// The canonical points that have a term.
    pub(super) points: &'a mut [u64],
}

impl<'a> Staging<'a> {
    pub(super) fn words(points: usize, form: ScalarForm, affine_words: usize) -> usize {
        words_for::<u64>(points * form.parts * form.words) + words_for::<u64>(points * affine_words)
    }

    pub(super) fn new(memory: &mut &'a mut [u64], points: usize, form: ScalarForm, affine_words: usize) -> Self {
        Self { scalars: cut(memory, points * form.parts * form.words), points: cut(memory, points * affine_words) }
    }
}

/// Where the points of a block go in the table, in words.
#[derive(Clone, Copy)]
pub(super) struct Slots {
    pub(super) first: usize,
    /// From a point to its image. The next point follows the last part.
    pub(super) part_stride: usize,
    pub(super) affine_words: usize,
}

/// The points of a block that have a term.
pub(super) struct Loaded {
    pub(super) points: usize,
    pub(super) needs_images: bool,
}

impl<'a> Terms<'a> {
    pub(super) fn words(form: ScalarForm) -> usize {
        words_for::<Row>(2 + 2 * form.words)
    }

    pub(super) fn new(memory: &mut &'a mut [u64], form: ScalarForm) -> Self {
        let [sources, jobs, values @ ..] = cut(memory, 2 + 2 * form.words) else { unreachable!("there are two rows") };
        Self { count: 0, bits: 0, sources, jobs, values }
    }

    /// Makes the terms of the input in `range`, and copies their points to `staging`.
    pub(super) fn load(
        &mut self,
        jobs: Jobs<'_>,
        range: Range<usize>,
        form: ScalarForm,
        slots: Slots,
        staging: &mut Staging<'_>,
    ) -> Loaded {
        (self.count, self.bits) = (0, 0);
        let mut loaded = Loaded { points: 0, needs_images: false };
        for (number, job, range) in jobs.within(range) {
            let scalars = &mut staging.scalars[..range.len() * form.parts * form.words];
            job.scalars(range.clone(), scalars);
            let (first_term, first_point) = (self.count, loaded.points);
            let mut picks = [0; BLOCK_POINTS];
            // The usual forms get loops of constant length.
            match (form.parts, form.words) {
                (2, 2) => self.push(scalars, ScalarForm { parts: 2, words: 2, ..form }, slots, &mut picks, &mut loaded),
                _ => self.push(scalars, form, slots, &mut picks, &mut loaded),
            }
            self.jobs[first_term..self.count].fill(number as u32);
            let points = &mut staging.points[first_point * slots.affine_words..];
            job.points(range.start, &picks[first_point..loaded.points], points, slots.affine_words);
        }
        self.bits = self.longest();
        loaded
    }

    /// Writes every part and keeps those that are not zero, so that no branch depends on the scalars.
    #[inline(always)]
    fn push(
        &mut self,
        scalars: &[u64],
        form: ScalarForm,
        slots: Slots,
        picks: &mut [u8; BLOCK_POINTS],
        loaded: &mut Loaded,
    ) {
        let (mut count, values) = (self.count, &mut self.values[..2 * form.words]);
        for (pick, scalar) in scalars.chunks_exact(form.parts * form.words).enumerate() {
            let before = count;
            for (index, part) in scalar.chunks_exact(form.words).enumerate() {
                let mut any = 0;
                for (i, &word) in part.iter().enumerate() {
                    (values[2 * i][count], values[2 * i + 1][count]) = (word as u32, (word >> 32) as u32);
                    any |= word;
                }
                self.sources[count] = (slots.first + (loaded.points * form.parts + index) * slots.part_stride) as u32;
                count += usize::from(any != 0);
                loaded.needs_images |= index > 0 && any != 0;
            }
            picks[loaded.points] = pick as u8;
            loaded.points += usize::from(count > before);
        }
        self.count = count;
    }

    fn longest(&self) -> usize {
        let signs = &self.values[self.values.len() - 1][..self.count];
        let differs =
            |row: &Row| row.iter().zip(signs).fold(0, |all, (&value, &sign)| all | value ^ (sign as i32 >> 31) as u32);
        let top = self.values.iter().map(differs).enumerate().rfind(|&(_, bits)| bits != 0);
        1 + top.map_or(0, |(row, bits)| 32 * (row + 1) - bits.leading_zeros() as usize)
    }
}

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
            jobs.within(index..index + 1).for_each(|(_, job, range)| job.scalars(range, &mut scalar));
            sorted.extend(scalar.chunks(form.words).filter_map(signed_length));
        }
        sorted.sort_unstable();
        let bound = if samples == count { sorted.last().map_or(1, |&longest| longest.into()) } else { form.bits };
        Self { sorted, weight: count as f32 / samples.max(1) as f32, bound }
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
