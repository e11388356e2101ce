//! GF(p^5) = GF(p)[z]/(z^5 − 3).

use super::base::Base;
use super::roots;
use crate::field::fp::Fp;
use crate::field::prime::P;

/// The coefficients of 1, z, z², z³ and z⁴.
#[derive(Clone, Copy)]
pub(crate) struct Quintic<F>(pub(crate) [F; 5]);

/// The powers of z^(p−1) = 3^((p−1)/5), a fifth root of unity.
const FIFTH_ROOTS: [Fp; 5] = five!(|i| Fp::new(3).const_pow((P - 1) / 5 * i as u64));

#[inline(always)]
pub(crate) fn dot<F: Base>(a: &[F::Factor; 5], b: [F::Factor; 5]) -> F {
    let sum = F::add_product(F::product(a[0], b[0]), a[1], b[1]);
    let sum = F::add_product(F::add_product(sum, a[2], b[2]), a[3], b[3]);
    F::reduce(F::add_product(sum, a[4], b[4]))
}

/// One coefficient of a square: the first two products count twice.
#[inline(always)]
pub(crate) fn square_column<F: Base>([a, b, c]: [(F::Factor, F::Factor); 3]) -> F {
    let twice = F::double_sum(F::add_product(F::product(a.0, a.1), b.0, b.1));
    F::reduce(F::add_product(twice, c.0, c.1))
}

impl<F: Base> Quintic<F> {
    /// `value` on the machine of `word`.
    #[inline(always)]
    pub(crate) fn constant(word: F, value: &Quintic<Fp>) -> Self {
        Self(five!(|i| word.constant(value.0[i])))
    }

    /// The integer `value` on the machine of `self`.
    #[inline(always)]
    pub(crate) fn integer(&self, value: u64) -> Self {
        Self::constant(self.word(), &Quintic::from_base(Fp::new(value)))
    }

    /// Any word of the same machine.
    #[inline(always)]
    pub(crate) fn word(&self) -> F {
        self.0[0]
    }

    #[inline(always)]
    pub(crate) fn add(&self, other: &Self) -> Self {
        Self(five!(|i| self.0[i] + other.0[i]))
    }

    #[inline(always)]
    pub(crate) fn sub(&self, other: &Self) -> Self {
        Self(five!(|i| self.0[i] - other.0[i]))
    }

    #[inline(always)]
    pub(crate) fn neg(&self) -> Self {
        Self(five!(|i| -self.0[i]))
    }

    #[inline(always)]
    pub(crate) fn double(&self) -> Self {
        self.add(self)
    }

    /// `self + value·z^power`.
    #[inline(always)]
    pub(crate) fn add_term(&self, value: Fp, power: usize) -> Self {
        let mut sum = *self;
        sum.0[power] = sum.0[power] + self.word().constant(value);
        sum
    }

    #[inline(always)]
    pub(crate) fn scale(&self, factor: F) -> Self {
        Self(five!(|i| self.0[i] * factor))
    }

    #[inline(always)]
    pub(crate) fn times(&self, small: u32) -> Self {
        Self(five!(|i| self.0[i].times(small)))
    }

    /// `self·small·z`.
    #[inline(always)]
    pub(crate) fn times_z(&self, small: u32) -> Self {
        Self(five!(|i| self.0[(i + 4) % 5].times(if i == 0 { 3 * small } else { small })))
    }

    #[inline(always)]
    pub(crate) fn mul(&self, other: &Self) -> Self {
        outlined!(self.word(), call_product, self.mul_inline(other))
    }

    #[inline(always)]
    pub(crate) fn mul_inline(&self, other: &Self) -> Self {
        let a = five!(|i| self.0[i].factor());
        let [b0, b1, b2, b3, b4] = five!(|i| other.0[i].factor());
        let [_, c1, c2, c3, c4] = other.0;
        let [t1, t2, t3, t4] = [c1.tripled(), c2.tripled(), c3.tripled(), c4.tripled()];
        let c4 = dot(&a, [b4, b3, b2, b1, b0]);
        let c3 = dot(&a, [b3, b2, b1, b0, t4]);
        let c2 = dot(&a, [b2, b1, b0, t4, t3]);
        let c1 = dot(&a, [b1, b0, t4, t3, t2]);
        let c0 = dot(&a, [b0, t4, t3, t2, t1]);
        Self([c0, c1, c2, c3, c4])
    }

    #[inline(always)]
    pub(crate) fn square(&self) -> Self {
        outlined!(self.word(), call_product, self.square_inline())
    }

    #[inline(always)]
    pub(crate) fn square_inline(&self) -> Self {
        let [a0, a1, a2, a3, a4] = five!(|i| self.0[i].factor());
        let (t3, t4) = (self.0[3].tripled(), self.0[4].tripled());
        // The coefficients that the next square triples come first.
        let c4 = square_column([(a0, a4), (a1, a3), (a2, a2)]);
        let c3 = square_column([(a0, a3), (a1, a2), (a4, t4)]);
        let c2 = square_column([(a0, a2), (a3, t4), (a1, a1)]);
        let c1 = square_column([(a0, a1), (a2, t4), (a3, t3)]);
        let c0 = square_column([(a1, t4), (a2, t3), (a0, a0)]);
        Self([c0, c1, c2, c3, c4])
    }

    #[inline(always)]
    fn square_times(&self, count: u32) -> Self {
        outlined!(self.word(), {
            let mut power = *self;
            for _ in 0..count {
                power = power.square_inline();
            }
            power
        })
    }

    #[inline(always)]
    pub(crate) fn equals(&self, other: &Self) -> F::Flag {
        let same = five!(|i| self.0[i].equals(other.0[i]));
        same[0] & same[1] & same[2] & same[3] & same[4]
    }

    #[inline(always)]
    pub(crate) fn differs(&self, other: &Self) -> F::Flag {
        let apart = five!(|i| self.0[i].differs(other.0[i]));
        apart[0] | apart[1] | apart[2] | apart[3] | apart[4]
    }

    #[inline(always)]
    pub(crate) fn is_zero(&self) -> F::Flag {
        self.equals(&self.integer(0))
    }

    /// `other` where `flag` is set, and `self` elsewhere.
    #[inline(always)]
    pub(crate) fn select(&self, other: &Self, flag: F::Flag) -> Self {
        Self(five!(|i| self.0[i].select(other.0[i], flag)))
    }

    /// `self^(p^power)`.
    #[inline(always)]
    pub(crate) fn frobenius(&self, power: usize) -> Self {
        Self(five!(|i| match i {
            0 => self.0[0],
            _ => self.0[i] * self.word().constant(FIFTH_ROOTS[i * power % 5]),
        }))
    }

    /// The product with `other`, when that is known to lie in GF(p).
    #[inline(always)]
    fn mul_to_base(&self, other: &Self) -> F {
        let (a, b) = (five!(|i| self.0[i].factor()), five!(|i| other.0[i].factor()));
        let wrapped = F::add_product(F::product(a[1], b[4]), a[2], b[3]);
        let wrapped = F::add_product(F::add_product(wrapped, a[3], b[2]), a[4], b[1]);
        self.0[0] * other.0[0] + F::reduce(wrapped).times(3)
    }

    /// `self^(p + p² + p³ + p⁴)`, and its product with `self`, which is the norm.
    #[inline(always)]
    fn conjugates_and_norm(&self) -> (Self, F) {
        outlined!(self.word(), {
            let pair = self.frobenius(1).mul(&self.frobenius(2));
            let conjugates = pair.mul(&pair.frobenius(2));
            (conjugates, self.mul_to_base(&conjugates))
        })
    }

    /// `1/self`, or zero for zero.
    #[inline(always)]
    pub(crate) fn invert(&self) -> Self {
        outlined!(self.word(), {
            let (conjugates, norm) = self.conjugates_and_norm();
            conjugates.scale(norm.reciprocal())
        })
    }

    /// `self/divisor`, or zero if the divisor is zero.
    #[inline(always)]
    pub(crate) fn div(&self, divisor: &Self) -> Self {
        self.mul(&divisor.invert())
    }

    /// 0 for zero, 1 for another square, and −1 for a non-square.
    #[inline(always)]
    pub(crate) fn legendre(&self) -> F {
        roots::legendre(self.conjugates_and_norm().1)
    }

    #[inline(always)]
    pub(crate) fn is_non_square(&self) -> F::Flag {
        roots::is_non_square(self.conjugates_and_norm().1)
    }

    /// A square root, and whether there is one. A non-square gives zero.
    #[inline(always)]
    pub(crate) fn sqrt(&self) -> (Self, F::Flag) {
        outlined!(self.word(), {
            // (p + 1)/2 = (2^32 − 1)·2^31 + 1.
            let mut ones = *self;
            for step in 0..5 {
                ones = ones.square_times(1 << step).mul(&ones);
            }
            let half = ones.square_times(31).mul(self);
            // y = self^((p + p² + p³ + p⁴)/2), so (self·y)² = self·norm.
            let y = half.mul(&half.frobenius(2)).frobenius(1);
            let scaled_root = self.mul(&y);
            let (inverse_root, is_square) = roots::inverse_sqrt(scaled_root.mul_to_base(&y));
            (scaled_root.scale(inverse_root), is_square)
        })
    }
}

impl Quintic<Fp> {
    #[inline(always)]
    pub(crate) const fn from_base(value: Fp) -> Self {
        Self([value, Fp::ZERO, Fp::ZERO, Fp::ZERO, Fp::ZERO])
    }
}
