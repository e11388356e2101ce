//! Many multiples of one point. A table has every digit of every window times the point, so a product takes an
//! addition for each window and no doubling. GLV would only halve the table, so the scalars stay as they are.

use alloc::vec::Vec;
use core::ops::Range;

use msm_curves::kernel::{Kernel, NEGATE, Shape, Strided};
use msm_curves::scalars::Recoding;
use msm_host::threads;

use super::crew::{Crew, Demand, kernel_for};
use super::each::Products;
use crate::error::Error;
use crate::group::normalize;
use crate::input::read_all;
use crate::memory::{Scratch, cut, words_for};
use crate::output::{Output, in_pieces};
use crate::plan::planner::Planner;
use crate::run::feed::Report;
use crate::run::few;
use crate::stages::batch::{Origin, Pending};
use crate::stages::digits::signed_digit;
use crate::stages::multiples;

const LONGEST_PIECE: usize = 1024;
/// So few products do not repay a table.
const FEW_SCALARS: usize = 12;
const WIDEST: usize = 16;
/// The additions that an entry of the table is worth, with its copy, its memory and the misses of the cache.
const ENTRY_ADDITIONS: usize = 2;
/// A thread fills windows with about so many entries together, which then share their inversions.
const FILLED_TOGETHER: usize = 4096;

/// The shape of the table.
#[derive(Clone, Copy)]
struct Windows {
    width: usize,
    count: usize,
    /// The words of an entry.
    stored: usize,
}

impl Windows {
    fn magnitudes(self) -> usize {
        1 << (self.width - 1)
    }

    /// The words of one window.
    fn words(self) -> usize {
        self.magnitudes() * self.stored
    }
}

struct Worker<'a> {
    pending: Pending<'a>,
    sums: &'a mut [u64],
    canonical: &'a mut [u64],
    raw: &'a mut [u64],
    integers: &'a mut [u64],
    /// For each sum, whether it has had a point.
    started: &'a mut [u8],
}

/// The products of the one point of `products`.
pub(crate) fn run<T: Send>(
    products: &Products<'_>,
    planner: &Planner<'_>,
    scratch: &mut Scratch,
    (out, store): Output<'_, T>,
    report: Report<'_>,
) -> Result<(), Error> {
    if products.count <= FEW_SCALARS && few::suits(planner, 1) {
        return products.one_by_one(planner, scratch, (out, store), report);
    }
    let planner = &planner.with(Recoding::Exact);
    let (multiplier, mut workers) = Multiplier::new(products, planner, scratch, report)?;
    let task = |worker: &mut Worker<'_>, range, share: &mut [T]| store(share, multiplier.piece(worker, range));
    in_pieces([products.count, multiplier.crew.piece], &mut workers, out, task, report)
}

struct Multiplier<'a> {
    products: &'a Products<'a>,
    planner: &'a Planner<'a>,
    crew: Crew<'a>,
    windows: Windows,
    table: &'a [u64],
}

/// The windows with the fewest additions among those whose table takes at most half of the memory limit.
fn choose(planner: &Planner<'_>, kernel: &dyn Kernel, count: usize) -> Windows {
    let (bits, stored) = (planner.recoder.form.bits, kernel.shape().sum_words);
    let windows = |width| Windows { width, count: bits.div_ceil(width), stored };
    let fitting = (2..=WIDEST).map(windows).filter(|all| all.count * all.words() <= planner.settings.bytes_for(1) / 16);
    let additions = |all: &Windows| all.count.saturating_mul(count.saturating_add(ENTRY_ADDITIONS * all.magnitudes()));
    fitting.min_by_key(additions).unwrap_or(windows(2))
}

impl<'a> Multiplier<'a> {
    fn new(
        products: &'a Products<'a>,
        planner: &'a Planner<'a>,
        scratch: &'a mut Scratch,
        report: Report<'_>,
    ) -> Result<(Self, Vec<Worker<'a>>), Error> {
        let (kernel, scalar_words) = (kernel_for(planner, products.count), planner.recoder.form.words);
        let (windows, affine) = (choose(planner, kernel, products.count), kernel.shape().affine_words);
        let demand = Demand {
            count: products.count,
            additions: windows.count,
            longest_piece: LONGEST_PIECE,
            shared_words: words_for::<u64>(windows.count * windows.words()),
            worker_words: &|shape: &Shape, count| {
                let lengths = [windows.stored, affine, scalar_words, scalar_words];
                lengths.map(|words| words_for::<u64>(count * words)).iter().sum::<usize>()
                    + words_for::<u8>(count)
                    + Pending::words(count, shape)
            },
        };
        let crew = Crew::new(planner, kernel, &demand)?;
        let memory = &mut scratch.words(crew.words)?;
        let table = cut(memory, windows.count * windows.words());
        let worker = |_| Worker {
            pending: Pending::new(memory, crew.room, kernel),
            sums: cut(memory, crew.room * windows.stored),
            canonical: cut(memory, crew.room * affine),
            raw: cut(memory, crew.room * scalar_words),
            integers: cut(memory, crew.room * scalar_words),
            started: cut(memory, crew.room),
        };
        let mut workers: Vec<_> = (0..crew.threads).map(worker).collect();

        let (mut point, mut shifted) = (alloc::vec![0; affine], alloc::vec![0; affine / 2 * 3]);
        read_all(products.points, 0..1, &mut point, affine);
        let together = (FILLED_TOGETHER / windows.magnitudes()).clamp(1, windows.count.div_ceil(crew.threads));
        // Each window starts from the doublings of the last, so those happen as the windows are handed out.
        let mut groups = table.chunks_mut(together * windows.words());
        let groups = core::iter::from_fn(|| {
            let group = groups.next()?;
            for window in group.chunks_mut(windows.words()) {
                let from = Strided { words: &point[..], stride: affine };
                kernel.import(1, from, Strided { words: window, stride: windows.stored }, None);
                planner.narrow.combine(1, &[windows.width as u16], from, Strided { words: &mut shifted, stride: 0 });
                point = normalize(planner.group, &shifted);
            }
            Some(group)
        });
        let fill = |worker: &mut Worker<'_>, group: &mut [u64]| {
            let firsts = (0..group.len()).step_by(windows.words());
            multiples::fill(&mut worker.pending, crew.room, group, firsts, windows.magnitudes(), windows.stored);
        };
        threads::share_with_progress(&mut workers, groups, fill, |_| report(0))?;
        Ok((Self { products, planner, crew, windows, table }, workers))
    }

    /// The canonical products in `range`.
    fn piece<'w>(&self, worker: &'w mut Worker<'_>, range: Range<usize>) -> &'w mut [u64] {
        let (count, recoder, Windows { width, stored, .. }) = (range.len(), self.planner.recoder, self.windows);
        recoder.read(self.products.scalars, range, worker.raw, worker.integers);
        let started = &mut worker.started[..count];
        started.fill(0);
        for window in 0..self.windows.count {
            let lists = worker.pending.lists(Origin::Table);
            for (index, (integer, started)) in worker.integers.chunks(recoder.form.words).zip(&mut *started).enumerate()
            {
                let digit = signed_digit(integer, window * width, width);
                if let Some(entry) = (digit.unsigned_abs() as usize).checked_sub(1) {
                    let source =
                        (window * self.windows.words() + entry * stored) as u32 | (u32::from(digit < 0) * NEGATE);
                    let list =
                        if core::mem::replace(started, 1) == 0 { &mut lists.copies } else { &mut lists.additions };
                    list.extend([((index * stored) as u32, source)].into_iter());
                }
            }
            worker.pending.advance(worker.sums, self.table);
        }
        worker.pending.flush(worker.sums, self.table);
        worker
            .sums
            .chunks_mut(stored)
            .zip(started)
            .filter(|(_, started)| **started == 0)
            .for_each(|(sum, _)| sum.fill(0));

        let affine = self.crew.kernel.shape().affine_words;
        let (sums, out) = (Strided { words: &*worker.sums, stride: stored }, &mut worker.canonical[..count * affine]);
        self.crew.kernel.export(count, sums, Strided { words: out, stride: affine });
        out
    }
}
