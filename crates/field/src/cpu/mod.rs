//! Tokens that prove CPU features, and the instructions that each one unlocks.

#[cfg(target_arch = "aarch64")]
mod arm64;
#[cfg(simd128)]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

#[cfg(target_arch = "aarch64")]
pub(crate) use arm64::{Arm64, Arm64 as AsmCpu};
#[cfg(neon)]
pub(crate) use arm64::{Neon, Neon as FloatCpu};
#[cfg(simd128)]
pub(crate) use wasm::{Simd128, Simd128 as FloatCpu};
#[cfg(target_arch = "x86_64")]
pub use x86::Adx;
#[cfg(target_arch = "x86_64")]
pub(crate) use x86::Adx as AsmCpu;
#[cfg(avx)]
pub(crate) use x86::Avx2 as FloatCpu;
#[cfg(avx)]
pub use x86::{Avx2, Avx512};

/// Proof that the CPU has a set of features.
pub trait Cpu: Copy + Send + Sync + 'static {
    /// Runs `task` in a function of its own that is compiled with the features.
    /// Mark the closure `#[inline(always)]`, or it is compiled without them.
    fn run<T>(self, task: impl FnOnce() -> T) -> T;
}

/// Any CPU.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Cpu for Portable {
    #[inline(never)]
    fn run<T>(self, task: impl FnOnce() -> T) -> T {
        task()
    }
}

/// Asks for the cache line of `store[index]`. An index past the end is harmless.
#[inline(always)]
pub fn prefetch(store: &[u64], index: usize) {
    let address = store.as_ptr().wrapping_add(index);
    #[cfg(avx)]
    // SAFETY: the target has SSE, and a prefetch never faults.
    unsafe {
        core::arch::x86_64::_mm_prefetch::<{ core::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch never faults.
    unsafe {
        core::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, preserves_flags, readonly));
    }
    let _ = address;
}

/// Aligns the calling function's frame for a `Register`. Otherwise spilled registers straddle cache lines.
#[inline(always)]
pub fn align_frame<Register>() {
    core::hint::black_box(&mut core::mem::MaybeUninit::<Register>::uninit());
}

/// Returns `value`, but hides from the compiler that it is the same place. Loads through the result are not
/// merged with earlier ones, so operands stay in memory instead of being copied to the stack.
#[cfg(any(avx, neon))]
#[inline(always)]
pub(crate) fn reload<T: ?Sized>(value: &T) -> &T {
    let pointer = core::ptr::from_ref(value);
    let mut address = pointer.addr();
    // SAFETY: the assembly is empty, so the pointer is still `value`.
    unsafe {
        core::arch::asm!("/* {} */", inout(reg) address, options(nostack, preserves_flags, nomem));
        &*pointer.with_addr(address)
    }
}

/// WebAssembly has no inline assembly.
#[cfg(simd128)]
pub(crate) use core::convert::identity as reload;
