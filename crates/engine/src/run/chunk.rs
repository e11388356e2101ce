//! The part of the input that is in memory at one time.

use alloc::vec::Vec;
use core::ops::Range;

use crate::memory::cut;
use crate::plan::choice::Plan;
use crate::stages::terms::Terms;

/// The terms of some blocks, and the table that they point into unless that is a stored one.
pub(crate) struct Chunk<'a> {
    blocks: Vec<Terms<'a>>,
    /// How many are in use.
    loaded: usize,
    pub(crate) table: &'a mut [u64],
}

/// One block of a chunk, to be loaded.
pub(crate) struct Block<'c, 'a> {
    /// Its part of the input.
    pub(crate) range: Range<usize>,
    pub(crate) terms: &'c mut Terms<'a>,
    pub(crate) table: &'c mut [u64],
    /// Where `table` starts in the chunk's.
    pub(crate) position: usize,
}

impl<'a> Chunk<'a> {
    pub(crate) fn new(memory: &mut &'a mut [u64], plan: &Plan) -> Self {
        let blocks = (0..plan.chunk_blocks).map(|_| Terms::new(memory, plan.form)).collect();
        Self { blocks, loaded: 0, table: cut(memory, plan.chunk_blocks * plan.block_words()) }
    }

    /// Gives the chunk to the input in `range`.
    pub(crate) fn blocks_to_load(
        &mut self,
        range: Range<usize>,
        plan: &Plan,
    ) -> impl Iterator<Item = Block<'_, 'a>> + use<'_, 'a> {
        let (points, words) = (plan.block_points, plan.block_words());
        self.loaded = range.len().div_ceil(points);
        let (mut tables, starts) = (&mut *self.table, range.clone().step_by(points));
        self.blocks.iter_mut().zip(starts).enumerate().map(move |(index, (terms, start))| Block {
            range: start..range.end.min(start + points),
            terms,
            table: tables.split_off_mut(..words).unwrap_or_default(),
            position: index * words,
        })
    }

    /// The loaded blocks.
    pub(crate) fn blocks(&self) -> &[Terms<'a>] {
        &self.blocks[..self.loaded]
    }
}
