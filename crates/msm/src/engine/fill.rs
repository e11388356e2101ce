//! Computes a stored table, a piece of the points at a time on each thread.

use alloc::vec::Vec;
use core::ops::Range;

use msm_curves::{Kernel, Strided};

use super::batch::{Origin, Pending};
use super::input::Job;
use super::layout::Layout;
use super::luo_gong::{BucketSet, top_digit};
use super::memory::{Arena, cut, words_for};
use super::method::Digits;
use super::scalars::{BLOCK_POINTS, is_zeros};
use super::{Engine, multiples, threads};
use crate::Error;

/// The points of a piece share an inversion for each doubling, and stay in the cache.
const PIECE_POINTS: usize = 4 * BLOCK_POINTS;
/// The pieces for each thread between two reports of progress.
const ROUND_PIECES: usize = 32;

pub(super) struct Filler<'a> {
    pub(super) engine: &'a Engine<'a>,
    /// An affine kernel.
    pub(super) doubler: &'a dyn Kernel,
    pub(super) job: &'a dyn Job,
    pub(super) layout: Option<Layout>,
}

/// One thread's memory.
struct Worker<'a> {
    pending: Pending<'a>,
    canonical: &'a mut [u64],
    shifted: &'a mut [u64],
    has_infinity: bool,
}

impl Filler<'_> {
    /// Tells whether a layout has a point at infinity.
    pub(super) fn fill(
        &self,
        table: &mut [u64],
        progress: &mut dyn FnMut(usize) -> Result<(), Error>,
    ) -> Result<bool, Error> {
        let (count, shape) = (self.job.count(), self.doubler.shape());
        if let Some(layout) = self.layout.filter(|layout| layout.method.digits() == Digits::LuoGong) {
            let top = top_digit(layout.width, self.engine.form.bits);
            BucketSet::build(&mut table[layout.all_copies_words()..], layout.width, top);
        }
        let (copies, point_words, steps) = self.layout.map_or((1, shape.affine_words, 0), |layout| {
            (layout.copies, layout.point_words, (layout.copies - 1) * layout.shift + layout.copies * layout.multiples())
        });
        let threads = self.engine.threads_for(count as f32 * steps as f32 * shape.addition_cost);
        let piece = count.div_ceil(threads).clamp(1, PIECE_POINTS);

        let lengths = [piece * shape.affine_words, piece * shape.sum_words];
        let words = Pending::words(PIECE_POINTS, &shape) + lengths.map(words_for::<u64>).iter().sum::<usize>();
        let mut arena = Arena::default();
        arena.reserve(threads * words)?;
        let memory = &mut arena.words();
        let worker = |_| {
            let [canonical, shifted] = lengths.map(|length| cut(memory, length));
            Worker {
                pending: Pending::new(memory, PIECE_POINTS, self.doubler),
                canonical,
                shifted,
                has_infinity: false,
            }
        };
        let mut workers: Vec<_> = (0..threads).map(worker).collect();

        let copies = table.chunks_mut((count * point_words).max(1)).take(copies);
        let mut copies: Vec<_> = copies.map(|copy| copy.chunks_mut(piece * point_words)).collect();
        let round = ROUND_PIECES * threads * piece;
        for first in (0..count).step_by(round) {
            let end = count.min(first + round);
            let pieces = (first..end).step_by(piece).map(|start| {
                (start..end.min(start + piece), copies.iter_mut().filter_map(Iterator::next).collect::<Vec<_>>())
            });
            threads::each_then_share(
                &mut workers,
                |_| {},
                pieces,
                |worker, (range, out)| self.piece(worker, range, out),
            );
            progress(end)?;
        }
        Ok(workers.iter().any(|worker| worker.has_infinity))
    }

    /// Fills in the points of `range`, given their part of each copy.
    fn piece(&self, worker: &mut Worker<'_>, range: Range<usize>, mut copies: Vec<&mut [u64]>) {
        let Some(layout) = self.layout else { return self.read(range, copies[0]) };
        self.read(range.clone(), worker.canonical);
        let (count, shape, slot_words) = (range.len(), self.doubler.shape(), self.engine.wide.shape().table_words);
        let (affine, stride) = (shape.affine_words, shape.sum_words);
        let part_words = layout.multiples() * slot_words;
        for (number, copy) in copies.iter_mut().enumerate() {
            if number == 1 {
                let points = Strided { words: &*worker.canonical, stride: affine };
                self.doubler.import(count, points, Strided { words: worker.shifted, stride }, None);
            }
            if number > 0 {
                for _ in 0..layout.shift {
                    let doublings = (0..count).map(|point| ((point * stride) as u32, (point * stride) as u32));
                    worker.pending.lists(Origin::Sums).additions.extend(doublings);
                    worker.pending.advance(worker.shifted, &[]);
                }
                worker.pending.flush(worker.shifted, &[]);
                let points = Strided { words: &mut *worker.canonical, stride: affine };
                self.doubler.export(count, Strided { words: worker.shifted, stride }, points);
            }
            self.engine.wide.import(
                count,
                Strided { words: worker.canonical, stride: affine },
                Strided { words: copy, stride: layout.point_words },
                (part_words < layout.point_words).then_some(part_words),
            );
            if number == 0 {
                let points = worker.canonical.chunks(affine).zip(copy.chunks_mut(layout.point_words));
                let cleared = points.filter(|(point, _)| is_zeros(point)).map(|(_, slots)| slots.fill(0)).count();
                worker.has_infinity |= cleared > 0;
            }
            let positions = (0..count * layout.point_words).step_by(part_words);
            multiples::fill(&mut worker.pending, PIECE_POINTS, copy, positions, layout.multiples(), slot_words);
        }
    }

    /// Writes the points of `range` in canonical form.
    fn read(&self, range: Range<usize>, out: &mut [u64]) {
        let all: [u8; BLOCK_POINTS] = core::array::from_fn(|pick| pick as u8);
        let words = self.doubler.shape().affine_words;
        for (start, out) in range.clone().step_by(BLOCK_POINTS).zip(out.chunks_mut(BLOCK_POINTS * words)) {
            self.job.points(start, &all[..BLOCK_POINTS.min(range.end - start)], out, words);
        }
    }
}
