//! Working memory: one allocation for each run, cut into slices.

use alloc::vec::Vec;

use bytemuck::{Pod, cast_slice_mut};
use msm_host::Words;

use crate::error::Error;

/// Working memory that outlives a call, so that the next call allocates nothing large.
/// It grows to the largest call that it has served, and dropping it frees it.
#[derive(Default)]
pub struct Scratch {
    words: Words,
    /// Whether it comes from, and goes back to, the little memory that the process keeps between calls.
    is_borrowed: bool,
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if self.is_borrowed {
            core::mem::take(&mut self.words).keep();
        }
    }
}

impl Scratch {
    /// Empty memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// The memory of a call whose caller has given none. Under a limit of the caller's, nothing outlives the call.
    pub(crate) fn for_call(has_limit: bool) -> Self {
        Self { words: Words::default(), is_borrowed: !has_limit }
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.words)
    }

    /// At least `count` words that start on a cache line. They hold what the last call left, unless they had to grow.
    pub fn words(&mut self, count: usize) -> Result<&mut [u64], Error> {
        if self.words.len() < count {
            // Free first, so that the two are never held together.
            self.words = Words::default();
            let words = if self.is_borrowed { Words::reused(count) } else { Words::zeroed(count) };
            self.words = words.ok_or(Error::OutOfMemory { bytes: count.saturating_mul(8) })?;
        }
        Ok(&mut self.words)
    }
}

pub(crate) fn zeroed(count: usize) -> Result<Words, Error> {
    Words::zeroed(count).ok_or(Error::OutOfMemory { bytes: count.saturating_mul(8) })
}

/// `count` copies of `value`, with an error in place of an abort if memory runs out.
pub fn filled<T: Clone>(count: usize, value: T) -> Result<Vec<T>, Error> {
    let mut all = with_capacity(count)?;
    all.resize(count, value);
    Ok(all)
}

pub(crate) fn with_capacity<T>(count: usize) -> Result<Vec<T>, Error> {
    let mut all = Vec::new();
    all.try_reserve_exact(count).map_err(|_| Error::OutOfMemory { bytes: count.saturating_mul(size_of::<T>()) })?;
    Ok(all)
}

/// What a call holds beside the memory of its plan.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Overhead {
    pub(crate) held: usize,
    pub(crate) per_thread: usize,
}

impl Overhead {
    pub(crate) fn bytes(self, threads: usize) -> usize {
        self.held + threads * self.per_thread
    }
}

/// The words that [`cut`] takes for `len` items. Every slice starts on a cache line.
pub(crate) const fn words_for<T>(len: usize) -> usize {
    len.saturating_mul(size_of::<T>()).div_ceil(8 * Words::LINE) * Words::LINE
}

/// Takes `len` items off the front of `memory`.
pub(crate) fn cut<'a, T: Pod>(memory: &mut &'a mut [u64], len: usize) -> &'a mut [T] {
    let words = memory.split_off_mut(..words_for::<T>(len)).expect("the plan has counted this memory");
    &mut cast_slice_mut(words)[..len]
}
