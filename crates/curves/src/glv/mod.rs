//! The method of Gallant, Lambert and Vanstone, for curves `y² = x³ + b`.
//!
//! The map `(x, y) → (β·x, y)`, with `β³ = 1`, multiplies a group of prime order `r` by some `λ`. Any scalar is
//! `k1 + k2·λ` for two halves of about `√r`, so twice the points need half the windows.

mod table;

use msm_field::words;

use crate::validate::SubgroupTest;

/// A short basis `(a1, b1), (a2, b2)` of the pairs with `a + b·λ = 0 mod r`. Numbers are words, lowest first.
#[derive(Debug)]
pub struct Lattice {
    order: &'static [u64],
    /// The negatives of the two vectors, in two's complement, cut to half as long as the order.
    basis: [[&'static [u64]; 2]; 2],
    /// The coordinates of `(1, 0)` in that basis, which are positive, times `2^32` and the radix to the order's length.
    rounding: [&'static [u64]; 2],
    /// The most bits that a half needs in two's complement.
    pub bits: usize,
}

/// The endomorphism of one group.
#[derive(Debug)]
pub struct Endomorphism {
    modulus: &'static [u64],
    /// The curve's `b`, one integer for each coefficient, without leading zero words.
    b: &'static [&'static [u64]],
    /// `β` as an integer below the base prime.
    pub cube_root: &'static [u64],
    /// The lattice for this `β`.
    pub lattice: &'static Lattice,
    /// The test for the subgroup, if the curve has a cofactor.
    pub subgroup_test: Option<&'static SubgroupTest>,
}

impl Endomorphism {
    /// Looks up the group of this `order` on `y² = x³ + b`, over the prime `modulus` or its quadratic extension.
    /// `b` has the coefficients as integers of the modulus's length.
    pub fn find(modulus: &[u64], b: &[u64], order: &[u64]) -> Option<&'static Self> {
        let coefficients = b.chunks(modulus.len()).map(|words| &words[..words::bit_length(words).div_ceil(64)]);
        table::GROUPS.iter().find(|group| {
            group.lattice.order == order && group.modulus == modulus && coefficients.clone().eq(group.b.iter().copied())
        })
    }
}

impl Lattice {
    /// The halves `k1` and `k2` of `k < r`, in two's complement, side by side. Where `k` or `r − k` is much shorter
    /// than a half, `k2` is zero.
    ///
    /// Subtracting the nearest lattice point from `(k, 0)` leaves at most half of each basis vector. The coordinates
    /// are off by less than 2^−31, which `bits` allows for.
    ///
    /// # Panics
    ///
    /// If the order does not have `S` words.
    #[inline(always)]
    pub fn split<const S: usize>(&self, k: &[u64; S]) -> [u64; S] {
        let half = S / 2;
        let mut halves = [0; S];
        halves[..half].copy_from_slice(&k[..half]);
        for (rounding, vector) in self.rounding.iter().zip(&self.basis) {
            // The top `half + 1` words of `k` are enough. Starting from 2^31 at the right place rounds to nearest.
            let mut product = [[0; S]; 2];
            let product = product.as_flattened_mut();
            product[half + 1] = 1 << 31;
            let mut carry = false;
            for i in 0..=half {
                let top = words::mul_add(&mut product[i..=i + half], k[S - half - 1 + i], &rounding[..=half], 0);
                (product[i + half + 1], carry) = product[i + half + 1].carrying_add(top, carry);
            }
            for (out, entry) in halves.chunks_exact_mut(half).zip(vector) {
                for i in 0..half {
                    let coordinate = words::bits_from(product, 64 * (half + 1 + i) + 32);
                    words::mul_add(&mut out[i..], coordinate, &entry[..half - i], 0);
                }
            }
        }
        halves
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use ark_std::rand::{Rng, SeedableRng, rngs::StdRng};
    use num_bigint::BigInt;
    use std::vec::Vec;

    use super::*;

    fn unsigned(words: &[u64]) -> BigInt {
        words.iter().rev().fold(BigInt::ZERO, |sum, &word| (sum << 64) + word)
    }

    fn signed(words: &[u64]) -> BigInt {
        unsigned(words) - (BigInt::from(words[words.len() - 1] >> 63) << (64 * words.len()))
    }

    fn check<const S: usize>(lattice: &Lattice) {
        let r = unsigned(lattice.order);
        let root = (2u8..).map(|base| BigInt::from(base).modpow(&(&r / 3), &r)).find(|root| root.bits() > 1).unwrap();
        let lambda = (&root * &root % &r).min(root);
        // The table drops the sign bit of an entry that fills its words.
        let [[a1, b1], [a2, b2]] = lattice.basis.map(|vector| {
            let [a, b] = vector.map(|entry| [unsigned(entry), unsigned(entry) - (BigInt::from(1) << (32 * S))]);
            let mut pairs = a.iter().flat_map(|a| b.iter().map(|b| [a.clone(), b.clone()]));
            pairs.find(|[a, b]| (a + b * &lambda) % &r == BigInt::ZERO).expect("the vector is in the lattice")
        });
        for (first, second) in [(&a1, &a2), (&b1, &b2)] {
            let sum = first.magnitude() + second.magnitude();
            assert!(((&sum >> 1u8) + (&sum >> 31u8)).bits() < lattice.bits as u64);
        }

        let rng = &mut StdRng::seed_from_u64(2);
        let mut scalars: Vec<BigInt> = (0..500).map(|_| unsigned(&[(); S].map(|()| rng.r#gen()))).collect();
        scalars.extend((0..r.bits()).flat_map(|bit| [BigInt::from(1) << bit, &r - (BigInt::from(1) << bit)]));
        scalars.extend([BigInt::ZERO, &r >> 1, &r * &r + &lambda]);
        for k in scalars {
            let k = (k % &r + &r) % &r;
            let digits = k.to_u64_digits().1;
            let halves = lattice.split::<S>(&core::array::from_fn(|i| digits.get(i).copied().unwrap_or(0)));
            let (k1, k2) = (signed(&halves[..S / 2]), signed(&halves[S / 2..]));
            assert_eq!((&k1 + &k2 * &lambda - &k) % &r, BigInt::ZERO, "{k}");
            assert!(k1.bits().max(k2.bits()) < lattice.bits as u64, "{k}");
            assert!(k.bits().min((&r - &k).bits()) > 100 || k2 == BigInt::ZERO, "{k}");
        }
    }

    #[test]
    fn halves_are_short_and_add_back() {
        for group in table::GROUPS {
            match group.lattice.order.len() {
                4 => check::<4>(group.lattice),
                _ => check::<6>(group.lattice),
            }
        }
    }
}
