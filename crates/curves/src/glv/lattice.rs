//! Splits a scalar into two halves.

use alloc::vec::Vec;

use msm_field::words;
use num_bigint::{BigInt, Sign};

use crate::big;

/// A short basis of the pairs `(a, b)` with `a + b·λ = 0 mod r`, where `λ` is the smaller cube root of unity.
#[derive(Debug, PartialEq, Eq)]
pub struct Lattice {
    pub(super) lambda: Vec<u64>,
    /// The negatives of the two vectors, in two's complement, as long as a half.
    basis: [[Vec<u64>; 2]; 2],
    /// The coordinates of `(1, 0)` in that basis, which are positive, times `2^32` and the radix to the order's length.
    rounding: [Vec<u64>; 2],
    /// The low words of a scalar that move its coordinates by less than 2^−33.
    ignored: usize,
    /// The most bits that a half needs in two's complement.
    pub(crate) bits: usize,
    /// If `k` or `k − r` needs no more bits than this, it is the first half and the second is zero.
    pub(crate) whole_bits: usize,
}

impl Lattice {
    /// `None` if the order has no cube root of unity but 1, or is too short to gain.
    pub(super) fn new(order: &[u64]) -> Option<Self> {
        let (r, length) = (big::integer(order), order.len());
        if &r % 3 != BigInt::from(1) || r.bits() < 32 {
            return None;
        }
        let root = (2..=u8::MAX).map(|base| BigInt::from(base).modpow(&(&r / 3), &r)).find(|root| root.bits() > 1)?;
        let lambda = (&r - 1u8 - &root).min(root);

        // Lagrange's reduction.
        let dot = |[a, b]: &[BigInt; 2], [c, d]: &[BigInt; 2]| a * c + b * d;
        let (mut long, mut short) = ([r.clone(), BigInt::ZERO], [-&lambda, BigInt::from(1)]);
        while dot(&short, &short) < dot(&long, &long) {
            let multiple = nearest(&dot(&long, &short), &dot(&short, &short));
            let rest = [0, 1].map(|index| &long[index] - &multiple * &short[index]);
            (long, short) = (short, rest);
        }
        let determinant = &long[0] * &short[1] - &short[0] * &long[1];
        let scaled = |numerator: BigInt| nearest(&((numerator * &determinant / &r) << (64 * length + 32)), &r);
        let rounding = [scaled(short[1].clone()), scaled(-&long[1])];

        // At most half of each vector is left, and 2^−31 of it for the error of the coordinates.
        let left = [0, 1].map(|index| long[index].magnitude() + short[index].magnitude());
        let bits = left.iter().map(|sum| ((sum >> 1u8) + (sum >> 31u8) + 1u8).bits()).max()? as usize + 1;
        let rounding_bits = rounding.iter().map(BigInt::bits).max()? as usize;
        // A scalar below `2^whole_bits` has coordinates below a quarter.
        let whole_bits = (64 * length + 30).checked_sub(rounding_bits).filter(|&bits| bits > 64 * (length / 4))?;
        let negative = |vector: &[BigInt; 2], coordinate: &BigInt| {
            let sign = if coordinate.sign() == Sign::Minus { 1 } else { -1 };
            vector.each_ref().map(|entry| big::words(&(entry * sign), bits.div_ceil(64)))
        };
        Some(Self {
            lambda: big::words(&lambda, length),
            basis: [negative(&long, &rounding[0]), negative(&short, &rounding[1])],
            rounding: rounding.map(|value| big::words(&value.into_parts().1.into(), rounding_bits.div_ceil(64))),
            ignored: whole_bits.saturating_sub(31) / 64,
            bits,
            whole_bits: whole_bits.min(bits),
        })
    }

    /// Writes the halves `k1` and `k2` of `k < r`, in two's complement, side by side.
    #[inline(always)]
    pub(crate) fn split<const S: usize>(&self, k: &[u64; S], halves: &mut [u64]) {
        // The usual sizes get loops of constant length.
        match (self.ignored, self.rounding[0].len(), self.bits.div_ceil(64)) {
            (1, 3, 2) if S == 4 => self.split_with(k, [1, 3, 2], halves),
            (1, 3, 3) if S == 4 => self.split_with(k, [1, 3, 3], halves),
            (2, 4, 3) if S == 6 => self.split_with(k, [2, 4, 3], halves),
            (ignored, length, half) => self.split_with(k, [ignored, length, half], halves),
        }
    }

    /// Subtracts the nearest lattice point from `(k, 0)`.
    #[inline(always)]
    fn split_with<const S: usize>(&self, k: &[u64; S], [ignored, length, half]: [usize; 3], out: &mut [u64]) {
        let mut halves = [[0; S]; 2];
        let halves = &mut halves.as_flattened_mut()[..2 * half];
        halves[..half].copy_from_slice(&k[..half]);
        // A quarter of the words is within `whole_bits`.
        if k[S / 4..].iter().any(|&word| word != 0) {
            let top = &k[ignored..];
            for (rounding, vector) in self.rounding.iter().zip(&self.basis) {
                // Starting from 2^31 at the right place rounds to nearest.
                let mut product = [[0; S]; 4];
                let product = product.as_flattened_mut();
                product[top.len()] = 1 << 31;
                let mut carry = false;
                for (i, &word) in top.iter().enumerate() {
                    let above = words::mul_add(&mut product[i..i + length], word, &rounding[..length], 0);
                    (product[i + length], carry) = product[i + length].carrying_add(above, carry);
                }
                for (out, entry) in halves.chunks_exact_mut(half).zip(vector) {
                    for i in 0..half {
                        let coordinate = words::bits_from(product, 64 * (top.len() + i) + 32);
                        words::mul_add(&mut out[i..], coordinate, &entry[..half - i], 0);
                    }
                }
            }
        }
        out[..2 * half].copy_from_slice(halves);
    }
}

/// The integer nearest to `above/below`, for a positive `below`.
fn nearest(above: &BigInt, below: &BigInt) -> BigInt {
    BigInt::from_biguint(above.sign(), (above.magnitude() + (below.magnitude() >> 1u8)) / below.magnitude())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::named;

    fn signed(words: &[u64]) -> BigInt {
        big::integer(words) - (BigInt::from(words[words.len() - 1] >> 63) << (64 * words.len()))
    }

    fn check<const S: usize>(r: &BigInt, k: &BigInt) {
        let lattice = Lattice::new(&big::words(r, S)).unwrap();
        assert!(lattice.bits as u64 <= r.bits() / 2 + 2 && lattice.whole_bits + 6 >= lattice.bits);
        let (k, half) = ((k % r + r) % r, lattice.bits.div_ceil(64));
        let mut halves = alloc::vec![0; 2 * half];
        lattice.split::<S>(&big::words(&k, S).try_into().unwrap(), &mut halves);
        let (k1, k2) = (signed(&halves[..half]), signed(&halves[half..]));
        assert_eq!((&k1 + &k2 * big::integer(&lattice.lambda) - &k) % r, BigInt::ZERO);
        assert!(k1.bits().max(k2.bits()) < lattice.bits as u64);
        assert!(k.bits().min((r - &k).bits()) >= lattice.whole_bits as u64 || k2 == BigInt::ZERO);
    }

    proptest! {
        #![proptest_config(msm_testkit::cases(150))]

        #[test]
        fn halves_are_short_and_add_back(words: [u64; 7], shift in 0..448usize, is_negative: bool) {
            let k = (big::integer(&words) >> shift) * if is_negative { -1 } else { 1 };
            for curve in named::ALL {
                let r = named::integer(curve.order);
                if r.bits() <= 256 { check::<4>(&r, &k) } else { check::<6>(&r, &k) }
            }
            // Mersenne primes, for lengths that no named curve has.
            let mersenne = |bits: usize| (BigInt::from(1) << bits) - 1;
            check::<1>(&mersenne(61), &k);
            check::<2>(&mersenne(127), &k);
            check::<9>(&mersenne(521), &k.pow(2));
        }
    }
}
