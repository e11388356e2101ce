//! The `f64` lanes of NEON, which is part of the target wherever this file is compiled.

use core::arch::{aarch64::*, asm};

use bytemuck::cast;

use super::float::FloatSimd;
use super::simd::{BLOCK, Simd};
use crate::cpu::Neon;
use crate::lanes::Mask;

/// Defines methods that are one intrinsic on registers.
macro_rules! intrinsics {
    ($(fn $name:ident($($argument:ident),+) = $call:expr;)+) => {$(
        #[inline(always)]
        fn $name(self, $($argument: float64x2_t),+) -> float64x2_t {
            // SAFETY: the target has NEON.
            unsafe { $call }
        }
    )+};
}

/// One bit for each lane of a comparison.
#[inline(always)]
fn mask_of(lanes: uint64x2_t) -> Mask {
    let [low, high]: [u64; 2] = cast(lanes);
    (low & 1 | high & 2) as Mask
}

impl Simd for Neon {
    const LANES: usize = 2;
    type Register = float64x2_t;

    intrinsics! {
        fn add(a, b) = vaddq_f64(a, b);
        fn sub(a, b) = vsubq_f64(a, b);
    }

    #[inline(always)]
    fn splat(self, stored: u64) -> float64x2_t {
        cast([stored; 2])
    }

    #[inline(always)]
    fn select(self, mask: Mask, a: float64x2_t, b: float64x2_t) -> float64x2_t {
        // SAFETY: the target has NEON.
        unsafe { vbslq_f64(vtstq_u64(vdupq_n_u64(mask.into()), cast([1u64, 2])), a, b) }
    }

    #[inline(always)]
    fn equal(self, a: float64x2_t, b: float64x2_t) -> Mask {
        // SAFETY: the target has NEON.
        mask_of(unsafe { vceqq_f64(a, b) })
    }

    #[inline(always)]
    fn add_words(self, a: float64x2_t, b: float64x2_t) -> float64x2_t {
        // SAFETY: the target has NEON.
        cast(unsafe { vaddq_u64(cast(a), cast(b)) })
    }

    #[inline(always)]
    fn mask_words(self, a: float64x2_t, mask: u64) -> float64x2_t {
        // SAFETY: the target has NEON.
        cast(unsafe { vandq_u64(cast(a), vdupq_n_u64(mask)) })
    }

    #[inline(always)]
    fn shift_words(self, a: float64x2_t, left: i32) -> float64x2_t {
        // SAFETY: the target has NEON.
        cast(unsafe { vshlq_u64(cast(a), vdupq_n_s64(left.into())) })
    }

    #[inline(always)]
    fn signs(self, a: float64x2_t) -> Mask {
        // SAFETY: the target has NEON.
        mask_of(unsafe { vcltzq_s64(cast(a)) })
    }

    #[inline(always)]
    fn limb_of_words(self, low: float64x2_t, high: float64x2_t, shift: usize, bits: usize) -> float64x2_t {
        // SAFETY: the target has NEON.
        unsafe {
            let low = vshlq_u64(cast(low), vdupq_n_s64(-(shift as i64)));
            let high = vshlq_u64(cast(high), vdupq_n_s64(64 - shift as i64));
            vcvtq_f64_u64(vandq_u64(vorrq_u64(low, high), vdupq_n_u64((1 << bits) - 1)))
        }
    }

    #[inline(always)]
    unsafe fn load_block(self, base: *const u64, at: &[u32]) -> [float64x2_t; BLOCK] {
        // SAFETY: the target has NEON, and the caller proves that the words are readable.
        unsafe {
            let [a, b] = [at[0], at[1]].map(|start| vld1q_f64_x2(base.add(start as usize).cast()));
            [vzip1q_f64(a.0, b.0), vzip2q_f64(a.0, b.0), vzip1q_f64(a.1, b.1), vzip2q_f64(a.1, b.1)]
        }
    }

    #[inline(always)]
    unsafe fn store_block(self, [a, b, c, d]: [float64x2_t; BLOCK], base: *mut u64, at: &[u32]) {
        // SAFETY: the target has NEON, and the caller proves that the words are writable.
        unsafe {
            vst1q_f64_x2(base.add(at[0] as usize).cast(), float64x2x2_t(vzip1q_f64(a, b), vzip1q_f64(c, d)));
            vst1q_f64_x2(base.add(at[1] as usize).cast(), float64x2x2_t(vzip2q_f64(a, b), vzip2q_f64(c, d)));
        }
    }
}

impl FloatSimd for Neon {
    intrinsics! {
        fn mul(a, b) = vmulq_f64(a, b);
        fn mul_add(a, b, c) = vfmaq_f64(c, a, b);
        fn neg_mul_add(a, b, c) = vfmsq_f64(c, a, b);
    }

    #[inline(always)]
    fn within(self, a: float64x2_t, bound: f64) -> Mask {
        // SAFETY: the target has NEON.
        mask_of(unsafe { vcaleq_f64(a, vdupq_n_f64(bound)) })
    }

    #[inline(always)]
    fn pin(self, mut a: float64x2_t) -> float64x2_t {
        // SAFETY: the assembly is empty.
        unsafe { asm!("/* {:v} */", inout(vreg) a, options(nostack, preserves_flags)) };
        a
    }
}
