//! Exact tests for the subgroup of prime order `r`.
//!
//! A test computes a polynomial in an endomorphism on the point `P`, and the result must be a given image of `P`.
//! Only points of order `r` satisfy that relation; `table` says why for each group.
//!
//! For a point of order `r`, no value on the way is infinity. So a lane fails if it ever reaches infinity.

use alloc::vec::Vec;

use msm_field::cpu::Cpu;
use msm_field::{Lanes, Mask, words};

use super::roots::Over;
use crate::kernel::affine::splat;
use crate::kernel::jacobian::Jacobian;

/// A relation that holds in the subgroup and nowhere else on the curve.
#[derive(Debug)]
pub(crate) struct SubgroupTest {
    /// For the endomorphism `ψ(x, y) = (cx·x^p, cy·y^p)`: the coefficients of `cx` and of `cy`, as integers without
    /// leading zero words. Otherwise the endomorphism is GLV's `φ`.
    pub(crate) psi: Option<[[&'static [u64]; 2]; 2]>,
    pub(super) steps: &'static [Step],
    pub(super) result: Image,
}

/// A change to a sum that starts as `P`.
#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    Add(Image),
    Times(&'static [u64]),
}

/// `P` after so many applications of the endomorphism, or the negative of that.
#[derive(Clone, Copy, Debug)]
pub(super) enum Image {
    Plus(usize),
    Minus(usize),
}

/// How to tell the points of the subgroup.
pub(crate) enum Membership<'a> {
    /// By a test, with the canonical factors by which its endomorphism multiplies the conjugates of `x` and `y`.
    Test(&'static SubgroupTest, [&'a [u64]; 2]),
    /// By `(r − 1)·P = −P`, given this odd `r`.
    Order(&'a [u64]),
}

pub(super) enum Subgroup<F: Lanes> {
    Test(&'static SubgroupTest, [F::Vector; 2]),
    /// `r − 1`.
    Order(Vec<u64>),
}

impl<F: Lanes> Subgroup<F> {
    pub(super) fn new(field: &F, membership: &Membership<'_>) -> Self {
        match *membership {
            Membership::Test(test, factors) => Self::Test(test, factors.map(|factor| splat(field, factor))),
            Membership::Order(order) => {
                let mut below = order.to_vec();
                below[0] -= 1;
                Self::Order(below)
            }
        }
    }

    /// The lanes whose point is in the subgroup, if it is on the curve. A test needs `a = 0`.
    #[inline(always)]
    pub(super) fn members<B: Lanes>(&self, field: &F, base: &B, a: Option<&F::Vector>, point: [&F::Vector; 2]) -> Mask
    where
        F: Over<B>,
    {
        let mut walk = Walk { field, a, sum: self.image(field, base, point, Image::Plus(0)), lost: 0 };
        let result = match self {
            Self::Test(test, _) => {
                for step in test.steps {
                    match *step {
                        Step::Add(image) => walk.add(&self.image(field, base, point, image)),
                        Step::Times(factor) => walk.times(factor),
                    }
                }
                test.result
            }
            Self::Order(below) => {
                walk.times(below);
                Image::Minus(0)
            }
        };
        walk.equals(&self.image(field, base, point, result))
    }

    fn image<B: Lanes>(&self, field: &F, base: &B, [x, y]: [&F::Vector; 2], image: Image) -> Jacobian<F>
    where
        F: Over<B>,
    {
        field.cpu().run(
            #[inline(always)]
            || {
                let (Image::Plus(power) | Image::Minus(power)) = image;
                let mut coordinates = [*x, *y];
                if let Self::Test(_, factors) = self {
                    for i in 0..2 * power {
                        coordinates[i % 2] = field.mul(&F::conjugate(base, &coordinates[i % 2]), &factors[i % 2]);
                    }
                }
                let negative = if matches!(image, Image::Minus(_)) { F::ALL } else { 0 };
                let y = field.reduce(&field.negate(negative, &coordinates[1]));
                Jacobian { x: coordinates[0], y, z: [field.one()], infinite: 0 }
            },
        )
    }
}

/// A sum, and the lanes in which it has been infinity.
struct Walk<'a, F: Lanes> {
    field: &'a F,
    a: Option<&'a F::Vector>,
    sum: Jacobian<F>,
    lost: Mask,
}

impl<F: Lanes> Walk<'_, F> {
    /// Adds a point whose `Z` counts as 1.
    fn add(&mut self, point: &Jacobian<F>) {
        self.field.cpu().run(
            #[inline(always)]
            || self.sum.add::<true>(self.field, self.a, point),
        );
        self.lost |= self.sum.infinite;
    }

    fn double(&mut self, count: usize) {
        self.sum.double_times(self.field, self.a, count);
        self.lost |= self.sum.infinite;
    }

    /// `(X, Y)` is an affine point of an isomorphic curve, and no formula needs its `b`. So work there, with the
    /// cheaper additions. If `a` is not zero, `Z` must be 1.
    #[inline(always)]
    fn times(&mut self, factor: &[u64]) {
        let field = self.field;
        let z = core::mem::replace(&mut self.sum.z[0], field.one());
        let point = self.sum.clone();
        let mut done = words::bit_length(factor) - 1;
        for bit in (0..done).rev().filter(|&bit| words::bits_from(factor, bit) & 1 == 1) {
            self.double(done - bit);
            self.add(&point);
            done = bit;
        }
        self.double(done);
        self.sum.z[0] = field.mul(&self.sum.z[0], &z);
    }

    /// The lanes that have never been infinity, and now equal `point`, whose `Z` is 1.
    #[inline(always)]
    fn equals(&self, point: &Jacobian<F>) -> Mask {
        let (field, Jacobian { x, y, z: [z], .. }) = (self.field, &self.sum);
        let z_squared = field.square(z);
        let same_x = field.zeros(&field.sub(&field.mul(&point.x, &z_squared), x));
        let same_y = field.zeros(&field.sub(&field.mul(&field.mul(&point.y, z), &z_squared), y));
        same_x & same_y & !self.lost
    }
}
