//! The `f64` lanes of AVX2.

use core::arch::{asm, x86_64::*};

use super::float::FloatSimd;
use super::simd::{BLOCK, Simd};
use crate::cpu::Avx2;
use crate::lanes::Mask;

/// Defines methods that are one intrinsic on registers.
macro_rules! intrinsics {
    ($(fn $name:ident($($argument:ident),+) = $intrinsic:ident;)+) => {$(
        #[inline(always)]
        fn $name(self, $($argument: __m256d),+) -> __m256d {
            // SAFETY: the token proves AVX2 and FMA.
            unsafe { $intrinsic($($argument),+) }
        }
    )+};
}

impl Simd for Avx2 {
    const LANES: usize = 4;
    type Register = __m256d;

    intrinsics! {
        fn add(a, b) = _mm256_add_pd;
        fn sub(a, b) = _mm256_sub_pd;
    }

    #[inline(always)]
    fn splat(self, stored: u64) -> __m256d {
        // SAFETY: the token proves AVX2.
        unsafe { _mm256_set1_pd(f64::from_bits(stored)) }
    }

    #[inline(always)]
    fn select(self, mask: Mask, a: __m256d, b: __m256d) -> __m256d {
        // SAFETY: the token proves AVX2.
        unsafe {
            let signs = _mm256_sllv_epi64(_mm256_set1_epi64x(mask.into()), _mm256_setr_epi64x(63, 62, 61, 60));
            _mm256_blendv_pd(b, a, _mm256_castsi256_pd(signs))
        }
    }

    #[inline(always)]
    fn equal(self, a: __m256d, b: __m256d) -> Mask {
        // SAFETY: the token proves AVX2.
        unsafe { _mm256_movemask_pd(_mm256_cmp_pd::<_CMP_EQ_OQ>(a, b)) as Mask }
    }

    #[inline(always)]
    fn add_words(self, a: __m256d, b: __m256d) -> __m256d {
        // SAFETY: the token proves AVX2.
        unsafe { _mm256_castsi256_pd(_mm256_add_epi64(_mm256_castpd_si256(a), _mm256_castpd_si256(b))) }
    }

    #[inline(always)]
    fn mask_words(self, a: __m256d, mask: u64) -> __m256d {
        // SAFETY: the token proves AVX2.
        unsafe { _mm256_and_pd(a, self.splat(mask)) }
    }

    #[inline(always)]
    fn shift_words(self, a: __m256d, left: i32) -> __m256d {
        // SAFETY: the token proves AVX2.
        unsafe {
            let (a, count) = (_mm256_castpd_si256(a), _mm256_set1_epi64x(left.abs().into()));
            _mm256_castsi256_pd(if left < 0 { _mm256_srlv_epi64(a, count) } else { _mm256_sllv_epi64(a, count) })
        }
    }

    #[inline(always)]
    fn signs(self, a: __m256d) -> Mask {
        // SAFETY: the token proves AVX2.
        unsafe { _mm256_movemask_pd(a) as Mask }
    }

    /// An integer below 2^52 is the mantissa of its sum with 2^52.
    #[inline(always)]
    fn limb_of_words(self, low: __m256d, high: __m256d, shift: usize, bits: usize) -> __m256d {
        // SAFETY: the token proves AVX2.
        unsafe {
            let low = _mm256_srlv_epi64(_mm256_castpd_si256(low), _mm256_set1_epi64x(shift as i64));
            let high = _mm256_sllv_epi64(_mm256_castpd_si256(high), _mm256_set1_epi64x(64 - shift as i64));
            let limb = _mm256_and_si256(_mm256_or_si256(low, high), _mm256_set1_epi64x((1 << bits) - 1));
            let offset = _mm256_set1_pd((1u64 << 52) as f64);
            _mm256_sub_pd(_mm256_or_pd(_mm256_castsi256_pd(limb), offset), offset)
        }
    }

    /// Loading 128-bit halves does one of the two steps of the transposition.
    #[inline(always)]
    unsafe fn load_block(self, base: *const u64, at: &[u32]) -> [__m256d; BLOCK] {
        let mut block = [self.splat(0); BLOCK];
        for limb in [0, 2] {
            // SAFETY: the token proves AVX2, and the caller that the words are readable.
            unsafe {
                let base = base.add(limb).cast::<f64>();
                let even = _mm256_loadu2_m128d(base.add(at[2] as usize), base.add(at[0] as usize));
                let odd = _mm256_loadu2_m128d(base.add(at[3] as usize), base.add(at[1] as usize));
                (block[limb], block[limb + 1]) = (_mm256_unpacklo_pd(even, odd), _mm256_unpackhi_pd(even, odd));
            }
        }
        block
    }

    #[inline(always)]
    unsafe fn store_block(self, block: [__m256d; BLOCK], base: *mut u64, at: &[u32]) {
        for limb in [0, 2] {
            // SAFETY: the token proves AVX2, and the caller that the words are writable.
            unsafe {
                let base = base.add(limb).cast::<f64>();
                let even = _mm256_unpacklo_pd(block[limb], block[limb + 1]);
                let odd = _mm256_unpackhi_pd(block[limb], block[limb + 1]);
                _mm256_storeu2_m128d(base.add(at[2] as usize), base.add(at[0] as usize), even);
                _mm256_storeu2_m128d(base.add(at[3] as usize), base.add(at[1] as usize), odd);
            }
        }
    }
}

impl FloatSimd for Avx2 {
    intrinsics! {
        fn mul(a, b) = _mm256_mul_pd;
        fn mul_add(a, b, c) = _mm256_fmadd_pd;
        fn neg_mul_add(a, b, c) = _mm256_fnmadd_pd;
    }

    #[inline(always)]
    fn within(self, a: __m256d, bound: f64) -> Mask {
        // SAFETY: the token proves AVX2.
        unsafe {
            let magnitude = _mm256_andnot_pd(_mm256_set1_pd(-0.0), a);
            _mm256_movemask_pd(_mm256_cmp_pd::<_CMP_LE_OQ>(magnitude, _mm256_set1_pd(bound))) as Mask
        }
    }

    #[inline(always)]
    fn pin(self, a: __m256d) -> __m256d {
        #[inline]
        #[target_feature(enable = "avx")]
        fn pin(mut a: __m256d) -> __m256d {
            // SAFETY: the assembly is empty.
            unsafe { asm!("/* {} */", inout(ymm_reg) a, options(nostack, preserves_flags)) };
            a
        }
        // SAFETY: the token proves AVX2.
        unsafe { pin(a) }
    }
}
