//! The `ifma` back end: 52-bit limbs in the integer lanes of AVX-512.
//!
//! # Bounds
//!
//! | State | Value | Limbs |
//! | --- | --- | --- |
//! | reduced | in `[0, 2p)` | in `[0, 2^52)`, which is all that the multiplier reads |
//! | operand | in `[0, 8p)` | the same |
//! | lazy | in `(−32p, 32p)` | in `(−2^62, 2^62)` |
//!
//! With `R > 16p`, a product is below `2p·8p/R + p < 2p`. Each of its columns adds fewer than `4L ≤ 64` halves
//! of limb products and carries, so it is below 2^58. A lazy product is those columns, not carried, and
//! 16 of them stay below 2^62.

use core::arch::x86_64::*;

use super::linear::LinearRadix;
use super::radix::{Radix, State};
use super::simd::{BLOCK, Simd};
use crate::cpu::{Avx512, Cpu, reload};
use crate::lanes::Mask;

const LIMB_MASK: i64 = (1 << 52) - 1;
/// The estimates round by this, whatever the thread's control register says.
const NEAREST: i32 = _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC;

impl Simd for Avx512 {
    const LANES: usize = 8;
    type Register = __m512i;

    #[inline(always)]
    fn splat(self, stored: u64) -> __m512i {
        // SAFETY: the token proves AVX-512.
        unsafe { _mm512_set1_epi64(stored as i64) }
    }

    #[inline(always)]
    fn add(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: the token proves AVX-512.
        unsafe { _mm512_add_epi64(a, b) }
    }

    #[inline(always)]
    fn sub(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: the token proves AVX-512.
        unsafe { _mm512_sub_epi64(a, b) }
    }

    #[inline(always)]
    fn select(self, mask: Mask, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: the token proves AVX-512.
        unsafe { _mm512_mask_blend_epi64(mask as u8, b, a) }
    }

    #[inline(always)]
    fn equal(self, a: __m512i, b: __m512i) -> Mask {
        // SAFETY: the token proves AVX-512.
        unsafe { _mm512_cmpeq_epi64_mask(a, b).into() }
    }

    #[inline(always)]
    fn add_words(self, a: __m512i, b: __m512i) -> __m512i {
        self.add(a, b)
    }

    #[inline(always)]
    fn mask_words(self, a: __m512i, mask: u64) -> __m512i {
        // SAFETY: the token proves AVX-512.
        unsafe { _mm512_and_si512(a, self.splat(mask)) }
    }

    #[inline(always)]
    fn shift_words(self, a: __m512i, left: i32) -> __m512i {
        // SAFETY: the token proves AVX-512.
        unsafe {
            let count = _mm512_set1_epi64(left.abs().into());
            if left < 0 { _mm512_srlv_epi64(a, count) } else { _mm512_sllv_epi64(a, count) }
        }
    }

    #[inline(always)]
    fn signs(self, a: __m512i) -> Mask {
        // SAFETY: the token proves AVX-512.
        unsafe { _mm512_movepi64_mask(a).into() }
    }

    #[inline(always)]
    fn limb_of_words(self, low: __m512i, high: __m512i, shift: usize, bits: usize) -> __m512i {
        // SAFETY: the token proves AVX-512.
        unsafe {
            let low = _mm512_srlv_epi64(low, self.splat(shift as u64));
            let high = _mm512_sllv_epi64(high, self.splat(64 - shift as u64));
            _mm512_and_si512(_mm512_or_si512(low, high), self.splat((1 << bits) - 1))
        }
    }

    #[inline(always)]
    unsafe fn load_block(self, base: *const u64, at: &[u32]) -> [__m512i; BLOCK] {
        let mut rows = [self.splat(0); BLOCK];
        for lane in 0..BLOCK {
            // SAFETY: the token proves AVX-512, and the caller that the words are readable.
            unsafe {
                let low = _mm256_loadu_si256(base.add(at[lane] as usize).cast());
                let high = _mm256_loadu_si256(base.add(at[lane + BLOCK] as usize).cast());
                rows[lane] = _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high);
            }
        }
        self.transpose_halves(rows)
    }

    #[inline(always)]
    unsafe fn store_block(self, block: [__m512i; BLOCK], base: *mut u64, at: &[u32]) {
        /// Keeps the compiler from redoing the shuffles at half the width, which takes twice as many.
        #[inline]
        #[target_feature(enable = "avx512f")]
        fn pin(mut a: __m512i) -> __m512i {
            // SAFETY: the assembly is empty.
            unsafe { core::arch::asm!("/* {} */", inout(zmm_reg) a, options(pure, nomem, nostack, preserves_flags)) };
            a
        }
        let mut rows = self.transpose_halves(block);
        for lane in 0..BLOCK {
            // SAFETY: the token proves AVX-512, and the caller that the words are writable.
            unsafe {
                rows[lane] = pin(rows[lane]);
                _mm256_storeu_si256(base.add(at[lane] as usize).cast(), _mm512_castsi512_si256(rows[lane]));
                let high = _mm512_extracti64x4_epi64::<1>(rows[lane]);
                _mm256_storeu_si256(base.add(at[lane + BLOCK] as usize).cast(), high);
            }
        }
    }
}

impl Avx512 {
    /// Transposes the 4 × 4 matrix in the low halves, and the one in the high halves.
    #[inline(always)]
    fn transpose_halves(self, [a, b, c, d]: [__m512i; BLOCK]) -> [__m512i; BLOCK] {
        // SAFETY: the token proves AVX-512.
        unsafe {
            let (even_ab, odd_ab) = (_mm512_unpacklo_epi64(a, b), _mm512_unpackhi_epi64(a, b));
            let (even_cd, odd_cd) = (_mm512_unpacklo_epi64(c, d), _mm512_unpackhi_epi64(c, d));
            let first = _mm512_setr_epi64(0, 1, 8, 9, 4, 5, 12, 13);
            let second = _mm512_setr_epi64(2, 3, 10, 11, 6, 7, 14, 15);
            [
                _mm512_permutex2var_epi64(even_ab, first, even_cd),
                _mm512_permutex2var_epi64(odd_ab, first, odd_cd),
                _mm512_permutex2var_epi64(even_ab, second, even_cd),
                _mm512_permutex2var_epi64(odd_ab, second, odd_cd),
            ]
        }
    }

    /// Adds the low half of `a·b` to `low` and the high half to `high`.
    #[inline(always)]
    fn mul_add(self, [low, high]: [__m512i; 2], a: __m512i, b: __m512i) -> [__m512i; 2] {
        // SAFETY: the token proves IFMA.
        unsafe { [_mm512_madd52lo_epu64(low, a, b), _mm512_madd52hi_epu64(high, a, b)] }
    }

    /// The floor of `a/2^BITS`.
    #[inline(always)]
    fn shift_down<const BITS: u32>(self, a: __m512i) -> __m512i {
        // SAFETY: the token proves AVX-512.
        unsafe { _mm512_srai_epi64::<BITS>(a) }
    }

    /// Brings the limbs of a value in `[0, R)` into `[0, 2^52)`.
    #[inline(always)]
    fn carry<const L: usize>(self, mut a: [__m512i; L]) -> [__m512i; L] {
        for i in 1..L {
            a[i] = self.add(a[i], self.shift_down::<52>(a[i - 1]));
            // SAFETY: the token proves AVX-512.
            a[i - 1] = unsafe { _mm512_and_si512(a[i - 1], _mm512_set1_epi64(LIMB_MASK)) };
        }
        a
    }
}

#[derive(Clone)]
pub(crate) struct Ifma<const L: usize> {
    cpu: Avx512,
    p: [u64; L],
    /// Each limb of `p` times 4.
    four_p: [u64; L],
    neg_inverse: u64,
    /// What a unit in the second highest and in the highest limb is, as a fraction of `p`.
    fractions: [f64; 2],
}

impl<const L: usize> Ifma<L> {
    /// `a/p + offset` from the two highest limbs. Those of `p` are worth at least 2^48, and the lower limbs of `a`
    /// at most 2^11, so the error is below 2^−36.
    #[inline(always)]
    fn quotient(&self, a: &[__m512i; L], offset: f64) -> __m512d {
        // SAFETY: the token proves AVX-512 DQ.
        unsafe {
            let mut sum = _mm512_set1_pd(offset);
            for i in 0..2 {
                let limb = _mm512_cvt_roundepi64_pd::<NEAREST>(a[L - 2 + i]);
                sum = _mm512_fmadd_round_pd::<NEAREST>(limb, _mm512_set1_pd(self.fractions[i]), sum);
            }
            sum
        }
    }

    /// Subtracts `p` times the integer nearest to `a/p + offset`, and does not carry.
    #[inline(always)]
    fn subtract_multiple(&self, a: &[__m512i; L], offset: f64) -> [__m512i; L] {
        let mut rest = *a;
        // SAFETY: the token proves AVX-512 DQ.
        unsafe {
            let multiple = _mm512_cvt_roundpd_epi64::<NEAREST>(self.quotient(a, offset));
            for i in 0..L {
                rest[i] = self.cpu.sub(a[i], _mm512_mullo_epi64(multiple, self.cpu.splat(self.p[i])));
            }
        }
        rest
    }

    /// Round `I` of operand scanning: `t = (t + b[I]·a + q·p)/2^52`.
    ///
    /// For a square, the factor `a` becomes its limb `I` and twice the limbs above, as in the scalar square.
    /// `factor` then holds `2a`, carried.
    #[inline(always)]
    fn round<const I: usize, const W: usize, const SQUARE: bool>(
        &self,
        t: &mut [[__m512i; L]; W],
        factor: &[[__m512i; L]; W],
        b: &[[__m512i; L]; W],
    ) {
        let (cpu, zero) = (self.cpu, self.cpu.splat(0));
        let (this, factor) = (reload(self), reload(factor));
        // The limb above `t`, which takes the place of the one that the round drops.
        let mut top = [zero; W];
        let mut digit = [zero; W];
        for w in 0..W {
            unroll!(J in 0..L => {
                if !SQUARE || J >= I {
                    let limb = match J.wrapping_sub(I) {
                        0 if SQUARE => b[w][J],
                        // The multiplier ignores the bit that this carries out, and the next limb of `factor` has it.
                        1 if SQUARE => cpu.add(b[w][J], b[w][J]),
                        _ => factor[w][J],
                    };
                    self.accumulate::<J>(&mut t[w], &mut top[w], limb, b[w][I]);
                }
                if J == 0 {
                    [digit[w], _] = cpu.mul_add([zero; 2], t[w][0], cpu.splat(this.neg_inverse));
                }
            });
        }
        for w in 0..W {
            // The low half of q·p[0] rounds t[0] up to a multiple of 2^52, so it needs no multiplier.
            let carry = cpu.shift_down::<52>(cpu.add(t[w][0], cpu.splat(LIMB_MASK as u64)));
            t[w][1] = cpu.add(t[w][1], carry);
            unroll!(J in 0..L => { self.accumulate::<J>(&mut t[w], &mut top[w], cpu.splat(this.p[J]), digit[w]) });
            unroll!(J in 0..L => { t[w][J] = *t[w].get(J + 1).unwrap_or(&top[w]) });
        }
    }

    #[inline(always)]
    fn accumulate<const J: usize>(&self, t: &mut [__m512i; L], top: &mut __m512i, a: __m512i, b: __m512i) {
        let (low, above) = t[J..].split_first_mut().expect("J is below L");
        let high = above.first_mut().unwrap_or(top);
        [*low, *high] = self.cpu.mul_add([*low, *high], a, b);
    }
}

impl<const L: usize> Radix<L> for Ifma<L> {
    type Cpu = Avx512;
    const LIMB_BITS: usize = 52;
    const SPARE_BITS: usize = 4;
    const COST: f32 = 0.036;

    fn new(cpu: Avx512, p: [u64; L], neg_inverse: u64) -> Self {
        let radix = (1u64 << 52) as f64;
        let unit = 1.0 / (p[L - 1] as f64 * radix + p[L - 2] as f64);
        Self { cpu, p, four_p: p.map(|limb| 4 * limb), neg_inverse, fractions: [unit, unit * radix] }
    }

    #[inline(always)]
    fn store(&self, limbs: [u64; L]) -> [u64; L] {
        limbs
    }

    #[inline(always)]
    fn read_limb(stored: u64) -> i64 {
        stored as i64
    }

    #[inline(always)]
    fn relax(&self, a: &[__m512i; L]) -> [__m512i; L] {
        let mut sum = *a;
        for i in 0..L {
            sum[i] = self.cpu.add(a[i], self.cpu.splat(self.four_p[i]));
        }
        self.cpu.carry(sum)
    }

    /// Subtracts the multiple of `p` that leaves about `[p/2, 3p/2]`.
    #[inline(always)]
    fn reduce(&self, a: &[__m512i; L]) -> [__m512i; L] {
        self.cpu.carry(self.subtract_multiple(a, -1.0))
    }

    #[inline(always)]
    fn reduced_zero(&self) -> [u64; L] {
        self.p
    }

    /// For `k·p` the lowest limb times `−1/p` is `−k` modulo 2^52, and `|k| < 32`.
    #[inline(always)]
    fn maybe_zero(&self, lowest: __m512i) -> Mask {
        let cpu = self.cpu;
        let [shifted, _] = cpu.mul_add([cpu.splat(32); 2], lowest, cpu.splat(self.neg_inverse));
        // SAFETY: the token proves AVX-512.
        unsafe { _mm512_testn_epi64_mask(shifted, _mm512_set1_epi64(LIMB_MASK & !63)).into() }
    }

    #[inline(always)]
    fn product<const W: usize, const SQUARE: bool, const LAZY: bool>(
        &self,
        out: &mut [[__m512i; L]; W],
        a: &[[__m512i; L]; W],
        b: &[[__m512i; L]; W],
    ) {
        self.cpu.run_product(
            #[inline(always)]
            move || {
                let cpu = self.cpu;
                let mut t = [[cpu.splat(0); L]; W];
                let mut doubled = t;
                for w in 0..if SQUARE { W } else { 0 } {
                    for i in 2..L {
                        doubled[w][i] = cpu.add(cpu.add(a[w][i], a[w][i]), cpu.shift_down::<51>(a[w][i - 1]));
                    }
                }
                unroll!(I in 0..L => { self.round::<I, W, SQUARE>(&mut t, if SQUARE { &doubled } else { a }, b) });
                for w in 0..W {
                    out[w] = if LAZY { t[w] } else { cpu.carry(t[w]) };
                }
            },
        );
    }

    #[inline(always)]
    fn is_in(&self, state: State, a: &[__m512i; L]) -> bool {
        let (limbs, multiples) = match state {
            State::Reduced => (0..1 << 52, 0.0..2.0),
            State::Operand => (0..1 << 52, 0.0..8.0),
            State::Lazy => (-(1 << 62)..1 << 62, -32.0..32.0),
        };
        let margin = 1.0 / (1u64 << 36) as f64;
        let mut inside = u8::MAX;
        // SAFETY: the token proves AVX-512.
        unsafe {
            for &limb in a {
                inside &= _mm512_cmpge_epi64_mask(limb, _mm512_set1_epi64(limbs.start));
                inside &= _mm512_cmplt_epi64_mask(limb, _mm512_set1_epi64(limbs.end));
            }
            inside &= _mm512_cmple_pd_mask(_mm512_set1_pd(multiples.start - margin), self.quotient(a, 0.0));
            inside &= _mm512_cmple_pd_mask(self.quotient(a, 0.0), _mm512_set1_pd(multiples.end + margin));
        }
        inside == u8::MAX
    }
}

impl<const L: usize> LinearRadix<L> for Ifma<L> {
    /// Subtracts the floor of `a/p + 2^−30`, at most 10. That leaves a negative value only for a residue just below `p`.
    #[inline(always)]
    fn residue(&self, a: &[__m512i; L]) -> [__m512i; L] {
        self.subtract_multiple(a, 1.0 / f64::from(1 << 30) - 0.5)
    }
}
