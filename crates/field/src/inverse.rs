//! Variable-time modular division, by a binary GCD that decides each step on two words of each number.

use crate::{Modulus, words};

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
            let top = words::bit_length(&a).max(words::bit_length(&b)).saturating_sub(63);
            let [row_a, row_b] = round([words::bits_from(&a, top), a[0]], [words::bits_from(&b, top), b[0]]);
            let ((next_a, row_a), (next_b, row_b)) = (self.apply_exact(row_a, &a, &b), self.apply_exact(row_b, &a, &b));
            (a, b) = (next_a, next_b);
            (u, v) = (self.apply_modular(row_a, &u, &v), self.apply_modular(row_b, &u, &v));
        }
        v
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
///
/// The bottom words make every halving exact. The top words can misjudge which number is smaller only when
/// the two agree in about 60 leading bits. The difference is then that much shorter, whatever its sign.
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
