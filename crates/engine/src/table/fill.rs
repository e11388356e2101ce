//! Computes a stored table, a piece of the points at a time on each thread.

use alloc::vec::Vec;
use core::ops::Range;

use msm_curves::is_zero;
use msm_curves::kernel::{Kernel, Shape, Strided};
use msm_host::threads;

use crate::error::Error;
use crate::input::{BLOCK_POINTS, Points, read_all};
use crate::memory::{cut, words_for, zeroed};
use crate::plan::layout::Layout;
use crate::plan::planner::Planner;
use crate::run::feed::Report;
use crate::stages::batch::{Origin, Pending};
use crate::stages::multiples;

/// The points of a piece share an inversion for each doubling, and stay in the cache.
const PIECE_POINTS: usize = 4 * BLOCK_POINTS;

pub(crate) struct Filler<'a> {
    pub(crate) planner: &'a Planner<'a>,
    /// An affine kernel.
    pub(crate) doubler: &'a dyn Kernel,
    pub(crate) points: &'a dyn Points,
    pub(crate) layout: Option<Layout>,
}

/// One thread's memory.
struct Worker<'a> {
    pending: Pending<'a>,
    batch: usize,
    canonical: &'a mut [u64],
    shifted: &'a mut [u64],
    has_infinity: bool,
}

/// The memory of a thread whose pieces have so many points.
fn worker_words(points: usize, shape: &Shape) -> usize {
    Pending::words(points, shape)
        + words_for::<u64>(points * shape.affine_words)
        + words_for::<u64>(points * shape.sum_words)
}

impl Filler<'_> {
    /// Tells whether a layout has a point at infinity.
    pub(crate) fn fill(&self, table: &mut [u64], report: Report<'_>) -> Result<bool, Error> {
        let (count, shape, Planner { settings, overhead, recoder, .. }) =
            (self.points.count(), self.doubler.shape(), self.planner);
        if let Some(layout) = self.layout {
            layout.recipe.digits.write_guide(&mut table[layout.all_copies_words()..], layout.width, recoder.form.bits);
        }
        let (copies, point_words, steps) = self.layout.map_or((1, shape.affine_words, 0), |layout| {
            (layout.copies, layout.point_words, (layout.copies - 1) * layout.shift + layout.copies * layout.multiples())
        });
        let mut threads = settings.threads_for(count as f32 * steps as f32 * shape.addition_cost);
        let (limit, mut batch) = (settings.bytes_for(threads), PIECE_POINTS);
        let bytes = |threads, batch| {
            2048 + overhead.bytes(threads) + threads * (8 * worker_words(batch, &shape) + 512 + 48 * copies)
        };
        while bytes(threads, batch) > limit {
            match (threads, batch) {
                (_, 32..) => batch /= 2,
                (2.., _) => (threads, batch) = (threads / 2, PIECE_POINTS),
                _ => return Err(Error::MemoryLimit { limit, needed: bytes(threads, batch) }),
            }
        }
        let piece = count.div_ceil(threads).clamp(1, batch);

        let mut memory = zeroed(threads * worker_words(batch, &shape))?;
        let memory = &mut &mut memory[..];
        let worker = |_| {
            let [canonical, shifted] = [shape.affine_words, shape.sum_words].map(|words| cut(memory, piece * words));
            Worker {
                pending: Pending::new(memory, batch, self.doubler),
                batch,
                canonical,
                shifted,
                has_infinity: false,
            }
        };
        let mut workers: Vec<_> = (0..threads).map(worker).collect();

        let copies = table.chunks_mut((count * point_words).max(1)).take(copies);
        let mut copies: Vec<_> = copies.map(|copy| copy.chunks_mut(piece * point_words)).collect();
        let pieces = (0..count).step_by(piece).map(|start| {
            (start..count.min(start + piece), copies.iter_mut().filter_map(Iterator::next).collect::<Vec<_>>())
        });
        threads::share_with_progress(
            &mut workers,
            pieces,
            |worker, (range, out)| self.piece(worker, range, out),
            |pieces| if pieces * piece < count { report(pieces * piece) } else { Ok(()) },
        )?;
        report(count)?;
        Ok(workers.iter().any(|worker| worker.has_infinity))
    }

    /// Fills in the points of `range`, given their part of each copy.
    fn piece(&self, worker: &mut Worker<'_>, range: Range<usize>, mut copies: Vec<&mut [u64]>) {
        let Some(layout) = self.layout else { return self.read(range, copies[0]) };
        self.read(range.clone(), worker.canonical);
        let (count, shape, slot_words) = (range.len(), self.doubler.shape(), self.planner.wide.shape().table_words);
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
            self.planner.wide.import(
                count,
                Strided { words: worker.canonical, stride: affine },
                Strided { words: copy, stride: layout.point_words },
                (part_words < layout.point_words).then_some(part_words),
            );
            if number == 0 {
                let points = worker.canonical.chunks(affine).zip(copy.chunks_mut(layout.point_words));
                let cleared = points.filter(|(point, _)| is_zero(point)).map(|(_, slots)| slots.fill(0)).count();
                worker.has_infinity |= cleared > 0;
            }
            let positions = (0..count * layout.point_words).step_by(part_words);
            multiples::fill(&mut worker.pending, worker.batch, copy, positions, layout.multiples(), slot_words);
        }
    }

    /// Writes the points of `range` in canonical form.
    fn read(&self, range: Range<usize>, out: &mut [u64]) {
        read_all(self.points, range, out, self.doubler.shape().affine_words);
    }
}
