//! The token for WebAssembly.

use super::token::Cpu;

/// 128-bit registers. An engine that lacks them refuses the whole module, so there is nothing to detect.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Simd128;

impl Simd128 {
    pub(crate) fn detect() -> Option<Self> {
        Some(Self)
    }
}

impl Cpu for Simd128 {
    // The compiler ignores `inline(never)` on `enter`, so this function stands in the way.
    #[inline(never)]
    fn run<T>(self, task: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "simd128")]
        fn enter<T>(task: impl FnOnce() -> T) -> T {
            task()
        }
        enter(task)
    }
}
