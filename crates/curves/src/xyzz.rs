//! Extended Jacobian coordinates: `x = X/ZZ` and `y = Y/ZZZ`, with `ZZ³ = ZZZ²`.

use bytemuck::Zeroable;
use msm_field::cpu::Cpu;
use msm_field::{Lanes, Mask};

use crate::weierstrass::Affine;

/// A point in each lane, with reduced coordinates. They mean nothing in the lanes of `infinite`.
#[derive(Clone)]
pub(crate) struct Xyzz<F: Lanes> {
    x: F::Vector,
    y: F::Vector,
    zz: F::Vector,
    zzz: F::Vector,
    infinite: Mask,
}

impl<F: Lanes> Xyzz<F> {
    #[inline(always)]
    pub(crate) fn infinity() -> Self {
        let zero = Zeroable::zeroed();
        Self { x: zero, y: zero, zz: zero, zzz: zero, infinite: F::ALL }
    }

    /// 6 products and 3 squares, and one more of each if the curve has an `a`.
    #[inline(always)]
    pub(crate) fn double(&mut self, field: &F, a: Option<&F::Vector>) {
        if self.infinite == F::ALL {
            return;
        }
        field.cpu().run(
            #[inline(always)]
            move || {
                let run = field.reduce(&field.add(&self.y, &self.y));
                let run_squared = field.square(&run);
                let x_squared = field.square(&self.x);
                let mut rise = field.add(&field.add(&x_squared, &x_squared), &x_squared);
                if let Some(a) = a {
                    rise = field.add(&rise, &field.mul(a, &field.square(&self.zz)));
                }
                let scaled_x = field.mul(&self.x, &run_squared);
                let run_cubed = field.mul(&run, &run_squared);
                self.finish(
                    field,
                    &field.reduce(&rise),
                    [&run_squared, &run_cubed],
                    [&scaled_x, &scaled_x],
                );
            },
        );
    }

    /// 8 products and 2 squares, for any two points.
    #[inline(always)]
    pub(crate) fn add_affine(&mut self, field: &F, a: Option<&F::Vector>, other: &Affine<F>) {
        let absent = field.zeros(&other.y);
        if absent == F::ALL {
            return;
        }
        let run = field.reduce(&field.sub(&field.mul(&other.x, &self.zz), &self.x));
        let rise = field.reduce(&field.sub(&field.mul(&other.y, &self.zzz), &self.y));
        let same_x = field.zeros(&run) & !(absent | self.infinite);
        let mut before = (absent | self.infinite | same_x != 0).then(|| self.clone());

        let run_squared = field.square(&run);
        let (scaled_x, run_cubed) =
            (field.mul(&self.x, &run_squared), field.mul(&run, &run_squared));
        let other_x = field.add(&scaled_x, &run_cubed);
        self.finish(field, &rise, [&run_squared, &run_cubed], [&scaled_x, &other_x]);

        if let Some(before) = &mut before {
            let (first, equal) = (self.infinite & !absent, same_x & field.zeros(&rise));
            self.take(field, absent, before);
            self.take(
                field,
                first,
                &Self { x: other.x, y: other.y, zz: field.one(), zzz: field.one(), infinite: 0 },
            );
            if equal != 0 {
                before.double(field, a);
                self.take(field, equal, before);
            }
            self.infinite = self.infinite & absent | same_x & !equal;
        }
    }

    /// Moves along the line of slope `rise/run` to the sum. The two `x` come scaled by `run²`; the first is reduced.
    #[inline(always)]
    fn finish(
        &mut self,
        field: &F,
        rise: &F::Vector,
        [run_squared, run_cubed]: [&F::Vector; 2],
        x: [&F::Vector; 2],
    ) {
        let (rise_squared, scaled_y) = (field.square(rise), field.mul(&self.y, run_cubed));
        self.x = field.reduce(&field.sub(&field.sub(&rise_squared, x[0]), x[1]));
        (self.zz, self.zzz) = (field.mul(&self.zz, run_squared), field.mul(&self.zzz, run_cubed));
        self.y = field.reduce(
            &field.sub(&field.mul(rise, &field.relax(&field.sub(x[0], &self.x))), &scaled_y),
        );
    }

    /// Takes the coordinates of `other` in the lanes of `mask`.
    #[inline(always)]
    fn take(&mut self, field: &F, mask: Mask, other: &Self) {
        let pairs = [
            (&mut self.x, &other.x),
            (&mut self.y, &other.y),
            (&mut self.zz, &other.zz),
            (&mut self.zzz, &other.zzz),
        ];
        for (own, other) in pairs {
            *own = field.select(mask, other, own);
        }
    }

    /// The Jacobian coordinates with `Z = ZZ`.
    #[inline(always)]
    pub(crate) fn to_jacobian(&self, field: &F) -> [F::Vector; 3] {
        let z = field.select(self.infinite, &Zeroable::zeroed(), &self.zz);
        [field.mul(&self.x, &z), field.mul(&self.y, &self.zzz), z]
    }
}
