//! The first stage: scalars become *terms*, each a signed integer with the place of its point in the table.
//! Zeros leave no term, and their points are never read. Infinity leaves none either.

use core::ops::Range;

use msm_curves::is_zero;
use msm_curves::scalars::{Order, Recoding, ScalarForm};

use crate::input::{BLOCK_POINTS, Jobs, Scalars};
use crate::memory::{cut, words_for};

pub(crate) const BLOCK_TERMS: usize = 2 * BLOCK_POINTS;

/// One number for each term of a block.
pub(crate) type Row = [u32; BLOCK_TERMS];

/// The terms of one block, in rows so that digits come out of vector instructions.
pub(crate) struct Terms<'a> {
    pub(crate) count: usize,
    /// The length of the longest term, with its sign.
    pub(crate) bits: usize,
    /// The position of each point in the table.
    pub(crate) sources: &'a mut Row,
    pub(crate) jobs: &'a mut Row,
    /// The values, 32 bits in each row, lowest first.
    pub(crate) values: &'a mut [Row],
}

/// The way from scalars to terms.
#[derive(Clone, Copy)]
pub(crate) struct Recoder<'a> {
    pub(crate) order: &'a dyn Order,
    pub(crate) recoding: Recoding,
    pub(crate) form: ScalarForm,
}

impl<'a> Recoder<'a> {
    pub(crate) fn new(order: &'a dyn Order, recoding: Recoding) -> Self {
        Self { order, recoding, form: recoding.form(order.prime().value()) }
    }

    /// Writes the parts of the scalars in `range`. Both buffers have room for those.
    pub(crate) fn read(self, scalars: &dyn Scalars, range: Range<usize>, raw: &mut [u64], out: &mut [u64]) {
        let raw = &mut raw[..range.len() * self.order.prime().value().len()];
        scalars.read(range, raw);
        self.order.recode(raw, scalars.are_montgomery(), self.recoding, out);
    }
}

/// What a thread needs to load one block.
pub(crate) struct Staging<'a> {
    raw: &'a mut [u64],
    scalars: &'a mut [u64],
    /// The canonical points that have a term.
    pub(crate) points: &'a mut [u64],
}

impl<'a> Staging<'a> {
    pub(crate) fn words(points: usize, form: ScalarForm, affine_words: usize) -> usize {
        2 * words_for::<u64>(points * form.parts * form.words) + words_for::<u64>(points * affine_words)
    }

    pub(crate) fn new(memory: &mut &'a mut [u64], points: usize, form: ScalarForm, affine_words: usize) -> Self {
        let [raw, scalars] = [(); 2].map(|()| cut(memory, points * form.parts * form.words));
        Self { raw, scalars, points: cut(memory, points * affine_words) }
    }
}

/// Where the points of a block go in the table, in words.
#[derive(Clone, Copy)]
pub(crate) struct Slots<'a> {
    pub(crate) first: usize,
    /// From a point to its image. The next point follows the last part.
    pub(crate) part_stride: usize,
    pub(crate) affine_words: usize,
    /// A stored table has every point already, in the order of the input.
    pub(crate) is_stored: bool,
    /// The stored table and the words in one of its points, if some are at infinity.
    pub(crate) infinities: Option<(&'a [u64], usize)>,
}

/// The points of a block that have a term.
pub(crate) struct Loaded {
    pub(crate) points: usize,
    pub(crate) needs_images: bool,
}

/// Clears the scalar at the index of each point that is all zeros, and tells whether there was one. Proving keys have
/// many points at infinity, and a lane with one slows down its whole vector.
fn drop_infinities<'p>(
    scalars: &mut [u64],
    form: ScalarForm,
    points: impl Iterator<Item = (usize, &'p [u64])>,
) -> bool {
    let words = form.parts * form.words;
    points.filter(|(_, point)| is_zero(point)).map(|(index, _)| scalars[index * words..][..words].fill(0)).count() > 0
}

impl<'a> Terms<'a> {
    pub(crate) fn words(form: ScalarForm) -> usize {
        words_for::<Row>(2 + 2 * form.words)
    }

    pub(crate) fn new(memory: &mut &'a mut [u64], form: ScalarForm) -> Self {
        let [sources, jobs, values @ ..] = cut(memory, 2 + 2 * form.words) else { unreachable!("there are two rows") };
        Self { count: 0, bits: 0, sources, jobs, values }
    }

    /// Makes the terms of the input in `range`, and copies their points to `staging`.
    pub(crate) fn load(
        &mut self,
        jobs: Jobs<'_>,
        range: Range<usize>,
        recoder: Recoder<'_>,
        slots: Slots<'_>,
        staging: &mut Staging<'_>,
    ) -> Loaded {
        (self.count, self.bits) = (0, 0);
        let (form, mut loaded) = (recoder.form, Loaded { points: 0, needs_images: false });
        for (number, job, range) in jobs.within(range) {
            let scalars = &mut staging.scalars[..range.len() * form.parts * form.words];
            recoder.read(job.scalars, range.clone(), staging.raw, scalars);
            let stored_first = (job.first + range.start).wrapping_mul(form.parts * slots.part_stride);
            if let Some((table, words)) = slots.infinities {
                let points = table[stored_first..].chunks(form.parts * slots.part_stride).take(range.len());
                drop_infinities(scalars, form, points.map(|point| &point[..words]).enumerate());
            }
            let slots = Slots { first: if slots.is_stored { stored_first } else { slots.first }, ..slots };
            let (first_term, first_point) = (self.count, loaded.points);
            let mut picks = [0; BLOCK_POINTS];
            loop {
                // The usual forms get loops of constant length.
                let sized = |parts, words| ScalarForm { parts, words, ..form };
                match (form.parts, form.words) {
                    (2, 2) => self.push(scalars, sized(2, 2), slots, &mut picks, &mut loaded),
                    (1, 4) => self.push(scalars, sized(1, 4), slots, &mut picks, &mut loaded),
                    _ => self.push(scalars, form, slots, &mut picks, &mut loaded),
                }
                if slots.is_stored {
                    break;
                }
                let (picks, words) = (&picks[first_point..loaded.points], slots.affine_words);
                let points = &mut staging.points[first_point * words..];
                job.points.read(job.first + range.start, picks, points, words);
                if !drop_infinities(scalars, form, picks.iter().map(|&pick| pick.into()).zip(points.chunks(words))) {
                    break;
                }
                (self.count, loaded.points) = (first_term, first_point);
            }
            self.jobs[first_term..self.count].fill(number as u32);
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
        slots: Slots<'_>,
        picks: &mut [u8; BLOCK_POINTS],
        loaded: &mut Loaded,
    ) {
        let (mut count, values) = (self.count, &mut self.values[..2 * form.words]);
        for (pick, scalar) in scalars.chunks_exact(form.parts * form.words).enumerate() {
            let (before, place) = (count, if slots.is_stored { pick } else { loaded.points });
            for (index, part) in scalar.chunks_exact(form.words).enumerate() {
                let mut any = 0;
                for (i, &word) in part.iter().enumerate() {
                    (values[2 * i][count], values[2 * i + 1][count]) = (word as u32, (word >> 32) as u32);
                    any |= word;
                }
                self.sources[count] = (slots.first + (place * form.parts + index) * slots.part_stride) as u32;
                count += usize::from(any != 0);
                loaded.needs_images |= index > 0 && any != 0;
            }
            picks[loaded.points] = pick as u8;
            loaded.points += usize::from(count > before);
        }
        self.count = count;
    }

    /// The rows `row − 1` and `row`, with zeros for those that the values lack.
    pub(crate) fn rows_from(&self, row: usize) -> [&Row; 2] {
        static ZEROS: Row = [0; _];
        [row.wrapping_sub(1), row].map(|row| self.values.get(row).unwrap_or(&ZEROS))
    }

    fn longest(&self) -> usize {
        let signs = &self.values[self.values.len() - 1][..self.count];
        let differs =
            |row: &Row| row.iter().zip(signs).fold(0, |all, (&value, &sign)| all | value ^ (sign as i32 >> 31) as u32);
        let top = self.values.iter().map(differs).enumerate().rfind(|&(_, bits)| bits != 0);
        1 + top.map_or(0, |(row, bits)| 32 * (row + 1) - bits.leading_zeros() as usize)
    }
}
