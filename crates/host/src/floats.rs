//! The floating-point mode. The `float` back end needs rounding to nearest, and any arithmetic on floats would end a
//! program that has turned on traps.

/// Runs `task` with rounding to nearest and no traps, and then gives the thread its own mode and flags back.
/// Every entry point that computes starts with this.
pub fn with_default_floats<T>(task: impl FnOnce() -> T) -> T {
    struct Restore(register::State);

    impl Drop for Restore {
        fn drop(&mut self) {
            register::write(self.0);
        }
    }

    /// The compiler may move arithmetic across assembly, but not out of a call.
    #[inline(never)]
    fn apart<T>(task: impl FnOnce() -> T) -> T {
        task()
    }

    let restore = Restore(register::read());
    register::write(register::with_defaults(restore.0));
    apart(task)
}

#[cfg(all(any(target_arch = "x86_64", target_arch = "x86"), target_feature = "sse2"))]
mod register {
    use core::arch::asm;

    /// MXCSR.
    pub(super) type State = u32;

    pub(super) fn read() -> State {
        let mut state = 0;
        // SAFETY: the instruction writes the four bytes of `state` and nothing else.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut state, options(nostack, preserves_flags)) };
        state
    }

    pub(super) fn write(state: State) {
        // SAFETY: the value is one that the register had, or the one that Rust assumes.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const state, options(nostack)) };
    }

    pub(super) fn with_defaults(state: State) -> State {
        const FLAGS: State = 0x3f;
        const ALL_MASKED: State = 0x1f80;
        state & FLAGS | ALL_MASKED
    }
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod register {
    use core::arch::asm;

    /// FPCR and FPSR.
    pub(super) type State = [u64; 2];

    pub(super) fn read() -> State {
        let (control, flags);
        // SAFETY: any program may read these registers.
        unsafe { asm!("mrs {}, fpcr", "mrs {}, fpsr", out(reg) control, out(reg) flags, options(nostack)) };
        [control, flags]
    }

    pub(super) fn write([control, flags]: State) {
        // SAFETY: the values are ones that the registers had, or the one that Rust assumes.
        unsafe { asm!("msr fpcr, {}", "msr fpsr, {}", in(reg) control, in(reg) flags, options(nostack)) };
    }

    pub(super) fn with_defaults([control, flags]: State) -> State {
        const ROUNDING_AND_TRAPS: u64 = 3 << 22 | 0x9f << 8;
        [control & !ROUNDING_AND_TRAPS, flags]
    }
}

/// Other targets have no `float` back end, or no mode.
#[cfg(not(any(
    all(any(target_arch = "x86_64", target_arch = "x86"), target_feature = "sse2"),
    all(target_arch = "aarch64", target_feature = "neon")
)))]
mod register {
    #[derive(Clone, Copy)]
    pub(super) struct State;

    pub(super) fn read() -> State {
        State
    }

    pub(super) fn write(_: State) {}

    pub(super) fn with_defaults(state: State) -> State {
        state
    }
}
