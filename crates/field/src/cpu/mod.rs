//! Tokens that prove CPU features, and the instructions that each one unlocks.

#[macro_use]
mod token;

#[cfg(target_arch = "aarch64")]
mod arm64;
mod hints;
mod portable;
#[cfg(simd128)]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

#[cfg(target_arch = "aarch64")]
pub(crate) use arm64::{Arm64, Arm64 as AsmCpu};
#[cfg(neon)]
pub(crate) use arm64::{Neon, Neon as FloatCpu};
#[cfg(has_lanes)]
pub(crate) use hints::reload;
pub use hints::{align_frame, prefetch};
pub use portable::Portable;
pub use token::Cpu;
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
