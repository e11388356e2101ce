//! Hints for the processor's caches.

use crate::words::Words;

/// Asks for the cache lines of `words`, which this thread is about to change. A line that is only read stays shared
/// with the core that had it, and the first store to it then waits for that core again.
#[inline(always)]
pub fn claim(words: &[u64]) {
    // The words may start within a line, so the last one may be in a further line.
    for word in words.iter().step_by(Words::LINE).chain(words.last()) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a prefetch changes nothing that a program can see. Older CPUs run it as a no-op.
        unsafe {
            core::arch::asm!("prefetchw [{}]", in(reg) word, options(nostack, preserves_flags, readonly));
        }
        #[cfg(target_arch = "aarch64")]
        // SAFETY: a prefetch changes nothing that a program can see.
        unsafe {
            core::arch::asm!("prfm pstl1keep, [{}]", in(reg) word, options(nostack, preserves_flags, readonly));
        }
        let _ = word;
    }
}
