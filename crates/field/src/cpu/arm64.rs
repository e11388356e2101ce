//! The tokens for arm64.

use super::portable::Portable;
use super::token::Cpu;

/// The base instructions, which every core has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arm64;

impl Arm64 {
    pub(crate) fn detect() -> Option<Self> {
        Some(Self)
    }
}

impl Cpu for Arm64 {
    #[inline(always)]
    fn run<T>(self, task: impl FnOnce() -> T) -> T {
        Portable.run(task)
    }
}

#[cfg(neon)]
pub(crate) use neon::Neon;

#[cfg(neon)]
mod neon {
    use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

    use super::{Cpu, Portable};

    /// A core on which NEON's `f64` lanes multiply faster than its 64-bit multiplier. Every core can run them.
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Neon;

    /// The implementer and the part number of the one such core that is known.
    const NEOVERSE_N1: (u32, u32) = (0x41, 0xd0c);

    impl Neon {
        /// Judges by the core that the first call runs on.
        pub(crate) fn detect() -> Option<Self> {
            const UNREAD: u32 = u32::MAX;
            static ID: AtomicU32 = AtomicU32::new(UNREAD);
            if ID.load(Relaxed) == UNREAD {
                // Threads may read different cores, and all must agree on the back end.
                let _ = ID.compare_exchange(UNREAD, main_id(), Relaxed, Relaxed);
            }
            let id = ID.load(Relaxed);
            ((id >> 24, id >> 4 & 0xfff) == NEOVERSE_N1).then_some(Self)
        }
    }

    /// The register MIDR_EL1, or 0 if the kernel does not show it.
    fn main_id() -> u32 {
        const HWCAP_CPUID: libc::c_ulong = 1 << 11;
        let mut id = 0u64;
        // SAFETY: `getauxval` takes any key, and with that bit the kernel answers the instruction for the program.
        unsafe {
            if libc::getauxval(libc::AT_HWCAP) & HWCAP_CPUID != 0 {
                core::arch::asm!("mrs {}, midr_el1", out(reg) id, options(nomem, nostack, preserves_flags));
            }
        }
        id as u32
    }

    impl Cpu for Neon {
        #[inline(always)]
        fn run<T>(self, task: impl FnOnce() -> T) -> T {
            Portable.run(task)
        }
    }
}
