//! Four lanes on AVX2.
//!
//! The first factor of a product is read as two halves, and the second as three limbs of 24, 24 and 16 bits.
//! The weights in a column add up to at most 13, so its six partial sums stay below 2^60 and need no carries.

use core::arch::x86_64::*;

use msm_field::cpu::Avx2;

use super::packed::{Simd, instructions};
use crate::field::prime::P;

/// `BIAS[0] + BIAS[1]·φ` is 2^30·p. It keeps the high result of `fold_sum` positive.
const BIAS: [u64; 2] = [1 << 30, (1 << 62) - (1 << 30)];
const _: () = assert!(BIAS[0] as u128 + ((BIAS[1] as u128) << 32) == (P as u128) << 30);

#[derive(Clone, Copy)]
pub(super) struct Factor {
    pub(super) halves: [__m256i; 2],
    pub(super) limbs: [__m256i; 3],
}

/// Each lane's bytes in the order of `pattern`, where 0x80 gives zero.
#[inline]
#[target_feature(enable = "avx2")]
fn shuffle(a: __m256i, pattern: u64) -> __m256i {
    let (even, odd) = (pattern as i64, (pattern + 0x0808_0808_0808_0808) as i64);
    _mm256_shuffle_epi8(a, _mm256_setr_epi64x(even, odd, even, odd))
}

/// Hides where a value comes from, and keeps its place in the program. Otherwise the compiler widens 32-bit
/// products, and reorders sums until they spill.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn opaque(mut a: __m256i) -> __m256i {
    // SAFETY: the assembly is empty.
    unsafe { core::arch::asm!("/* {} */", inout(ymm_reg) a, options(nomem, nostack, preserves_flags)) };
    a
}

impl Simd for Avx2 {
    type Register = __m256i;
    type Factor = Factor;
    type Sum = [[__m256i; 3]; 2];

    instructions! {
        fn splat(word: u64) -> __m256i = _mm256_set1_epi64x(word as i64);
        fn add(a: __m256i, b: __m256i) -> __m256i = _mm256_add_epi64(a, b);
        fn sub(a: __m256i, b: __m256i) -> __m256i = _mm256_sub_epi64(a, b);
        fn high_half(a: __m256i) -> __m256i = _mm256_srli_epi64::<32>(a);
        fn mul_halves(a: __m256i, b: __m256i) -> __m256i = _mm256_mul_epu32(a, b);
        fn equals(a: __m256i, b: __m256i) -> u8 = _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(a, b))) as u8;

        fn join_halves(low: __m256i, high: __m256i) -> __m256i =
            _mm256_blend_epi32::<0xaa>(low, _mm256_slli_epi64::<32>(high));

        fn select(a: __m256i, b: __m256i, mask: u8) -> __m256i = {
            let signs = _mm256_sllv_epi64(_mm256_set1_epi64x(mask.into()), _mm256_setr_epi64x(63, 62, 61, 60));
            let [a, b, signs] = [_mm256_castsi256_pd(a), _mm256_castsi256_pd(b), _mm256_castsi256_pd(signs)];
            _mm256_castpd_si256(_mm256_blendv_pd(a, b, signs))
        };

        // Only a signed comparison exists. Adding p is subtracting 2^32 − 1.
        fn add_p_if_less(value: __m256i, a: __m256i, b: __m256i) -> __m256i = {
            let sign = _mm256_set1_epi64x(i64::MIN);
            let less = _mm256_cmpgt_epi64(_mm256_xor_si256(b, sign), _mm256_xor_si256(a, sign));
            _mm256_sub_epi64(value, _mm256_srli_epi64::<32>(less))
        };

        fn factor(a: __m256i) -> Factor = Factor {
            halves: [a, _mm256_srli_epi64::<32>(a)],
            limbs: [shuffle(a, 0x8080_8080_8002_0100), shuffle(a, 0x8080_8080_8005_0403), _mm256_srli_epi64::<48>(a)],
        };

        fn add_product(sum: Self::Sum, a: Factor, b: Factor) -> Self::Sum = {
            let mut sum = sum;
            for (row, half) in sum.iter_mut().zip(a.halves) {
                for (part, limb) in row.iter_mut().zip(b.limbs) {
                    *part = opaque(_mm256_add_epi64(*part, _mm256_mul_epu32(half, limb)));
                }
            }
            sum
        };

        fn fold_sum(sum: Self::Sum) -> [__m256i; 2] = {
            // Cut each partial sum at the multiples of 32 bits. `digit_k` has the weight φ^k.
            let [[s0, s24, s48], [s32, s56, s80]] = sum;
            let (up_24, up_16) = (0x8080_8080_0080_8080, 0x8080_8080_0100_8080);
            let digit_0 = _mm256_add_epi64(s0, shuffle(s24, up_24));
            let digit_1 = _mm256_add_epi64(
                _mm256_add_epi64(s32, _mm256_srli_epi64::<8>(s24)),
                _mm256_add_epi64(shuffle(s56, up_24), shuffle(s48, up_16)),
            );
            let digit_2 = _mm256_add_epi64(
                _mm256_add_epi64(_mm256_srli_epi64::<8>(s56), _mm256_srli_epi64::<16>(s48)),
                _mm256_add_epi64(shuffle(s80, up_16), _mm256_set1_epi64x(BIAS[0] as i64)),
            );
            let digit_3 = _mm256_add_epi64(_mm256_srli_epi64::<16>(s80), _mm256_set1_epi64x(BIAS[1] as i64));
            // Over φ², the weights are −φ, 1 − φ, 1 and φ.
            [_mm256_add_epi64(digit_1, digit_2), _mm256_sub_epi64(_mm256_sub_epi64(digit_3, digit_0), digit_1)]
        };
    }

    #[inline(always)]
    fn triple(self, mut a: Factor) -> Factor {
        for limb in &mut a.limbs {
            *limb = self.add(*limb, self.add(*limb, *limb));
        }
        a
    }

    #[inline(always)]
    fn empty_sum(self) -> Self::Sum {
        [[self.splat(0); 3]; 2]
    }

    #[inline(always)]
    fn double_sum(self, mut sum: Self::Sum) -> Self::Sum {
        for part in sum.as_flattened_mut() {
            *part = self.add(*part, *part);
        }
        sum
    }
}
