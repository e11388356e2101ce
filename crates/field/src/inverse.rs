//! Variable-time modular division, by a binary GCD that decides each step on two words of each number.
//!
//! # Termination
//!
//! Every round divides `a·b` by at least 2^24, so a modulus of `n` bits needs at most `⌈n/12⌉` rounds.
//!
//! The bottom words make every halving exact. If no comparison is wrong, `a` and `b` stay non-negative, and the round
//! divides their product by at least 2^61. That is so when both fit their top words.
//!
//! Otherwise measure in units of the top words' lowest bit, so that the larger number starts at 2^62 or more. A top
//! word starts within 1 of its number. A subtraction with its halvings at most averages two errors and drops bits worth
//! 1/2, so the errors stay below 32. Late in a round that may be all that is left of a number.
//!
//! - If the smaller number starts below 1, its top word stays 0. The other has at most 60 halvings before its last
//!   comparison, which leave it at 3 or more. No comparison is wrong.
//! - If not, `Q = a·b` starts at 2^62 or more. At the first wrong comparison the product is at most `Q`, and the numbers
//!   differ by less than 64, as do their top words. So both numbers are below `√Q + 64`, and the subtraction leaves a
//!   top word below 64. From there signs can be wrong. But the larger absolute value never grows, since a halving
//!   follows each subtraction, and neither does the smaller top word. The round ends with
//!   `|a·b| < 96·(√Q + 64) < Q/2^24`.

use crate::modulus::Modulus;
use crate::words;

/// Halvings in one round. The entries of a row then have absolute values that sum to at most 2^61.
const HALVINGS: u32 = 61;

/// The factors of the old `a` and `b` in one of the new numbers, times `2^HALVINGS`.
type Row = [i64; 2];

impl<const N: usize> Modulus<N> {
    /// About how long a division takes, in nanoseconds.
    pub(crate) const DIVISION_COST: f32 = (N * (100 + 10 * N * words::MULTIPLIES)) as f32;

    /// `numerator/denominator mod p` as plain integers, both below the prime `p`. Division by zero gives zero.
    #[inline(always)]
    pub fn divide_vartime(&self, numerator: &[u64; N], denominator: &[u64; N]) -> [u64; N] {
        // Throughout, b is odd, gcd(a, b) stays the same, and (u, v) = (a, b)·numerator/denominator.
        let (mut a, mut b) = (*denominator, self.p);
        let (mut u, mut v) = (*numerator, [0; N]);
        while words::bit_length(&a) > 0 {
            let [(next_a, row_a), (next_b, row_b)] = self.shorten(&a, &b);
            (a, b) = (next_a, next_b);
            (u, v) = (self.apply_modular(row_a, &u, &v), self.apply_modular(row_b, &u, &v));
        }
        v
    }

    /// One round: the new `a` and `b`, each with the row that gives it.
    #[inline(always)]
    fn shorten(&self, a: &[u64; N], b: &[u64; N]) -> [([u64; N], Row); 2] {
        let top = words::bit_length(a).max(words::bit_length(b)).saturating_sub(63);
        let [row_a, row_b] = round([words::bits_from(a, top), a[0]], [words::bits_from(b, top), b[0]]);
        [self.apply_exact(row_a, a, b), self.apply_exact(row_b, a, b)]
    }

    /// The absolute value of a new number, and the row that gives it.
    #[inline(always)]
    fn apply_exact(&self, row: Row, a: &[u64; N], b: &[u64; N]) -> ([u64; N], Row) {
        match self.combine(row, a, b, 0) {
            (low, 0..) => (low, row),
            (low, _) => (words::sub(&[0; N], &low).0, [-row[0], -row[1]]),
        }
    }

    #[inline(always)]
    fn apply_modular(&self, row: Row, u: &[u64; N], v: &[u64; N]) -> [u64; N] {
        let low = (row[0] as u64).wrapping_mul(u[0]).wrapping_add((row[1] as u64).wrapping_mul(v[0]));
        let (low, high) = self.combine(row, u, v, low.wrapping_mul(self.neg_inverse) % (1 << HALVINGS));
        self.normalize(low, high)
    }

    /// `(row·(x, y) + multiple·p)/2^HALVINGS` as words and a signed top word. Each of the two terms adds
    /// less than 2^126 to a column.
    #[inline(always)]
    fn combine(&self, row: Row, x: &[u64; N], y: &[u64; N], multiple: u64) -> ([u64; N], i64) {
        let (mut sum, mut column) = ([0; N], 0i128);
        for i in 0..N {
            column += i128::from(row[0]) * i128::from(x[i]) + i128::from(row[1]) * i128::from(y[i]);
            column += i128::from(multiple) * i128::from(self.p[i]);
            sum[i] = column as u64;
            column >>= 64;
        }
        for i in 0..N {
            let next = if i + 1 < N { sum[i + 1] } else { column as u64 };
            sum[i] = sum[i] >> HALVINGS | next << (64 - HALVINGS);
        }
        (sum, (column >> HALVINGS) as i64)
    }
}

/// Runs the binary GCD on the `[top 63, bottom 64]` bits of `a` and `b`, and returns their rows.
#[inline(always)]
fn round([mut a_top, mut a_low]: [u64; 2], [mut b_top, mut b_low]: [u64; 2]) -> [Row; 2] {
    let (mut row_a, mut row_b): (Row, Row) = ([1, 0], [0, 1]);
    let mut left = HALVINGS;
    let mut zeros = a_low.trailing_zeros();
    while zeros < left {
        (a_top, a_low) = (a_top >> zeros, a_low >> zeros);
        row_b = [row_b[0] << zeros, row_b[1] << zeros];
        left -= zeros;
        zeros = a_low.wrapping_sub(b_low).trailing_zeros();

        // All ones where a is the smaller. As a comparison, this would become a branch that mispredicts.
        let swap = (a_top.wrapping_sub(b_top) as i64 >> 63) as u64;
        let step = |a: u64, b: u64| {
            let difference = a.wrapping_sub(b);
            ((difference ^ swap).wrapping_sub(swap), b.wrapping_add(difference & swap))
        };
        (a_top, b_top) = step(a_top, b_top);
        (a_low, b_low) = step(a_low, b_low);
        for i in 0..2 {
            let (difference, smaller) = step(row_a[i] as u64, row_b[i] as u64);
            (row_a[i], row_b[i]) = (difference as i64, smaller as i64);
        }
    }
    [row_a, [row_b[0] << left, row_b[1] << left]]
}

#[cfg(test)]
mod tests {
    use msm_testkit::cases;
    use num_bigint::BigUint;
    use proptest::collection::vec;
    use proptest::prelude::*;

    use crate::Modulus;

    const N: usize = 8;

    fn words(value: &BigUint) -> [u64; N] {
        core::array::from_fn(|i| value.iter_u64_digits().nth(i).unwrap_or(0))
    }

    fn integer(words: &[u64]) -> BigUint {
        words.iter().rev().fold(BigUint::ZERO, |sum, &word| (sum << 64) + word)
    }

    /// The pair that the GCD takes to `(a, b)` in these steps: a count of halvings, and whether the two were swapped.
    fn run_backwards(mut a: BigUint, mut b: BigUint, steps: &[(u32, bool)]) -> (BigUint, BigUint) {
        for &(halvings, swap) in steps {
            a = (a << halvings) + &b;
            if swap {
                (a, b) = (b, a);
            }
        }
        (a, b)
    }

    /// A round with no wrong comparison.
    fn exact_round(mut a: BigUint, mut b: BigUint) -> [BigUint; 2] {
        for _ in 0..super::HALVINGS {
            if a.bit(0) {
                (a, b) = if a < b { (b - &a, a) } else { (a - &b, b) };
            }
            a >>= 1;
        }
        [a, b]
    }

    /// Checks the stated progress of every round, and the quotient. Returns whether a comparison went wrong.
    fn check(denominator: &BigUint, p: &BigUint) -> bool {
        let modulus = Modulus::new(words(p));
        let (mut a, mut b) = (denominator % p, p.clone());
        let (inverse, start) = (a.modinv(p), words(&a));
        let (mut rounds, mut went_wrong) = (0, false);
        while a != BigUint::ZERO {
            let (before, exact) = (&a * &b, exact_round(a.clone(), b.clone()));
            [a, b] = modulus.shorten(&words(&a), &words(&b)).map(|(number, _)| integer(&number));
            assert!((&a * &b) << 24 <= before);
            went_wrong |= exact.iter().ne([&a, &b]);
            rounds += 1;
        }
        assert!(rounds <= p.bits().div_ceil(12));
        if let Some(inverse) = inverse {
            assert_eq!(integer(&modulus.divide_vartime(&words(&1u8.into()), &start)), inverse);
        }
        went_wrong
    }

    /// Two numbers become almost equal after any number of halvings, in the first round or a later one.
    #[test]
    fn rounds_make_progress_after_a_wrong_comparison() {
        let wrong = core::cell::Cell::new(0);
        let word = prop_oneof![Just(0), Just(u64::MAX), any::<u64>()];
        let step = (prop_oneof![4 => Just(1), 1 => 1..4u32], any::<bool>());
        let steps = (vec(step, 0..62), 0..64u32, 0..62usize).prop_map(|(mut steps, long, swaps)| {
            // Without swaps the smaller number stays short, and the larger loses nearly all of its top word.
            steps.iter_mut().skip(swaps).for_each(|(_, swap)| *swap = false);
            steps.push((long + 1, true));
            steps
        });
        proptest!(cases(1000), |(near in vec(word, 1..4), gap in any::<u64>(), shift in 0..64u32, steps in steps)| {
            let b = integer(&near) | BigUint::from(1u8);
            let (a, b) = run_backwards(&b + (gap >> shift & !1u64), b, &steps);
            wrong.set(wrong.get() + u32::from(check(&a, &b)));
        });
        assert!(wrong.get() >= 100, "only {} inputs made a comparison wrong", wrong.get());
    }
}
