//! An odd modulus with its Montgomery constants.

use crate::words;

/// An odd modulus `p` of `N` words. Its Montgomery form of `x` is `x·R mod p`, with `R = 2^(64N)`,
/// as in arkworks, blst and gnark.
#[derive(Clone, Copy, Debug)]
pub struct Modulus<const N: usize> {
    pub(crate) p: [u64; N],
    /// `−1/p mod 2^64`.
    pub(crate) neg_inverse: u64,
    pub(crate) bits: usize,
    /// `R mod p`.
    pub(crate) one: [u64; N],
    /// `R² mod p`.
    pub(crate) r_squared: [u64; N],
}

impl<const N: usize> Modulus<N> {
    /// Derives the constants.
    ///
    /// # Panics
    ///
    /// If `p` is even or 1.
    pub const fn new(p: [u64; N]) -> Self {
        let bits = words::bit_length(&p);
        assert!(p[0] % 2 == 1 && bits > 1, "a modulus is odd and at least 3");
        // Newton's iteration doubles the number of correct bits, and p is its own inverse modulo 8.
        let mut inverse = p[0];
        while p[0].wrapping_mul(inverse) != 1 {
            inverse = inverse.wrapping_mul(2u64.wrapping_sub(p[0].wrapping_mul(inverse)));
        }
        let mut modulus = Self { p, neg_inverse: inverse.wrapping_neg(), bits, one: [0; N], r_squared: [0; N] };
        let mut top_bit = [0; N];
        top_bit[(bits - 1) / 64] = 1 << ((bits - 1) % 64);
        modulus.one = modulus.shift(top_bit, 64 * N - (bits - 1));
        modulus.r_squared = modulus.shift(modulus.one, 64 * N);
        modulus
    }

    /// The modulus itself.
    pub const fn value(&self) -> &[u64; N] {
        &self.p
    }

    /// The length of the modulus in bits.
    pub const fn bits(&self) -> usize {
        self.bits
    }

    /// `x·2^count mod p`, for `x < p`.
    const fn shift(&self, mut x: [u64; N], mut count: usize) -> [u64; N] {
        while count > 0 {
            let (doubled, carry) = words::add(&x, &x);
            x = self.normalize(doubled, carry as i64);
            count -= 1;
        }
        x
    }

    /// `low + high·R mod p`, in as many steps as that number is multiples of `p` away from zero.
    #[inline(always)]
    pub(crate) const fn normalize(&self, mut low: [u64; N], mut high: i64) -> [u64; N] {
        while high < 0 {
            let (sum, carry) = words::add(&low, &self.p);
            (low, high) = (sum, high + carry as i64);
        }
        loop {
            let (difference, borrow) = words::sub(&low, &self.p);
            if high < borrow as i64 {
                return low;
            }
            (low, high) = (difference, high - borrow as i64);
        }
    }
}
