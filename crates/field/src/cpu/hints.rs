//! Hints to the cache and to the compiler.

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
