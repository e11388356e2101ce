//! Single Montgomery products and conversions, on any CPU.

use crate::cpu::Portable;
use crate::modulus::Modulus;
use crate::scalar::cios;

impl<const N: usize> Modulus<N> {
    /// The integer below `p` whose Montgomery form is `x`.
    #[inline(always)]
    pub fn to_integer(&self, x: &[u64; N]) -> [u64; N] {
        cios::reduce(Portable, self, x)
    }

    /// The Montgomery form of `x mod p`, for any `x`.
    pub fn to_montgomery(&self, x: &[u64; N]) -> [u64; N] {
        self.mul(&self.r_squared, x)
    }

    /// `a·b/R mod p`, for `a < p`.
    pub fn mul(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        cios::mul(Portable, self, a, b)
    }

    /// `2^exponent mod p`.
    #[cfg(has_lanes)]
    pub(crate) fn power_of_two(&self, exponent: usize) -> [u64; N] {
        let mut rest = [0; N];
        rest[exponent % (64 * N) / 64] = 1 << (exponent % 64);
        (0..exponent / (64 * N)).fold(self.mul(&self.one, &rest), |power, _| self.to_montgomery(&power))
    }
}
