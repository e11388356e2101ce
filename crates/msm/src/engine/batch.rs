//! The lists of one batch.

use msm_curves::{Batch, Kernel, Moves, Shape};

use super::memory::{cut, words_for};

/// Where a source point lies.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    Sums,
    Table,
}

/// The copies and the additions from one origin. They share their arrays, so that choosing between them is
/// choosing an index.
pub(super) struct List<'a> {
    pub(super) targets: &'a mut [u32],
    pub(super) sources: &'a mut [u32],
    /// The additions are `0..additions_end`.
    pub(super) additions_end: usize,
    /// The copies are `room..copies_end`.
    pub(super) copies_end: usize,
}

/// A batch in the making, with the kernel's working memory.
pub(super) struct Pending<'a> {
    kernel: &'a dyn Kernel,
    lanes: usize,
    lists: [List<'a>; 2],
    /// The most additions in a list. It holds twice as many copies.
    room: usize,
    work: &'a mut [u64],
}

impl<'a> Pending<'a> {
    /// The memory for `additions` additions and twice as many copies.
    pub(super) fn words(additions: usize, shape: &Shape) -> usize {
        let room = additions + shape.lanes;
        4 * words_for::<u32>(3 * room) + words_for::<u64>((room + shape.lanes) * shape.work_words)
    }

    pub(super) fn new(
        memory: &mut &'a mut [u64],
        additions: usize,
        kernel: &'a dyn Kernel,
    ) -> Self {
        let Shape { lanes, work_words, .. } = kernel.shape();
        let room = additions + lanes;
        let mut list = || List {
            targets: cut(memory, 3 * room),
            sources: cut(memory, 3 * room),
            additions_end: 0,
            copies_end: room,
        };
        Self {
            kernel,
            lanes,
            lists: [list(), list()],
            room,
            work: cut(memory, (room + lanes) * work_words),
        }
    }

    pub(super) fn list(&mut self, origin: Origin) -> &mut List<'a> {
        &mut self.lists[origin as usize]
    }

    pub(super) fn additions(&self) -> usize {
        self.lists[0].additions_end + self.lists[1].additions_end
    }

    pub(super) fn copies(&self) -> usize {
        self.lists[0].copies_end + self.lists[1].copies_end - 2 * self.room
    }

    /// Runs the batch and starts an empty one.
    pub(super) fn run(&mut self, sums: &mut [u64], table: &[u64]) {
        let mut batch = Batch::default();
        for (index, list) in self.lists.iter_mut().enumerate() {
            let [additions, copies] =
                [0..list.additions_end, self.room..list.copies_end].map(|used| {
                    let end = used.start + used.len().next_multiple_of(self.lanes);
                    if end > used.end {
                        for array in [&mut *list.targets, &mut *list.sources] {
                            let last = array[used.end - 1];
                            array[used.end..end].fill(last);
                        }
                    }
                    used.start..end
                });
            (list.additions_end, list.copies_end) = (0, self.room);
            let list = &*list;
            [batch.additions[index], batch.copies[index]] = [additions, copies].map(|range| {
                Moves { targets: &list.targets[range.clone()], sources: &list.sources[range] }
            });
        }
        self.kernel.run(&batch, sums, table, self.work);
    }
}

impl List<'_> {
    /// Appends `target = source` if `is_copy`, and otherwise `target += source`.
    #[inline(always)]
    pub(super) fn push(&mut self, is_copy: bool, target: u32, source: u32) {
        let index = core::hint::select_unpredictable(is_copy, self.copies_end, self.additions_end);
        (self.targets[index], self.sources[index]) = (target, source);
        self.copies_end += usize::from(is_copy);
        self.additions_end += usize::from(!is_copy);
    }
}
