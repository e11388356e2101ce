//! The lists of one batch.

use msm_curves::kernel::{Batch, Kernel, Moves, Shape};

use crate::memory::{cut, words_for};

/// Where a source point lies.
#[derive(Clone, Copy)]
pub(crate) enum Origin {
    Sums,
    Table,
}

/// Pairs of a target and a source.
pub(crate) struct List<'a> {
    targets: &'a mut [u32],
    sources: &'a mut [u32],
    len: usize,
}

impl<'a> List<'a> {
    fn new(memory: &mut &'a mut [u64], room: usize) -> Self {
        Self { targets: cut(memory, room), sources: cut(memory, room), len: 0 }
    }

    #[inline(always)]
    pub(crate) fn extend(&mut self, pairs: impl ExactSizeIterator<Item = (u32, u32)>) {
        let range = self.len..self.len + pairs.len();
        self.len = range.end;
        for ((target, source), pair) in self.targets[range.clone()].iter_mut().zip(&mut self.sources[range]).zip(pairs)
        {
            (*target, *source) = pair;
        }
    }

    /// Fills the last vector.
    fn pad(&mut self, lanes: usize) {
        if let Some(last) = self.len.checked_sub(1) {
            let padding = self.len.next_multiple_of(lanes) - self.len;
            self.extend(core::iter::repeat_n((self.targets[last], self.sources[last]), padding));
        }
    }

    fn moves(&self) -> Moves<'_> {
        Moves { targets: &self.targets[..self.len], sources: &self.sources[..self.len] }
    }
}

/// The work from one origin.
pub(crate) struct Lists<'a> {
    pub(crate) copies: List<'a>,
    pub(crate) additions: List<'a>,
}

fn batch<'a>(lists: &'a [Lists<'_>; 2]) -> Batch<'a> {
    Batch {
        copies: lists.each_ref().map(|lists| lists.copies.moves()),
        additions: lists.each_ref().map(|lists| lists.additions.moves()),
    }
}

fn each_list<'l, 'a>(lists: &'l mut [Lists<'a>; 2]) -> impl Iterator<Item = &'l mut List<'a>> {
    lists.iter_mut().flat_map(|lists| [&mut lists.copies, &mut lists.additions])
}

/// The batch in the making and the one before it, which waits so that the kernel can prefetch for the next.
pub(crate) struct Pending<'a> {
    kernel: &'a dyn Kernel,
    lanes: usize,
    lists: [Lists<'a>; 2],
    waiting: [Lists<'a>; 2],
    work: &'a mut [u64],
}

impl<'a> Pending<'a> {
    /// The memory for `additions` additions and twice as many copies.
    pub(crate) fn words(additions: usize, shape: &Shape) -> usize {
        let room = additions + 2 * shape.lanes;
        8 * (words_for::<u32>(2 * room) + words_for::<u32>(room)) + words_for::<u64>(room * shape.work_words)
    }

    pub(crate) fn new(memory: &mut &'a mut [u64], additions: usize, kernel: &'a dyn Kernel) -> Self {
        let Shape { lanes, work_words, .. } = kernel.shape();
        let room = additions + 2 * lanes;
        let mut lists = || Lists { copies: List::new(memory, 2 * room), additions: List::new(memory, room) };
        Self {
            kernel,
            lanes,
            lists: [lists(), lists()],
            waiting: [lists(), lists()],
            work: cut(memory, room * work_words),
        }
    }

    pub(crate) fn lists(&mut self, origin: Origin) -> &mut Lists<'a> {
        &mut self.lists[origin as usize]
    }

    pub(crate) fn additions(&self) -> usize {
        self.lists.iter().map(|lists| lists.additions.len).sum()
    }

    pub(crate) fn copies(&self) -> usize {
        self.lists.iter().map(|lists| lists.copies.len).sum()
    }

    /// Closes the batch, runs the one before it, and starts an empty one.
    pub(crate) fn advance(&mut self, sums: &mut [u64], table: &[u64]) {
        each_list(&mut self.lists).for_each(|list| list.pad(self.lanes));
        if each_list(&mut self.waiting).any(|list| list.len > 0) {
            let (batch, upcoming) = (batch(&self.waiting), batch(&self.lists));
            self.kernel.run(&batch, &upcoming, sums, table, self.work);
        }
        core::mem::swap(&mut self.lists, &mut self.waiting);
        each_list(&mut self.lists).for_each(|list| list.len = 0);
    }

    /// Runs both batches.
    pub(crate) fn flush(&mut self, sums: &mut [u64], table: &[u64]) {
        self.advance(sums, table);
        self.advance(sums, table);
    }
}
