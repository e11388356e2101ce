//! Lagrange's reduction in dimension 2, which writes a scalar as a fraction of two halves.

use crypto_bigint::{I64, Int, U320, Word};

use super::residue::{ORDER, Scalar};

type Integer = Int<{ U320::LIMBS }>;

/// A run of steps keeps its coefficients below twice this. The errors of its 53-bit approximations then stay far
/// below the lengths that it started from, so no vector grows.
const LIMIT: f64 = (1 << 24) as f64;
/// A vector whose squared length is below this, 2^316, is short enough.
const SHORT: f64 = f64::from_bits((1023 + 316) << 52);
/// Two rounds shorten the basis by at least 16 bits. Stopping early costs speed, never correctness.
const MAX_ROUNDS: usize = 24;

/// A point `(k·t mod n, t)` of the lattice. Each coordinate is at most n in absolute value, so products may wrap.
#[derive(Clone, Copy)]
struct Vector([Integer; 2]);

impl Vector {
    fn approximate(&self) -> [f64; 2] {
        self.0.map(|coordinate| {
            let (magnitude, negative) = coordinate.abs_sign();
            let radix = Word::MAX as f64 + 1.0;
            let value = magnitude.as_words().iter().rev().fold(0.0, |high, &word| high * radix + word as f64);
            if negative.to_bool() { -value } else { value }
        })
    }

    /// `a·self + b·other·2^shift`.
    fn combine(&self, other: &Self, [a, b]: [i64; 2], shift: u32) -> Self {
        let times = |x: &Integer, factor: i64| x.wrapping_mul(&I64::from_i64(factor));
        Self([0, 1].map(|i| times(&self.0[i], a).wrapping_add(&times(&other.0[i], b).shl_vartime(shift))))
    }
}

fn dot(u: [f64; 2], v: [f64; 2]) -> f64 {
    u[0] * v[0] + u[1] * v[1]
}

/// Shortens the basis, and tells whether it could. Floats only choose the steps, each of which is exact
/// and unimodular, so rounding cannot take a vector out of the lattice or make it zero.
fn shorten(long: &mut Vector, short: &mut Vector) -> bool {
    let (mut u, mut v) = (long.approximate(), short.approximate());
    if dot(u, u) < dot(v, v) {
        core::mem::swap(long, short);
        core::mem::swap(&mut u, &mut v);
    }
    let mut quotient = dot(u, v) / dot(v, v);
    if dot(v, v) < SHORT || quotient.abs() <= 0.5 {
        return false;
    }
    if quotient.abs() >= LIMIT {
        let mut shift = 0;
        while quotient.abs() >= LIMIT {
            (quotient, shift) = (quotient / 256.0, shift + 8);
        }
        *long = long.combine(short, [1, -(quotient as i64)], shift);
        return true;
    }
    let (mut u_row, mut v_row) = ([1, 0], [0, 1i64]);
    let largest = |row: [i64; 2]| row[0].abs().max(row[1].abs()) as f64;
    while quotient.abs() > 0.5 && quotient.abs() * largest(v_row) < LIMIT {
        let step = (quotient + 0.5f64.copysign(quotient)) as i64;
        (u, v) = (v, [u[0] - step as f64 * v[0], u[1] - step as f64 * v[1]]);
        (u_row, v_row) = (v_row, [u_row[0] - step * v_row[0], u_row[1] - step * v_row[1]]);
        if dot(v, v) >= dot(u, u) {
            break;
        }
        quotient = dot(u, v) / dot(v, v);
    }
    (*long, *short) = (long.combine(short, u_row, 0), long.combine(short, v_row, 0));
    true
}

impl Scalar {
    /// A numerator and a non-zero denominator of about 160 bits each, as `(magnitude, negative)`.
    pub(crate) fn split_vartime(&self) -> [(Scalar, bool); 2] {
        let mut long = Vector([*ORDER.as_int(), Integer::ZERO]);
        let mut short = Vector([*self.0.as_int(), Integer::ONE]);
        for _ in 0..MAX_ROUNDS {
            if !shorten(&mut long, &mut short) {
                break;
            }
        }
        short.0.map(|coordinate| (Scalar(coordinate.abs()), coordinate.is_negative().to_bool()))
    }
}

#[cfg(test)]
mod tests {
    use msm_testkit::cases;
    use proptest::prelude::*;

    use super::*;

    fn check(k: Scalar) {
        let halves = k.split_vartime();
        assert!(halves.iter().all(|(magnitude, _)| magnitude.0.bit_width() <= 160), "{:?}", k.encode());
        let [numerator, denominator] =
            halves.map(|(magnitude, negative)| if negative { -magnitude } else { magnitude });
        assert_ne!(denominator, Scalar::ZERO);
        assert_eq!(k * denominator, numerator);
    }

    #[test]
    fn halves_are_short_and_have_the_right_ratio() {
        check(Scalar::ZERO);
        let mut power = Scalar::ONE;
        for small in 1..700u64 {
            // Near a simple fraction of n, a run meets a huge quotient just as its precision ends.
            let fraction = Scalar::from(small.pow(1 + small as u32 % 4)).invert();
            for shift in (250..300).step_by(3) {
                check(fraction + Scalar(U320::from_u64(small).shl_vartime(shift)));
            }
            for k in [power, power - Scalar::ONE, power.invert(), fraction, fraction + power, fraction * power] {
                check(k);
                check(-k);
            }
            power = power + power;
        }
        proptest!(cases(1400), |(bytes: [u8; 40])| check(Scalar::decode_reduce(&bytes)));
    }
}
