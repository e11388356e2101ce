//! Large working memory.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Line([u64; Words::LINE]);

/// Words that start on a cache line.
#[derive(Default)]
pub struct Words {
    owner: Owner,
    /// The place of the first word in the owner's.
    start: usize,
    len: usize,
}

/// The newest is last. Nobody waits for the lock, which a fork may have left held.
#[cfg(feature = "std")]
static KEPT: std::sync::Mutex<Vec<Words>> = std::sync::Mutex::new(Vec::new());
/// 64 MB, which is also the most free memory that glibc's allocator keeps.
#[cfg(feature = "std")]
const KEPT_WORDS: usize = 8 << 20;
#[cfg(feature = "std")]
const KEPT_PIECES: usize = 64;

#[cfg(all(feature = "std", target_os = "linux"))]
const PAGE: usize = 2 << 20;

enum Owner {
    Heap(Vec<Line>),
    #[cfg(all(feature = "std", target_os = "linux"))]
    Mapping(memmap2::MmapMut),
}

impl Default for Owner {
    fn default() -> Self {
        Self::Heap(Vec::new())
    }
}

impl Words {
    /// The words in a cache line, which is also the widest register.
    pub const LINE: usize = 8;

    /// `len` zeros, or `None` if the system refuses.
    pub fn zeroed(len: usize) -> Option<Self> {
        #[cfg(all(feature = "std", target_os = "linux"))]
        if let Some(words) = Self::in_huge_pages(len) {
            return Some(words);
        }
        let lines = bytemuck::allocation::try_zeroed_vec(len.div_ceil(Self::LINE)).ok()?;
        Some(Self { owner: Owner::Heap(lines), start: 0, len })
    }

    /// At least `len` words with any contents: some that were [kept](Self::keep), or else new ones.
    pub fn reused(len: usize) -> Option<Self> {
        #[cfg(feature = "std")]
        if let Ok(mut kept) = KEPT.try_lock()
            && let Some(place) = kept.iter().rposition(|words| words.len >= len)
        {
            let words = kept.remove(place);
            #[cfg(target_os = "linux")]
            words.ask_for_huge_pages();
            return Some(words);
        }
        Self::zeroed(len)
    }

    /// Saves small memory for a later call. An allocator may give it back to the system each time, and then mapping
    /// its pages again takes as long as a small sum.
    pub fn keep(self) {
        #[cfg(feature = "std")]
        if (1..=KEPT_WORDS * 3 / 4).contains(&self.len)
            && let Ok(mut kept) = KEPT.try_lock()
        {
            // The pages that it has stay as they are, and the system backs no more of it meanwhile.
            #[cfg(target_os = "linux")]
            if let Owner::Mapping(mapping) = &self.owner {
                _ = mapping.advise(memmap2::Advice::NoHugePage);
            }
            kept.push(self);
            while kept.len() > KEPT_PIECES || kept.iter().map(|words| words.len).sum::<usize>() > KEPT_WORDS {
                kept.remove(0);
            }
        }
    }

    /// Random access to huge pages seldom misses the address translation cache. The advice that asks for them lasts
    /// as long as the mapping, so it must not be given for the caller's heap.
    #[cfg(all(feature = "std", target_os = "linux"))]
    fn in_huge_pages(len: usize) -> Option<Self> {
        let bytes = len.checked_mul(8).filter(|&bytes| bytes >= 2 * PAGE)?;
        let mapping = memmap2::MmapMut::map_anon(bytes.checked_add(PAGE)?).ok()?;
        let start = mapping.as_ptr().addr().wrapping_neg() % PAGE;
        Some(Self { owner: Owner::Mapping(mapping), start: start / 8, len }).inspect(Self::ask_for_huge_pages)
    }

    #[cfg(all(feature = "std", target_os = "linux"))]
    fn ask_for_huge_pages(&self) {
        if let Owner::Mapping(mapping) = &self.owner {
            // A system that refuses is only slower.
            _ = mapping.advise_range(memmap2::Advice::HugePage, 8 * self.start, 8 * self.len / PAGE * PAGE);
        }
    }
}

impl Deref for Words {
    type Target = [u64];

    fn deref(&self) -> &[u64] {
        let all: &[u64] = match &self.owner {
            Owner::Heap(lines) => cast_slice(lines),
            #[cfg(all(feature = "std", target_os = "linux"))]
            Owner::Mapping(bytes) => cast_slice(bytes),
        };
        &all[self.start..][..self.len]
    }
}

impl DerefMut for Words {
    fn deref_mut(&mut self) -> &mut [u64] {
        let all: &mut [u64] = match &mut self.owner {
            Owner::Heap(lines) => cast_slice_mut(lines),
            #[cfg(all(feature = "std", target_os = "linux"))]
            Owner::Mapping(bytes) => cast_slice_mut(bytes),
        };
        &mut all[self.start..][..self.len]
    }
}
