//! The lists of one batch.

use msm_curves::{Batch, Kernel, Moves, Shape};

use super::memory::{cut, words_for};

/// Where a source point lies.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    Sums,
    Table,
}

/// Pairs of a target and a source.
pub(super) struct List<'a> {
    targets: &'a mut [u32],
    sources: &'a mut [u32],
    len: usize,
}

impl<'a> List<'a> {
    fn new(memory: &mut &'a mut [u64], room: usize) -> Self {
        Self { targets: cut(memory, room), sources: cut(memory, room), len: 0 }
    }

    #[inline(always)]
    pub(super) fn extend(&mut self, pairs: impl ExactSizeIterator<Item = (u32, u32)>) {
        let range = self.len..self.len + pairs.len();
        self.len = range.end;
        for ((target, source), pair) in
            self.targets[range.clone()].iter_mut().zip(&mut self.sources[range]).zip(pairs)
        {
            (*target, *source) = pair;
        }
    }

    /// Empties the list into whole vectors.
    fn take(&mut self, lanes: usize) -> Moves<'_> {
        if let Some(last) = self.len.checked_sub(1) {
            let padding = self.len.next_multiple_of(lanes) - self.len;
            self.extend(core::iter::repeat_n((self.targets[last], self.sources[last]), padding));
        }
        let len = core::mem::take(&mut self.len);
        Moves { targets: &self.targets[..len], sources: &self.sources[..len] }
    }
}

/// The work from one origin.
pub(super) struct Lists<'a> {
    pub(super) copies: List<'a>,
    pub(super) additions: List<'a>,
}

/// A batch in the making, with the kernel's working memory.
pub(super) struct Pending<'a> {
    kernel: &'a dyn Kernel,
    lanes: usize,
    lists: [Lists<'a>; 2],
    work: &'a mut [u64],
}

impl<'a> Pending<'a> {
    /// The memory for `additions` additions and twice as many copies.
    pub(super) fn words(additions: usize, shape: &Shape) -> usize {
        let room = additions + 2 * shape.lanes;
        4 * (words_for::<u32>(2 * room) + words_for::<u32>(room))
            + words_for::<u64>(room * shape.work_words)
    }

    pub(super) fn new(
        memory: &mut &'a mut [u64],
        additions: usize,
        kernel: &'a dyn Kernel,
    ) -> Self {
        let Shape { lanes, work_words, .. } = kernel.shape();
        let room = additions + 2 * lanes;
        let mut lists =
            || Lists { copies: List::new(memory, 2 * room), additions: List::new(memory, room) };
        Self { kernel, lanes, lists: [lists(), lists()], work: cut(memory, room * work_words) }
    }

    pub(super) fn lists(&mut self, origin: Origin) -> &mut Lists<'a> {
        &mut self.lists[origin as usize]
    }

    pub(super) fn additions(&self) -> usize {
        self.lists.iter().map(|lists| lists.additions.len).sum()
    }

    pub(super) fn copies(&self) -> usize {
        self.lists.iter().map(|lists| lists.copies.len).sum()
    }

    /// Runs the batch and starts an empty one.
    pub(super) fn run(&mut self, sums: &mut [u64], table: &[u64]) {
        let mut batch = Batch::default();
        for (origin, lists) in self.lists.iter_mut().enumerate() {
            (batch.copies[origin], batch.additions[origin]) =
                (lists.copies.take(self.lanes), lists.additions.take(self.lanes));
        }
        self.kernel.run(&batch, sums, table, self.work);
    }
}
