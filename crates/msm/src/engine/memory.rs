//! Working memory: one allocation for each run, cut into slices.

use alloc::vec::Vec;

use bytemuck::{Pod, allocation::try_zeroed_vec, cast_slice_mut};

use crate::Error;

/// Every slice starts on a cache line, which is also the widest register.
pub(super) const LINE_WORDS: usize = 8;

/// Working memory that outlives a call, so that the next call allocates nothing large.
/// It grows to the largest call that it has served, and dropping it frees it.
#[derive(Default)]
pub struct Scratch {
    pub(super) arena: Arena,
}

impl Scratch {
    /// Empty memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        8 * self.arena.0.len()
    }
}

/// Words with any contents.
#[derive(Default)]
pub(crate) struct Arena(Vec<u64>);

impl Arena {
    /// Makes room for `words` words. Growing loses the contents.
    pub(crate) fn reserve(&mut self, words: usize) -> Result<(), Error> {
        if self.0.len() < words + LINE_WORDS {
            // Free first, so that the two are never held together.
            self.0 = Vec::new();
            self.0 = zeroed(words + LINE_WORDS)?;
        }
        Ok(())
    }

    pub(crate) fn words(&mut self) -> &mut [u64] {
        let start = (self.0.as_ptr().addr() / 8).wrapping_neg() % LINE_WORDS;
        &mut self.0[start..]
    }
}

/// `len` zeros, whose pages the system maps only when they are touched.
pub(crate) fn zeroed<T: Pod>(len: usize) -> Result<Vec<T>, Error> {
    try_zeroed_vec(len).map_err(|()| Error::OutOfMemory { bytes: len.saturating_mul(size_of::<T>()) })
}

/// Collects `items`, with an error in place of an abort if memory runs out.
pub(crate) fn try_collect<T>(items: impl Iterator<Item = Result<T, Error>>) -> Result<Vec<T>, Error> {
    let mut all = Vec::new();
    for item in items {
        all.try_reserve(1).map_err(|_| Error::OutOfMemory { bytes: 2 * size_of_val(&all[..]) })?;
        all.push(item?);
    }
    Ok(all)
}

/// The words that [`cut`] takes for `len` items.
pub(super) const fn words_for<T>(len: usize) -> usize {
    len.saturating_mul(size_of::<T>()).div_ceil(8 * LINE_WORDS) * LINE_WORDS
}

/// Takes `len` items off the front of `memory`.
pub(super) fn cut<'a, T: Pod>(memory: &mut &'a mut [u64], len: usize) -> &'a mut [T] {
    let words = memory.split_off_mut(..words_for::<T>(len)).expect("the plan has counted this memory");
    &mut cast_slice_mut(words)[..len]
}
