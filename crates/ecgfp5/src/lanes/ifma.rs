//! Eight lanes on AVX-512 IFMA.
//!
//! A factor is its two halves and their sum, each below 2^35. Karatsuba's three products are kept apart, each as
//! a sum of low 52-bit parts (below 2^55) and a sum of high parts (below 2^19).

use core::arch::x86_64::*;

use msm_field::cpu::Avx512;

use super::packed::{Simd, instructions};
use crate::field::prime::{EPSILON, P};

/// `BIAS[0] + BIAS[1]·φ` is 2^26·p. It keeps both results of `fold_sum` positive, and below 2^60 even when doubled.
const BIAS: [u64; 2] = [(1 << 58) + (1 << 26), (1 << 58) - (1 << 27)];
const _: () = assert!(BIAS[0] as u128 + ((BIAS[1] as u128) << 32) == (P as u128) << 26);

impl Simd for Avx512 {
    type Register = __m512i;
    type Factor = [__m512i; 3];
    type Sum = [[__m512i; 2]; 3];

    instructions! {
        fn splat(word: u64) -> __m512i = _mm512_set1_epi64(word as i64);
        fn add(a: __m512i, b: __m512i) -> __m512i = _mm512_add_epi64(a, b);
        fn sub(a: __m512i, b: __m512i) -> __m512i = _mm512_sub_epi64(a, b);
        fn high_half(a: __m512i) -> __m512i = _mm512_srli_epi64::<32>(a);
        fn join_halves(low: __m512i, high: __m512i) -> __m512i = _mm512_mask_shuffle_epi32::<0xa0>(low, 0xaaaa, high);
        fn mul_halves(a: __m512i, b: __m512i) -> __m512i = _mm512_mul_epu32(a, b);
        fn equals(a: __m512i, b: __m512i) -> u8 = _mm512_cmpeq_epi64_mask(a, b);
        fn select(a: __m512i, b: __m512i, mask: u8) -> __m512i = _mm512_mask_blend_epi64(mask, a, b);

        fn add_p_if_less(value: __m512i, a: __m512i, b: __m512i) -> __m512i =
            _mm512_mask_add_epi64(value, _mm512_cmplt_epu64_mask(a, b), value, _mm512_set1_epi64(P as i64));

        fn factor(a: __m512i) -> [__m512i; 3] = {
            let (low, high) = (_mm512_and_si512(a, _mm512_set1_epi64(EPSILON as i64)), _mm512_srli_epi64::<32>(a));
            [low, high, _mm512_add_epi64(low, high)]
        };

        fn empty_sum() -> Self::Sum = {
            let zero = _mm512_setzero_si512();
            [[_mm512_set1_epi64(-(BIAS[0] as i64)), zero], [_mm512_set1_epi64(BIAS[1] as i64), zero], [zero, zero]]
        };

        fn add_product(sum: Self::Sum, a: [__m512i; 3], b: [__m512i; 3]) -> Self::Sum = {
            let mut sum = sum;
            for i in 0..3 {
                sum[i] = [_mm512_madd52lo_epu64(sum[i][0], a[i], b[i]), _mm512_madd52hi_epu64(sum[i][1], a[i], b[i])];
            }
            sum
        };

        // The sum over φ² is (both − lows) + (highs − both)·φ, and the high parts weigh 2^20·φ.
        fn fold_sum(sum: Self::Sum) -> [__m512i; 2] = {
            let [lows, highs, both] = sum;
            let low = _mm512_slli_epi64::<20>(_mm512_sub_epi64(both[1], highs[1]));
            let high = _mm512_slli_epi64::<20>(_mm512_sub_epi64(highs[1], lows[1]));
            [
                _mm512_add_epi64(_mm512_sub_epi64(both[0], lows[0]), low),
                _mm512_add_epi64(_mm512_sub_epi64(highs[0], both[0]), high),
            ]
        };
    }

    #[inline(always)]
    fn triple(self, [low, high, _]: [__m512i; 3]) -> [__m512i; 3] {
        let (low, high) = (self.add(low, self.add(low, low)), self.add(high, self.add(high, high)));
        [low, high, self.add(low, high)]
    }

    #[inline(always)]
    fn double_sum(self, mut sum: Self::Sum) -> Self::Sum {
        for part in sum.as_flattened_mut() {
            *part = self.add(*part, *part);
        }
        sum
    }
}
