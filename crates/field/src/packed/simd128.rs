//! The integer lanes of WebAssembly's SIMD128: four elements in signed limbs of `B` bits.
//!
//! # Bounds
//!
//! | State | Absolute value | Limbs |
//! | --- | --- | --- |
//! | reduced | at most `0.6p` | in `[−2^(B−1), 2^(B−1))` |
//! | operand | at most `1.2p` | the same |
//! | lazy | at most `9.6p` | at most `2^(B+3)` in absolute value |
//!
//! With `R > 8p` and signed digits `q`, a product is at most `0.6p·1.2p/R + p/2 < 0.6p`, give or take the excess of
//! `q` over `R/2`, which is below `R/2^B`.
//!
//! A column adds at most `2L` limb products of at most `2^(2B−2)`, and a carry of at most `2^(63−B)`. That is below
//! 2^63 for `B = 30` up to 15 limbs, and for `B = 29` up to 63. Sums on the way to it may wrap.

use core::arch::wasm32::*;

use bytemuck::cast;

use super::linear::LinearRadix;
use super::radix::{Radix, State};
use super::simd::{BLOCK, Simd};
use crate::cpu::{Cpu, Simd128};
use crate::lanes::Mask;

/// Four 64-bit lanes. A plain `v128` here is four 32-bit lanes, which is what the multiplier takes.
type Wide = [v128; 2];

/// Applies an instruction to both halves of wide registers.
macro_rules! halves {
    ($instruction:ident($($wide:expr),+ $(; $count:expr)?)) => {
        [$instruction($($wide[0]),+ $(, $count)?), $instruction($($wide[1]),+ $(, $count)?)]
    };
}

#[inline(always)]
fn narrow([low, high]: Wide) -> v128 {
    i32x4_shuffle::<0, 2, 4, 6>(low, high)
}

#[inline(always)]
fn widen(a: v128) -> Wide {
    [i64x2_extend_low_i32x4(a), i64x2_extend_high_i32x4(a)]
}

#[inline(always)]
fn mul(a: v128, b: v128) -> Wide {
    [i64x2_extmul_low_i32x4(a, b), i64x2_extmul_high_i32x4(a, b)]
}

/// Turns rows of two words into columns, or back.
#[inline(always)]
fn transpose([a, b]: [v128; 2]) -> [v128; 2] {
    [i64x2_shuffle::<0, 2>(a, b), i64x2_shuffle::<1, 3>(a, b)]
}

impl Simd for Simd128 {
    const LANES: usize = 4;
    type Register = Wide;

    #[inline(always)]
    fn splat(self, stored: u64) -> Wide {
        [u64x2_splat(stored); 2]
    }

    #[inline(always)]
    fn add(self, a: Wide, b: Wide) -> Wide {
        halves!(i64x2_add(a, b))
    }

    #[inline(always)]
    fn sub(self, a: Wide, b: Wide) -> Wide {
        halves!(i64x2_sub(a, b))
    }

    #[inline(always)]
    fn select(self, mask: Mask, a: Wide, b: Wide) -> Wide {
        let bits = u32x4(1, 2, 4, 8);
        let chosen = widen(i32x4_eq(v128_and(u32x4_splat(mask), bits), bits));
        halves!(v128_bitselect(a, b, chosen))
    }

    #[inline(always)]
    fn equal(self, a: Wide, b: Wide) -> Mask {
        i32x4_bitmask(narrow(halves!(i64x2_eq(a, b)))).into()
    }

    #[inline(always)]
    fn add_words(self, a: Wide, b: Wide) -> Wide {
        self.add(a, b)
    }

    #[inline(always)]
    fn mask_words(self, a: Wide, mask: u64) -> Wide {
        halves!(v128_and(a, self.splat(mask)))
    }

    #[inline(always)]
    fn shift_words(self, a: Wide, left: i32) -> Wide {
        if left < 0 { halves!(u64x2_shr(a; left.unsigned_abs())) } else { halves!(i64x2_shl(a; left as u32)) }
    }

    #[inline(always)]
    fn signs(self, a: Wide) -> Mask {
        (i64x2_bitmask(a[0]) | i64x2_bitmask(a[1]) << 2).into()
    }

    #[inline(always)]
    fn limb_of_words(self, low: Wide, high: Wide, shift: usize, bits: usize) -> Wide {
        // A count is taken modulo 64, so the shift by up to 64 takes two steps.
        let high = halves!(i64x2_shl(self.add(high, high); 63 - shift as u32));
        let both = halves!(v128_or(halves!(u64x2_shr(low; shift as u32)), high));
        halves!(v128_and(both, self.splat((1 << bits) - 1)))
    }

    #[inline(always)]
    unsafe fn load_block(self, base: *const u64, at: &[u32]) -> [Wide; BLOCK] {
        let mut block = [self.splat(0); BLOCK];
        for limb in [0, 2] {
            for half in 0..2 {
                let (first, second) = (at[2 * half] as usize + limb, at[2 * half + 1] as usize + limb);
                // SAFETY: the caller proves that the words are readable, and these loads need no alignment.
                let rows = unsafe { [v128_load(base.add(first).cast()), v128_load(base.add(second).cast())] };
                [block[limb][half], block[limb + 1][half]] = transpose(rows);
            }
        }
        block
    }

    #[inline(always)]
    unsafe fn store_block(self, block: [Wide; BLOCK], base: *mut u64, at: &[u32]) {
        for limb in [0, 2] {
            for half in 0..2 {
                let rows = transpose([block[limb][half], block[limb + 1][half]]);
                for row in 0..2 {
                    // SAFETY: the caller proves that the words are writable, and this store needs no alignment.
                    unsafe { v128_store(base.add(at[2 * half + row] as usize + limb).cast(), rows[row]) };
                }
            }
        }
    }
}

#[derive(Clone)]
pub(crate) struct Narrow<const L: usize> {
    p: [v128; L],
    /// `−1/p` modulo the radix, in the top `B` bits of each lane.
    neg_inverse: v128,
    /// A shift that leaves 21 bits of the two highest limbs of `p`, and 2^44 over those bits.
    shift: u32,
    reciprocal: v128,
}

/// What the columns of one product share.
struct Scan<const L: usize> {
    a: [v128; L],
    b: [v128; L],
    q: [v128; L],
    /// `a[i]·b[i] + q[i]·p[i]`.
    diagonal: [Wide; L],
    /// The diagonal terms of the current column, and `REBIAS`.
    running: Wide,
    carry: Wide,
    /// Engines put off all arithmetic until a store needs it, and then run out of registers. So sums are stored here.
    sink: Wide,
}

impl<const L: usize> Narrow<L> {
    const BITS: u32 = if L <= 15 { 30 } else { 29 };
    const HALF: u64 = 1 << (Self::BITS - 1);
    /// x86 has no signed shift of 64-bit lanes. So a column has 2^63 added, and a carry has this.
    const CARRY_BIAS: u64 = 1 << (63 - Self::BITS);
    /// Makes the bias of a carry that of a column, and makes the next carry round to nearest.
    const REBIAS: u64 = (1 << 63) - Self::CARRY_BIAS + Self::HALF;

    /// The limb and the carry of a biased column.
    #[inline(always)]
    fn split(column: Wide) -> (Wide, Wide) {
        let low = halves!(v128_and(column, Simd128.splat(2 * Self::HALF - 1)));
        (Simd128.sub(low, Simd128.splat(Self::HALF)), halves!(u64x2_shr(column; Self::BITS)))
    }

    /// Brings the limbs of a value of less than `R/4` into their range.
    #[inline(always)]
    fn carry(mut a: [Wide; L]) -> [Wide; L] {
        let (cpu, mut carry) = (Simd128, Simd128.splat(Self::CARRY_BIAS));
        for limb in &mut a {
            (*limb, carry) = Self::split(cpu.add(cpu.add(*limb, cpu.splat(Self::REBIAS)), carry));
        }
        a
    }

    /// `2^44·a/p` from the two highest limbs. Those of `p` are worth at least 2^25, so the error in `a/p` is below 2^−15.
    #[inline(always)]
    fn quotient(&self, a: &[Wide; L]) -> Wide {
        let top = Simd128.add(halves!(i64x2_shl(a[L - 1]; Self::BITS)), a[L - 2]);
        mul(narrow(halves!(i64x2_shr(top; self.shift))), self.reciprocal)
    }

    /// Column `k` of product scanning. It leaves a digit in `q[k]` if `k < L`, and otherwise returns limb `k − L`.
    ///
    /// A product costs more than a difference, so a pair of cross products takes one:
    /// `a[i]·b[j] + a[j]·b[i] = (a[i] − a[j])(b[j] − b[i]) + a[i]·b[i] + a[j]·b[j]`.
    #[inline(always)]
    fn column<const I: usize, const UPPER: bool>(&self, scan: &mut Scan<L>) -> Wide {
        let (cpu, p, k) = (Simd128, &self.p, if UPPER { L + I } else { I });
        let Scan { a, b, q, diagonal, running, carry, sink } = scan;
        if UPPER {
            *running = cpu.sub(*running, diagonal[I]);
        } else {
            diagonal[I] = mul(a[I], b[I]);
            *running = cpu.add(*running, diagonal[I]);
        }
        let mut sum = cpu.add(*carry, *running);
        unroll!(LOW in 0..L => {
            if const { 2 * LOW < I + L * UPPER as usize && (!UPPER || LOW > I) } {
                let high = k.wrapping_sub(LOW);
                sum = cpu.add(sum, mul(i32x4_sub(a[LOW], a[high]), i32x4_sub(b[high], b[LOW])));
                // The digit of this column is still zero, which the identity takes like any other value.
                sum = cpu.add(sum, mul(i32x4_sub(q[LOW], q[high]), i32x4_sub(p[high], p[LOW])));
                for half in 0..2 {
                    // SAFETY: a reference is valid for writes.
                    unsafe { core::ptr::write_volatile(&mut sink[half], sum[half]) };
                }
            }
        });
        if !UPPER {
            let low = i32x4_sub(narrow(sum), u32x4_splat(Self::HALF as u32));
            q[I] = i32x4_shr(i32x4_mul(low, self.neg_inverse), 32 - Self::BITS);
            let own = mul(q[I], p[I]);
            (diagonal[I], *running) = (cpu.add(diagonal[I], own), cpu.add(*running, own));
            sum = cpu.add(sum, mul(q[I], p[0]));
        }
        let limb;
        (limb, *carry) = Self::split(sum);
        limb
    }

    #[inline(always)]
    fn scan(&self, out: &mut [Wide; L], a: &[Wide; L], b: &[Wide; L]) {
        let (cpu, zero) = (Simd128, u64x2_splat(0));
        cpu.run_product(
            #[inline(always)]
            move || {
                let (running, carry) = (cpu.splat(Self::REBIAS), cpu.splat(Self::CARRY_BIAS));
                let (limbs, sink) = ([zero; L], [zero; 2]);
                let mut scan = Scan { a: limbs, b: limbs, q: limbs, diagonal: [sink; L], running, carry, sink };
                unroll!(I in 0..L => {
                    (scan.a[I], scan.b[I]) = (narrow(a[I]), narrow(b[I]));
                    self.column::<I, false>(&mut scan);
                });
                unroll!(I in 0..L => { out[I] = self.column::<I, true>(&mut scan) });
            },
        );
    }
}

impl<const L: usize> Radix<L> for Narrow<L> {
    type Cpu = Simd128;
    const LIMB_BITS: usize = Self::BITS as usize;
    const SPARE_BITS: usize = 3;
    const COST: f32 = 0.11;

    fn new(cpu: Simd128, p: [u64; L], neg_inverse: u64) -> Self {
        let top = p[L - 1] << Self::BITS | p[L - 2];
        let (shift, p) = (top.ilog2() - 20, p.map(|limb| cast([limb; 4])));
        cpu.run(
            #[inline(always)]
            || {
                let mut limbs = [u64x2_splat(0); L];
                for (limb, wide) in limbs.iter_mut().zip(Self::carry(p)) {
                    *limb = narrow(wide);
                }
                Self {
                    p: limbs,
                    neg_inverse: u32x4_splat((neg_inverse as u32) << (32 - Self::BITS)),
                    shift,
                    reciprocal: u32x4_splat(((1 << 44) / (top >> shift)) as u32),
                }
            },
        )
    }

    #[inline(always)]
    fn store(&self, limbs: [u64; L]) -> [u64; L] {
        let wide = limbs.map(|limb| cast([limb; 4]));
        let reduced = Simd128.run(
            #[inline(always)]
            || self.reduce(&wide),
        );
        reduced.map(|limb| cast::<_, [u64; 4]>(limb)[0])
    }

    #[inline(always)]
    fn read_limb(stored: u64) -> i64 {
        stored as i64
    }

    #[inline(always)]
    fn adopt(&self, a: &[Wide; L]) -> [Wide; L] {
        Self::carry(*a)
    }

    #[inline(always)]
    fn relax(&self, a: &[Wide; L]) -> [Wide; L] {
        Self::carry(*a)
    }

    /// Subtracts the nearest multiple of `p`.
    #[inline(always)]
    fn reduce(&self, a: &[Wide; L]) -> [Wide; L] {
        let [low, high] = Simd128.add(self.quotient(a), Simd128.splat(1 << 43));
        let multiple = i32x4_shr(i32x4_shuffle::<1, 3, 5, 7>(low, high), 44 - 32);
        let mut rest = *a;
        for i in 0..L {
            rest[i] = Simd128.sub(a[i], mul(multiple, self.p[i]));
        }
        Self::carry(rest)
    }

    #[inline(always)]
    fn reduced_zero(&self) -> [u64; L] {
        [0; L]
    }

    /// For `k·p` the lowest limb times `−1/p` is `−k` modulo the radix, and `|k| < 10`.
    #[inline(always)]
    fn maybe_zero(&self, lowest: Wide) -> Mask {
        let multiple = i32x4_abs(i32x4_mul(narrow(lowest), self.neg_inverse));
        i32x4_bitmask(u32x4_lt(multiple, u32x4_splat(10 << (32 - Self::BITS)))).into()
    }

    #[inline(always)]
    fn product<const W: usize, const SQUARE: bool, const LAZY: bool>(
        &self,
        out: &mut [[Wide; L]; W],
        a: &[[Wide; L]; W],
        b: &[[Wide; L]; W],
    ) {
        for w in 0..W {
            self.scan(&mut out[w], &a[w], &b[w]);
        }
    }

    #[inline(always)]
    fn is_in(&self, state: State, a: &[Wide; L]) -> bool {
        let half = Self::HALF as i64;
        let (tenths, limbs) = match state {
            State::Reduced => (6, -half..=half - 1),
            State::Operand => (12, -half..=half - 1),
            State::Lazy => (96, -16 * half..=16 * half),
        };
        // The margin is for the error of `quotient`.
        let most: i64 = (tenths << 44) / 10 + (1 << 29);
        cast::<_, [i64; 4]>(self.quotient(a)).iter().all(|quotient| quotient.abs() <= most)
            && bytemuck::cast_slice::<_, i64>(a).iter().all(|limb| limbs.contains(limb))
    }
}

impl<const L: usize> LinearRadix<L> for Narrow<L> {
    #[inline(always)]
    fn residue(&self, a: &[Wide; L]) -> [Wide; L] {
        self.reduce(a)
    }
}
