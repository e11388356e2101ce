//! Four lanes on AVX2.
//!
//! The first factor of a product is read as two halves, and the second as three limbs of 22 bits (24 when tripled).
//! The six partial products then add up without carries, to less than 2^58 each.

use core::arch::x86_64::*;

use msm_field::cpu::Avx2;

use super::packed::{Simd, instructions};
use crate::field::{EPSILON, P};

/// `BIAS[0] + BIAS[1]·φ` is 2^28·p. It keeps the high result of `fold_sum` positive.
const BIAS: [u64; 2] = [1 << 28, (1 << 60) - (1 << 28)];
const _: () = assert!(BIAS[0] as u128 + ((BIAS[1] as u128) << 32) == (P as u128) << 28);

#[derive(Clone, Copy)]
pub(super) struct Factor {
    halves: [__m256i; 2],
    limbs: [__m256i; 3],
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

        fn factor(a: __m256i) -> Factor = {
            let mask = _mm256_set1_epi64x((1 << 22) - 1);
            let middle = _mm256_and_si256(_mm256_srli_epi64::<22>(a), mask);
            Factor {
                halves: [a, _mm256_srli_epi64::<32>(a)],
                limbs: [_mm256_and_si256(a, mask), middle, _mm256_srli_epi64::<44>(a)],
            }
        };

        fn fold_sum(sum: Self::Sum) -> [__m256i; 2] = {
            // Cut each partial sum at the multiples of 32 bits. `digit_k` has the weight φ^k.
            let [[s0, s22, s44], [s32, s54, s76]] = sum;
            let half = _mm256_set1_epi64x(EPSILON as i64);
            let digit_0 = _mm256_add_epi64(s0, _mm256_and_si256(_mm256_slli_epi64::<22>(s22), half));
            let digit_1 = _mm256_add_epi64(
                _mm256_add_epi64(s32, _mm256_srli_epi64::<10>(s22)),
                _mm256_add_epi64(
                    _mm256_and_si256(_mm256_slli_epi64::<22>(s54), half),
                    _mm256_and_si256(_mm256_slli_epi64::<12>(s44), half),
                ),
            );
            let digit_2 = _mm256_add_epi64(
                _mm256_add_epi64(_mm256_srli_epi64::<10>(s54), _mm256_srli_epi64::<20>(s44)),
                _mm256_and_si256(_mm256_slli_epi64::<12>(s76), half),
            );
            let digit_3 = _mm256_srli_epi64::<20>(s76);
            // Over φ², the weights are −φ, 1 − φ, 1 and φ.
            let low = _mm256_add_epi64(_mm256_add_epi64(digit_1, digit_2), _mm256_set1_epi64x(BIAS[0] as i64));
            let high = _mm256_add_epi64(digit_3, _mm256_set1_epi64x(BIAS[1] as i64));
            [low, _mm256_sub_epi64(high, _mm256_add_epi64(digit_0, digit_1))]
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
    fn add_product(self, mut sum: Self::Sum, a: Factor, b: Factor) -> Self::Sum {
        for (row, half) in sum.iter_mut().zip(a.halves) {
            for (part, limb) in row.iter_mut().zip(b.limbs) {
                *part = self.add(*part, self.mul_halves(half, limb));
            }
        }
        sum
    }

    #[inline(always)]
    fn double_sum(self, mut sum: Self::Sum) -> Self::Sum {
        for part in sum.as_flattened_mut() {
            *part = self.add(*part, *part);
        }
        sum
    }
}
