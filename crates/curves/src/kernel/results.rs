//! Adds and normalises the Jacobian points that kernels give, one element at a time.

use alloc::vec::Vec;

use bytemuck::Zeroable;
use msm_field::Lanes;

use super::affine::{export, splat};
use super::interface::{Results, Strided};
use super::jacobian::Jacobian;
use super::weierstrass::Weierstrass;
use crate::field::invert_all;

impl<F: Lanes> Weierstrass<F> {
    fn jacobian(&self, words: &[u64]) -> Jacobian<F> {
        let [x, y, z] = [0, 1, 2].map(|index| splat(&self.field, &words[index * F::CANONICAL_WORDS..]));
        Jacobian { x, y, z: [z], infinite: self.field.zeros(&z) }
    }
}

impl<F: Lanes> Results for Weierstrass<F> {
    fn add(&self, total: &mut [u64], other: &[u64]) {
        let (field, mut sum) = (&self.field, self.jacobian(total));
        sum.add::<false>(field, self.constants.a.as_ref(), &self.jacobian(other));
        export(field, &[sum.x, sum.y, sum.marked_z(field)], &mut Strided { words: total, stride: 0 }, 0, 1);
    }

    fn normalize(&self, points: Strided<&[u64]>, mut out: Strided<&mut [u64]>, count: usize) {
        let (field, point) = (&self.field, |index| self.jacobian(&points.words[index * points.stride..]));
        let mut inverses: Vec<_> = (0..count).map(|index| point(index).z[0]).collect();
        invert_all(field, &mut inverses);
        for (index, inverse) in inverses.iter().enumerate() {
            let (Jacobian { x, y, infinite, .. }, square) = (point(index), field.square(inverse));
            let origin = self.constants.origin.unwrap_or(Zeroable::zeroed());
            let x = field.select(field.zeros(&x) & !infinite, &origin, &field.mul(&x, &square));
            export(field, &[x, field.mul(&field.mul(&y, inverse), &square)], &mut out, index, 1);
        }
    }
}
