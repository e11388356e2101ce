//! The `float` back end's product and reduction in integers, for threads that do not round to nearest.
//!
//! The limbs and their bounds are the same, so such a thread can share stored elements with any other.
//! A slice holds `L` registers: limb `i` of a lane is at `i·lanes + lane`.

use super::float::LIMB_BITS;

#[derive(Clone)]
pub(super) struct Integers<const L: usize> {
    pub(super) p: [i64; L],
    pub(super) neg_inverse: i64,
}

/// `value` modulo the radix, in `[−2^47, 2^47)`.
fn low_limb(value: i128) -> i64 {
    (value as i64) << (64 - LIMB_BITS) >> (64 - LIMB_BITS)
}

/// The signed limbs of the number with these columns.
fn carry<const L: usize>(column: impl Fn(usize) -> i128) -> [i64; L] {
    let mut sum = 0;
    core::array::from_fn(|i| {
        sum += column(i);
        let limb = low_limb(sum);
        sum = (sum - i128::from(limb)) >> LIMB_BITS;
        limb
    })
}

fn read<const L: usize>(registers: &[f64], lane: usize) -> [i64; L] {
    core::array::from_fn(|i| registers[i * (registers.len() / L) + lane] as i64)
}

fn write<const L: usize>(registers: &mut [f64], lane: usize, limbs: [i64; L]) {
    for (i, limb) in limbs.into_iter().enumerate() {
        registers[i * (registers.len() / L) + lane] = limb as f64;
    }
}

impl<const L: usize> Integers<L> {
    pub(super) fn new(p: [u64; L], neg_inverse: u64) -> Self {
        Self { p: carry(|i| p[i].into()), neg_inverse: low_limb(neg_inverse.into()) }
    }

    #[cold]
    pub(super) fn mul(&self, out: &mut [f64], a: &[f64], b: &[f64]) {
        for lane in 0..out.len() / L {
            let (a, mut t) = (read::<L>(a, lane), [0i128; L]);
            for limb in read::<L>(b, lane) {
                let mut add_row = |factor: i64, row: &[i64; L]| {
                    t.iter_mut().zip(row).for_each(|(t, &limb)| *t += i128::from(factor) * i128::from(limb));
                    t[0]
                };
                let digit = low_limb(add_row(limb, &a).wrapping_mul(self.neg_inverse.into()));
                t[1] += add_row(digit, &self.p) >> LIMB_BITS;
                t[0] = 0;
                t.rotate_left(1);
            }
            write::<L>(out, lane, carry(|i| t[i]));
        }
    }

    #[cold]
    pub(super) fn reduce(&self, registers: &mut [f64]) {
        for lane in 0..registers.len() / L {
            write::<L>(registers, lane, self.nearest_to_zero(read(registers, lane)));
        }
    }

    /// `a` less the nearest multiple of `p`.
    pub(super) fn nearest_to_zero(&self, a: [i64; L]) -> [i64; L] {
        let top = |limbs: &[i64; L]| (i128::from(limbs[L - 1]) << LIMB_BITS) + i128::from(limbs[L - 2]);
        let multiple = (top(&a) + top(&self.p) / 2).div_euclid(top(&self.p));
        carry(|i| i128::from(a[i]) - multiple * i128::from(self.p[i]))
    }
}
