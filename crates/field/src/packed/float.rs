//! The `float` back end: signed 48-bit limbs in `f64` lanes, multiplied exactly with fused multiply-adds.
//!
//! # Bounds
//!
//! A *term* has a value of at most `0.6p` and limbs of at most `2^47 + 64`, in absolute value. A reduced value is
//! one term, an operand two, and a lazy sum up to 16. Sums of limbs are then exact, being below 2^53.
//!
//! With `R > 8p` and signed digits `q`, a product is at most `0.6p·1.2p/R + p/2 < 0.6p`.
//!
//! A column is kept as `high + low`. `high` starts at `ROUND = 1.5·2^100`, where a unit in the last place is
//! 2^48. An FMA adds a limb product to it and rounds; a second one recovers the rounding error, at most 2^47,
//! for `low`. That is exact while `high` stays within 2^99 of `ROUND`. In units of 2^94, a product of limbs of
//! `a` and `b` is just over 2 and one of `q` and `p` is 1, so a column moves `high` into its carry before it has
//! spent 32. Over a column's fewer than `2L` products, `low` is at most `L·2^48` and the carry `3L·2^46 + 2^14`.
//! Their sum is below 2^53 for `L ≤ 16`, so it is exact.
//!
//! Scaled down to a carry, `high` is too large by `1.5·2^52`. For `L ≤ 8` the next `low` starts that much below zero,
//! which saves a subtraction and leaves it within `1.5·2^52 + 2^51 = 2^53`.

use bytemuck::Zeroable;

use super::radix::{Radix, State};
use super::simd::{Limbs, Simd};
use crate::cpu::{align_frame, reload};
use crate::lanes::Mask;

const LIMB_BITS: usize = 48;
pub(super) const RADIX: f64 = (1u64 << LIMB_BITS) as f64;
/// Adding this rounds a number below 2^51 to an integer.
pub(super) const ROUND_TO_INTEGER: f64 = (3u64 << 51) as f64;
/// Adding this rounds a number below 2^99 to a multiple of the radix.
pub(super) const ROUND: f64 = ROUND_TO_INTEGER * RADIX;
/// How many units of 2^94 `high` may take.
const BUDGET: usize = 31;

/// Registers of `f64` lanes.
pub(crate) trait FloatSimd: Simd {
    fn mul(self, a: Self::Register, b: Self::Register) -> Self::Register;
    /// `a·b + c`, rounded once.
    fn mul_add(self, a: Self::Register, b: Self::Register, c: Self::Register) -> Self::Register;
    /// `c − a·b`, rounded once.
    fn neg_mul_add(self, a: Self::Register, b: Self::Register, c: Self::Register) -> Self::Register;
    /// The lanes whose absolute value is at most `bound`.
    fn within(self, a: Self::Register, bound: f64) -> Mask;
    /// Returns `a`, and keeps the compiler from moving work across the call, which would spill registers.
    fn pin(self, a: Self::Register) -> Self::Register;

    #[inline(always)]
    fn constant(self, value: f64) -> Self::Register {
        self.splat(value.to_bits())
    }

    /// The integer nearest to `a·b`, if that is below 2^51.
    #[inline(always)]
    fn round_product(self, a: Self::Register, b: Self::Register) -> Self::Register {
        let magic = self.constant(ROUND_TO_INTEGER);
        self.sub(self.mul_add(a, b, magic), magic)
    }

    /// An integer as a limb of at most 2^47 and a carry.
    #[inline(always)]
    fn split(self, a: Self::Register) -> (Self::Register, Self::Register) {
        let carry = self.round_product(a, self.constant(1.0 / RADIX));
        (self.neg_mul_add(carry, self.constant(RADIX), a), carry)
    }

    /// `a·b` modulo the radix, as a limb of at most 2^47, if the product is below 2^99.
    #[inline(always)]
    fn low_product(self, a: Self::Register, b: Self::Register) -> Self::Register {
        let round = self.constant(ROUND);
        self.mul_add(a, b, self.sub(round, self.mul_add(a, b, round)))
    }
}

#[derive(Clone)]
pub(crate) struct Float<S: FloatSimd, const L: usize> {
    pub(super) cpu: S,
    /// Limbs of at most 2^47.
    pub(super) p: Limbs<S, L>,
    /// `−1/p` modulo the radix, at most 2^47.
    pub(super) neg_inverse: S::Register,
    /// What a unit in the second highest and in the highest limb is, as a fraction of `p`.
    fractions: [f64; 2],
    /// `p` again, for `store`.
    integer_p: [i64; L],
}

/// `value` modulo the radix, in `[−2^47, 2^47)`.
fn low_limb(value: i64) -> i64 {
    value << (64 - LIMB_BITS) >> (64 - LIMB_BITS)
}

/// The same number in signed limbs.
fn balance<const L: usize>(limbs: [i64; L]) -> [i64; L] {
    let mut carry = 0;
    limbs.map(|limb| {
        let low = low_limb(limb + carry);
        carry = (limb + carry - low) >> LIMB_BITS;
        low
    })
}

/// The running sum of one column of a product of `L` limbs, for each of `W` registers.
struct Column<S: Simd, const L: usize, const W: usize> {
    high: [S::Register; W],
    low: [S::Register; W],
    /// What has left `high` for the next column so far.
    carry: Option<[S::Register; W]>,
    /// What the next product takes off `low`.
    bias: f64,
    spent: usize,
}

impl<S: FloatSimd, const L: usize, const W: usize> Column<S, L, W> {
    const IS_BIASED: bool = L <= 8;

    #[inline(always)]
    fn new(cpu: S, index: usize) -> Self {
        let bias = if Self::IS_BIASED && index > 0 { ROUND_TO_INTEGER } else { 0.0 };
        Self { high: [cpu.constant(ROUND); W], low: [cpu.constant(-0.0); W], carry: None, bias, spent: 0 }
    }

    /// Makes room in `high` for `units` times 2^94.
    #[inline(always)]
    fn spend(&mut self, cpu: S, units: usize) {
        if self.spent + units > BUDGET {
            (self.carry, self.high, self.spent) = (Some(self.carry_out(cpu)), [cpu.constant(ROUND); W], 0);
        }
        self.spent += units;
    }

    /// Adds `a·b`, which is at most `units` times 2^94.
    #[inline(always)]
    fn add(&mut self, cpu: S, units: usize, factors: impl Fn(usize) -> (S::Register, S::Register)) {
        self.spend(cpu, units);
        for w in 0..W {
            let (a, b) = factors(w);
            let before = if self.bias == 0.0 { self.high[w] } else { cpu.constant(ROUND - self.bias) };
            self.high[w] = cpu.mul_add(a, b, self.high[w]);
            self.low[w] = cpu.add(self.low[w], cpu.mul_add(a, b, cpu.sub(before, self.high[w])));
        }
        self.bias = 0.0;
        for w in 0..W {
            self.low[w] = cpu.pin(self.low[w]);
        }
    }

    /// `high` over the radix, plus `addend`.
    #[inline(always)]
    fn scaled_high(&self, cpu: S, w: usize, addend: S::Register) -> S::Register {
        let most = (BUDGET as f64 + 0.5) * RADIX * RADIX / 4.0;
        debug_assert!(cpu.within(cpu.sub(self.high[w], cpu.constant(ROUND)), most) == (1 << S::LANES) - 1);
        cpu.mul_add(self.high[w], cpu.constant(1.0 / RADIX), addend)
    }

    /// All that the next column is owed.
    #[inline(always)]
    fn carry_out(&self, cpu: S) -> [S::Register; W] {
        let mut carry = self.carry.unwrap_or([cpu.constant(-0.0); W]);
        for w in 0..W {
            carry[w] = cpu.add(carry[w], self.scaled_high(cpu, w, cpu.constant(-ROUND_TO_INTEGER)));
        }
        carry
    }

    #[inline(always)]
    fn carry_in(&mut self, cpu: S, previous: &Self) {
        for w in 0..W {
            self.low[w] = if Self::IS_BIASED {
                previous.scaled_high(cpu, w, self.low[w])
            } else {
                cpu.add(self.low[w], previous.carry_out(cpu)[w])
            };
        }
    }
}

impl<S: FloatSimd, const L: usize> Float<S, L> {
    /// Adds the product of limb `I` of `a` to column `k`, if it has one. A square takes each cross product once, from
    /// an `a` that is twice `b`.
    #[inline(always)]
    fn add_limbs<const I: usize, const W: usize, const SQUARE: bool>(
        &self,
        k: usize,
        column: &mut Column<S, L, W>,
        [a, b]: [&[Limbs<S, L>; W]; 2],
    ) {
        let (cpu, j) = (self.cpu, k.wrapping_sub(I));
        if j < L && (!SQUARE || I <= j) {
            column.add(
                cpu,
                2,
                #[inline(always)]
                |w| (if SQUARE && I == j { b[w][I] } else { a[w][I] }, b[w][j]),
            );
        }
    }

    /// Finishes column `K` of product scanning, which has its share of `a·b`, and gives the next column its own.
    /// The two are independent, which hides the latency of both.
    ///
    /// It leaves a digit of `q` in `out[K]` if `K < L`, and otherwise a limb of the result in `out[K − L]`, whose
    /// digit no later column needs. The rest of the column is then in its `high`. The next digit waits for this one,
    /// which therefore also stays in `digits`: the way through memory is slower.
    #[inline(always)]
    fn column<const K: usize, const W: usize, const SQUARE: bool>(
        &self,
        out: &mut [Limbs<S, L>; W],
        factors: [&[Limbs<S, L>; W]; 2],
        [previous, next]: &mut [Column<S, L, W>; 2],
        digits: &mut [S::Register; W],
    ) {
        let cpu = self.cpu;
        let mut column = core::mem::replace(next, Column::new(cpu, K + 1));
        if K > L {
            column.carry_in(cpu, previous);
        }
        unroll!(I in 0..L => {
            if const { K == I + 1 } {
                column.carry_in(cpu, previous);
                column.add(cpu, 1, #[inline(always)] |w| (digits[w], self.p[1]));
            } else if const { K > I && K - I < L } {
                column.add(cpu, 1, #[inline(always)] |w| (out[w][I], self.p[K.wrapping_sub(I)]));
            }
            if const { K + 1 >= I && K + 1 - I < L } {
                self.add_limbs::<I, W, SQUARE>(K + 1, next, factors);
            }
        });
        column.spend(cpu, usize::from(K < L));
        for w in 0..W {
            let (high, low) = (column.high[w], column.low[w]);
            (out[w][K % L], column.high[w]) = if K < L {
                // `low` is at most 7L·2^46, and `low_product` needs it below 2^52.
                digits[w] = cpu.low_product(if L <= 9 { low } else { cpu.split(low).0 }, self.neg_inverse);
                // Exact: the digit makes this a multiple of the radix.
                (digits[w], cpu.add(high, cpu.mul_add(digits[w], self.p[0], low)))
            } else {
                let rounded = cpu.add(high, low);
                (cpu.add(low, cpu.sub(high, rounded)), rounded)
            };
        }
        *previous = column;
    }

    #[inline(always)]
    fn scan<const W: usize, const SQUARE: bool>(
        &self,
        out: &mut [Limbs<S, L>; W],
        a: &[Limbs<S, L>; W],
        b: &[Limbs<S, L>; W],
    ) {
        let cpu = self.cpu;
        cpu.run_product(
            #[inline(always)]
            move || {
                align_frame::<S::Register>();
                let mut doubled: [Limbs<S, L>; W] = Zeroable::zeroed();
                for w in 0..if SQUARE { W } else { 0 } {
                    for i in 0..L {
                        doubled[w][i] = cpu.add(a[w][i], a[w][i]);
                    }
                }
                let (this, a, b) = (reload(self), reload(if SQUARE { &doubled } else { a }), reload(b));
                let (mut columns, mut digits) = ([Column::new(cpu, 0), Column::new(cpu, 0)], Zeroable::zeroed());
                this.add_limbs::<0, W, SQUARE>(0, &mut columns[1], [a, b]);
                unroll!(K in 0..2 * L - 1 => { this.column::<K, W, SQUARE>(out, [a, b], &mut columns, &mut digits) });
                for w in 0..W {
                    out[w][L - 1] = columns[0].carry_out(cpu)[w];
                }
            },
        );
    }

    /// `a/p` from the two highest limbs. Those of `p` are worth at least 2^45, so the error is below 2^−38.
    #[inline(always)]
    pub(super) fn quotient(&self, a: &Limbs<S, L>) -> S::Register {
        let cpu = self.cpu;
        cpu.mul_add(a[L - 1], cpu.constant(self.fractions[1]), cpu.mul(a[L - 2], cpu.constant(self.fractions[0])))
    }
}

impl<S: FloatSimd, const L: usize> Radix<L> for Float<S, L> {
    type Cpu = S;
    const LIMB_BITS: usize = LIMB_BITS;
    const SPARE_BITS: usize = 3;
    const COST: f32 = 0.08;

    fn new(cpu: S, p: [u64; L], neg_inverse: u64) -> Self {
        let integer_p = balance(p.map(|limb| limb as i64));
        let unit = 1.0 / (p[L - 1] as f64 * RADIX + p[L - 2] as f64);
        let constant = |value: f64| {
            cpu.run(
                #[inline(always)]
                || cpu.constant(value),
            )
        };
        Self {
            cpu,
            p: integer_p.map(|limb| constant(limb as f64)),
            neg_inverse: constant(low_limb(neg_inverse as i64) as f64),
            fractions: [unit, unit * RADIX],
            integer_p,
        }
    }

    /// Takes the integer or the one `p` below it, whichever is nearer to zero.
    #[inline(always)]
    fn store(&self, limbs: [u64; L]) -> [u64; L] {
        let is_large = (limbs[L - 1] as f64 * RADIX + limbs[L - 2] as f64) * self.fractions[0] > 0.5;
        let nearest: [i64; L] = core::array::from_fn(|i| limbs[i] as i64 - i64::from(is_large) * self.integer_p[i]);
        balance(nearest).map(|limb| (limb as f64).to_bits())
    }

    #[inline(always)]
    fn read_limb(stored: u64) -> i64 {
        f64::from_bits(stored) as i64
    }

    #[inline(always)]
    fn relax(&self, a: &Limbs<S, L>) -> Limbs<S, L> {
        *a
    }

    /// Subtracts the nearest multiple of `p`, at most 10, and moves each carry, at most 14, up by one limb.
    #[inline(always)]
    fn reduce(&self, a: &Limbs<S, L>) -> Limbs<S, L> {
        let (cpu, mut out) = (self.cpu, *a);
        let multiple = cpu.round_product(self.quotient(a), cpu.constant(1.0));
        let mut carry = cpu.constant(-0.0);
        for i in 0..L {
            let rest = cpu.neg_mul_add(multiple, self.p[i], a[i]);
            let (limb, next) = if i + 1 < L { cpu.split(rest) } else { (rest, carry) };
            (out[i], carry) = (cpu.add(limb, carry), next);
        }
        out
    }

    /// If limbs below the radix sum to zero, the lowest is a multiple of the radix, so zero, and so on upwards.
    #[inline(always)]
    fn reduced_zero(&self) -> [u64; L] {
        [0; L]
    }

    /// For `k·p` the lowest limb times `−1/p` is `−k` modulo the radix, and `|k| ≤ 10`.
    #[inline(always)]
    fn maybe_zero(&self, lowest: S::Register) -> Mask {
        self.cpu.within(self.cpu.low_product(lowest, self.neg_inverse), 10.0)
    }

    #[inline(always)]
    fn product<const W: usize, const SQUARE: bool, const LAZY: bool>(
        &self,
        out: &mut [Limbs<S, L>; W],
        a: &[Limbs<S, L>; W],
        b: &[Limbs<S, L>; W],
    ) {
        // A short square saves little, and its code would push the product's out of the instruction cache.
        if const { SQUARE && L > 8 } { self.scan::<W, true>(out, a, b) } else { self.scan::<W, false>(out, a, b) }
    }

    #[inline(always)]
    fn is_in(&self, state: State, a: &Limbs<S, L>) -> bool {
        let terms = match state {
            State::Reduced => 1.0,
            State::Operand => 2.0,
            State::Lazy => 16.0,
        };
        // The margin is for the error of `quotient`.
        let mut inside = self.cpu.within(self.quotient(a), terms * 0.6 + 1e-9);
        for &limb in a {
            inside &= self.cpu.within(limb, terms * (RADIX / 2.0 + 64.0));
        }
        inside == (1 << S::LANES) - 1
    }
}
