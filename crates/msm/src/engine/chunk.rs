//! The part of the input that is in memory at one time.

use alloc::vec::Vec;
use core::ops::Range;

use super::memory::cut;
use super::plan::Plan;
use super::scalars::Terms;

/// The terms of some blocks, and the table that they point into unless that is a stored one.
pub(super) struct Chunk<'a> {
    blocks: Vec<Terms<'a>>,
    /// The numbers, in the whole input, of the blocks that are in use.
    numbers: Range<usize>,
    pub(super) table: &'a mut [u64],
}

/// One block of a chunk, to be loaded.
pub(super) struct Block<'c, 'a> {
    /// Its part of the input.
    pub(super) range: Range<usize>,
    pub(super) terms: &'c mut Terms<'a>,
    pub(super) table: &'c mut [u64],
    /// Where `table` starts in the chunk's.
    pub(super) position: usize,
}

impl<'a> Chunk<'a> {
    pub(super) fn words(plan: &Plan) -> usize {
        plan.chunk_blocks.saturating_mul(plan.block_words() + Terms::words(plan.form))
    }

    pub(super) fn new(memory: &mut &'a mut [u64], plan: &Plan) -> Self {
        let blocks = (0..plan.chunk_blocks).map(|_| Terms::new(memory, plan.form)).collect();
        Self { blocks, numbers: 0..0, table: cut(memory, plan.chunk_blocks * plan.block_words()) }
    }

    /// Gives the chunk to the input in `range`.
    pub(super) fn blocks_to_load(
        &mut self,
        range: Range<usize>,
        plan: &Plan,
    ) -> impl Iterator<Item = Block<'_, 'a>> + use<'_, 'a> {
        let (points, words) = (plan.block_points, plan.block_words());
        self.numbers = range.start / points..range.start / points + range.len().div_ceil(points);
        let (mut tables, starts) = (&mut *self.table, range.clone().step_by(points));
        self.blocks.iter_mut().zip(starts).enumerate().map(move |(index, (terms, start))| Block {
            range: start..range.end.min(start + points),
            terms,
            table: tables.split_off_mut(..words).unwrap_or_default(),
            position: index * words,
        })
    }

    /// The loaded blocks, with their numbers.
    pub(super) fn blocks(&self) -> impl Iterator<Item = (usize, &Terms<'a>)> {
        self.numbers.clone().zip(&self.blocks)
    }
}
