//! Products by a constant `c` on the `float` back end, from a table of its multiples.
//!
//! Row `i` of the table is `c·2^(48i)` modulo `p`, and `f[i]` is that row over `p`. For limbs `a[i]`, the product is
//! `Σ a[i]·row[i] − q·p`, where `q` is the integer nearest to `Σ a[i]·f[i]`. That takes `L(L + 1)` limb products,
//! where Montgomery's takes `2L²`.
//!
//! # Bounds
//!
//! Here a term has a value of at most `1.6p`, and the limbs of a reduced value. Five of them are lazy, and the product
//! of one and a reduced value is at most `0.6p·1.6p/R + p/2 < 0.7p`.
//!
//! A row is at most `(1/2 + 2^−48)·p`, and its limbs at most 2^47. Its `f` is rounded once, by at most 2^−54.
//!
//! A sum has four terms, and `p < 2^(48L − 3)`. In units of 2^47 its limbs are therefore just over 4, and the highest is
//! below 1.7, so for `L ≤ 8` they add up to `S < 29.8`. Then `|q| < S·2^46 < 2^51`. The error of `Σ a[i]·f[i]` is below
//! 1/4 from the `f`. Its partial sums grow by just over 2^48 each, so their roundings add at most
//! `2^−5 + 2·2^−4 + 5·2^−3 < 0.8`. Rounding to `q` adds 1/2, so the product is below `1.6p`.
//!
//! A column is `high + low`, as in the general product. In units of 2^94, `high` has room for less than 32. The rows
//! take `S`, and `q·p` takes `S/2`. For a prime of four words, `S` is below 20.1: there are five limbs, or a sixth of
//! less than 2^19. For any other, `q·p` gets a `high` of its own. `low` is at most `9·2^47`, and a carry less than
//! `45·2^46 + 32`, so their sum is exact. So is `low` while it is `1.5·2^52` too small, which a carry then makes up.

use super::float::{Float, FloatSimd, RADIX, ROUND, ROUND_TO_INTEGER};
use super::linear::{LinearRadix, scale_by_product};
use super::simd::Limbs;
use crate::cpu::reload;

/// The most limbs for which the bounds hold.
const MOST_LIMBS: usize = 8;

/// Columns that proceed side by side. They hide the latency, and still fit the registers.
const SIDE_BY_SIDE: usize = 2;

/// A sum of limb products.
#[derive(Clone, Copy)]
struct Column<S: FloatSimd> {
    /// A multiple of the radix, plus `ROUND`.
    high: S::Register,
    low: S::Register,
    /// What the next product takes off `low`.
    bias: f64,
}

impl<S: FloatSimd> Column<S> {
    #[inline(always)]
    fn new(cpu: S, low: S::Register, takes_carry: bool) -> Self {
        Self { high: cpu.constant(ROUND), low, bias: if takes_carry { ROUND_TO_INTEGER } else { 0.0 } }
    }

    #[inline(always)]
    fn add(&mut self, cpu: S, a: S::Register, b: S::Register) {
        let before = if self.bias == 0.0 { self.high } else { cpu.constant(ROUND - self.bias) };
        (self.high, self.bias) = (cpu.mul_add(a, b, self.high), 0.0);
        self.low = cpu.pin(cpu.add(self.low, cpu.mul_add(a, b, cpu.sub(before, self.high))));
        debug_assert!(cpu.within(cpu.sub(self.high, cpu.constant(ROUND)), 7.9 * RADIX * RADIX) == (1 << S::LANES) - 1);
    }

    /// Takes the carry from the `high` of the column below.
    #[inline(always)]
    fn carry_in(&mut self, cpu: S, high: S::Register) {
        self.low = cpu.mul_add(high, cpu.constant(1.0 / RADIX), self.low);
    }

    /// Moves all but a limb of at most 2^47 from `low` to `high`.
    #[inline(always)]
    fn split(&mut self, cpu: S) {
        let rounded = cpu.add(self.high, self.low);
        (self.high, self.low) = (rounded, cpu.add(self.low, cpu.sub(self.high, rounded)));
    }

    /// `high` in units of the radix.
    #[inline(always)]
    fn carry_out(&self, cpu: S) -> S::Register {
        cpu.mul_add(self.high, cpu.constant(1.0 / RADIX), cpu.constant(-ROUND_TO_INTEGER))
    }
}

impl<S: FloatSimd, const L: usize> Float<S, L> {
    /// `(a + digit·p)/2^48`, and the digit of at most 2^47 that makes the division exact.
    #[inline(always)]
    fn divide_by_radix(&self, a: &Limbs<S, L>) -> (Limbs<S, L>, S::Register) {
        let cpu = self.cpu;
        let digit = cpu.low_product(a[0], self.neg_inverse);
        let (mut out, mut below) = (*a, Column::new(cpu, a[0], false));
        below.add(cpu, digit, self.p[0]);
        below.split(cpu);
        for i in 1..L {
            let mut column = Column::new(cpu, a[i], true);
            column.add(cpu, digit, self.p[i]);
            column.carry_in(cpu, below.high);
            column.split(cpu);
            (out[i - 1], below) = (column.low, column);
        }
        out[L - 1] = below.carry_out(cpu);
        (out, digit)
    }

    /// Sums the rows' share of the columns from `first` on. The first columns also find `−q`, whose latency they hide.
    #[inline(always)]
    fn sum_rows<const W: usize>(
        &self,
        a: &[Limbs<S, L>; W],
        table: &impl Fn(usize, usize, usize) -> S::Register,
        first: usize,
        minus_q: &mut [S::Register; W],
    ) -> [[Column<S>; W]; SIDE_BY_SIDE] {
        let (cpu, a, magic) = (self.cpu, reload(a), self.cpu.constant(ROUND_TO_INTEGER));
        let mut columns = [[Column::new(cpu, cpu.constant(-0.0), true); W]; SIDE_BY_SIDE];
        columns[0] = [Column::new(cpu, cpu.constant(-0.0), first > 0); W];
        unroll!(I in 0..L => {
            for w in 0..if first == 0 { W } else { 0 } {
                let sum = cpu.mul_add(a[w][I], table(L, w, I), minus_q[w]);
                minus_q[w] = cpu.pin(if I + 1 < L { sum } else { cpu.sub(magic, cpu.add(sum, magic)) });
            }
            for j in first..L.min(first + SIDE_BY_SIDE) {
                for w in 0..W {
                    columns[j - first][w].add(cpu, a[w][I], table(I, w, j));
                }
            }
        });
        columns
    }

    /// [`LinearRadix::scale`], where vector `i` of the factors is row `i` and vector `L` is `f`.
    #[inline(always)]
    fn scale_by_table<const N: usize, const W: usize>(
        &self,
        a: &mut [Limbs<S, L>; W],
        table: impl Fn(usize, usize, usize) -> S::Register,
        mut finish: impl FnMut(usize, usize, S::Register) -> S::Register,
    ) {
        let (cpu, zero) = (self.cpu, self.cpu.constant(-0.0));
        let is_sum = |&limb| cpu.within(limb, 4.0 * (RADIX / 2.0 + 64.0)) == (1 << S::LANES) - 1;
        debug_assert!(a.as_flattened().iter().all(is_sum), "a sum has too many terms");
        let (mut out, mut minus_q, mut below) = ([[zero; L]; W], [zero; W], [zero; W]);
        // The carries of the rows' `high`, where `q·p` has its own.
        let mut spilled = [[zero; L]; W];
        unroll!(GROUP in 0..MOST_LIMBS / SIDE_BY_SIDE => {
            let limbs = GROUP * SIDE_BY_SIDE..L.min((GROUP + 1) * SIDE_BY_SIDE);
            let mut columns = self.sum_rows(a, &table, limbs.start, &mut minus_q);
            for j in limbs.clone() {
                for w in 0..W {
                    let column = &mut columns[j % SIDE_BY_SIDE][w];
                    if N > 4 {
                        (spilled[w][j], *column) = (column.carry_out(cpu), Column::new(cpu, column.low, false));
                    }
                    column.add(cpu, minus_q[w], self.p[j]);
                }
            }
            for j in limbs {
                for w in 0..W {
                    let column = &mut columns[j % SIDE_BY_SIDE][w];
                    if j > 0 {
                        column.carry_in(cpu, below[w]);
                        column.low = cpu.add(column.low, spilled[w][j - 1]);
                    }
                    let limb = if j + 1 < L {
                        column.split(cpu);
                        column.low
                    } else {
                        // The whole column is small, so each step is exact.
                        let high = cpu.sub(column.high, cpu.constant(ROUND));
                        cpu.add(cpu.mul_add(spilled[w][j], cpu.constant(RADIX), high), column.low)
                    };
                    (out[w][j], below[w]) = (finish(w, j, limb), column.high);
                }
            }
        });
        *a = out;
    }
}

impl<S: FloatSimd, const L: usize> LinearRadix<L> for Float<S, L> {
    const FACTOR_VECTORS: usize = if L <= MOST_LIMBS { L + 1 } else { 1 };

    /// The Montgomery form of `c` would be row `L`, and each row is the next one over the radix.
    #[inline(always)]
    fn prepare<const W: usize>(&self, factors: &mut [[Limbs<S, L>; W]], a: &[Limbs<S, L>; W]) {
        if const { L > MOST_LIMBS } {
            return factors[0] = *a;
        }
        let cpu = self.cpu;
        for w in 0..W {
            let (mut row, mut fraction) = (a[w], self.quotient(&a[w]));
            for i in (0..L).rev() {
                let digit;
                (row, digit) = self.divide_by_radix(&row);
                fraction = cpu.mul(cpu.add(digit, fraction), cpu.constant(1.0 / RADIX));
                (factors[i][w], factors[L][w][i]) = (row, fraction);
            }
        }
    }

    #[inline(always)]
    fn scale<const N: usize, const W: usize>(
        &self,
        a: &mut [Limbs<S, L>; W],
        factor: impl Fn(usize, usize, usize) -> S::Register,
        finish: impl FnMut(usize, usize, S::Register) -> S::Register,
    ) {
        if const { L <= MOST_LIMBS } {
            self.scale_by_table::<N, W>(a, factor, finish);
        } else {
            scale_by_product(self, a, factor, finish);
        }
    }

    /// Subtracts the floor of `a/p + 2^−30`, at most 9. That leaves a negative value only for a residue just below `p`.
    #[inline(always)]
    fn residue(&self, a: &Limbs<S, L>) -> Limbs<S, L> {
        let (cpu, magic, mut out) = (self.cpu, self.cpu.constant(ROUND_TO_INTEGER), *a);
        let lowered = cpu.add(self.quotient(a), cpu.constant(1.0 / f64::from(1 << 30) - 0.5));
        let multiple = cpu.sub(cpu.add(lowered, magic), magic);
        for i in 0..L {
            // The limb is below 2^51, so it is the difference of two mantissas.
            let shifted = cpu.add(cpu.neg_mul_add(multiple, self.p[i], a[i]), magic);
            out[i] = cpu.add_words(shifted, cpu.splat(ROUND_TO_INTEGER.to_bits().wrapping_neg()));
        }
        out
    }
}
