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

    /// Doubles `count` times.
    ///
    /// `(X, Y)` is an affine point on a scaled curve, so the run is Jacobian doublings from `Z = 1`, at 7 products
    /// each, and `ZZ` and `ZZZ` take the powers of `Z` once, at the end. A curve with an `a` needs a product more.
    #[inline(always)]
    pub(crate) fn double(&mut self, field: &F, a: Option<&F::Vector>, count: u16) {
        if self.infinite == F::ALL || count == 0 {
            return;
        }
        field.cpu().run(
            #[inline(always)]
            move || {
                let [mut z, mut z_squared, mut scaled_a]: [F::Vector; 3] = Zeroable::zeroed();
                if let Some(a) = a {
                    scaled_a = field.mul(a, &field.square(&self.zz));
                }
                for step in 0..count {
                    let x_squared = field.square(&self.x);
                    let run = field.reduce(&field.add(&self.y, &self.y));
                    let half_run_squared = field.mul(&self.y, &run);
                    let mut rise = field.add(&field.add(&x_squared, &x_squared), &x_squared);
                    if a.is_some() {
                        rise = field.add(&rise, &scaled_a);
                    }
                    rise = field.reduce(&rise);
                    let rise_squared = field.square(&rise);
                    z_squared = field.reduce(&field.add(&half_run_squared, &half_run_squared));
                    let (scaled_x, scaled_y) =
                        (field.mul(&self.x, &z_squared), field.mul(&half_run_squared, &z_squared));
                    self.x = third_x(field, &rise_squared, [&scaled_x, &scaled_x]);
                    z = if step == 0 { run } else { field.mul(&z, &run) };
                    self.y = third_y(field, &rise, [&scaled_x, &scaled_y], &self.x);
                    if a.is_some() {
                        scaled_a = field.mul(&scaled_a, &field.relax(&field.add(&scaled_y, &scaled_y)));
                    }
                }
                if count > 1 {
                    z_squared = field.square(&z);
                }
                (self.zz, self.zzz) =
                    (field.mul(&self.zz, &z_squared), field.mul(&field.mul(&self.zzz, &z), &z_squared));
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
        let (scaled_x, run_cubed) = (field.mul(&self.x, &run_squared), field.mul(&run, &run_squared));
        let (rise_squared, scaled_y) = (field.square(&rise), field.mul(&self.y, &run_cubed));
        self.x = third_x(field, &rise_squared, [&scaled_x, &field.add(&scaled_x, &run_cubed)]);
        (self.zz, self.zzz) = (field.mul(&self.zz, &run_squared), field.mul(&self.zzz, &run_cubed));
        self.y = third_y(field, &rise, [&scaled_x, &scaled_y], &self.x);

        if let Some(before) = &mut before {
            let (first, equal) = (self.infinite & !absent, same_x & field.zeros(&rise));
            self.take(field, absent, before);
            self.take(field, first, &Self { x: other.x, y: other.y, zz: field.one(), zzz: field.one(), infinite: 0 });
            if equal != 0 {
                before.double(field, a, 1);
                self.take(field, equal, before);
            }
            self.infinite = self.infinite & absent | same_x & !equal;
        }
    }

    /// Takes the coordinates of `other` in the lanes of `mask`.
    #[inline(always)]
    fn take(&mut self, field: &F, mask: Mask, other: &Self) {
        let pairs =
            [(&mut self.x, &other.x), (&mut self.y, &other.y), (&mut self.zz, &other.zz), (&mut self.zzz, &other.zzz)];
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

/// The `x` of a sum on a line of slope `rise/run`, like the two `x` scaled by `run²`.
#[inline(always)]
fn third_x<F: Lanes>(field: &F, rise_squared: &F::Vector, [x1, x2]: [&F::Vector; 2]) -> F::Vector {
    field.reduce(&field.sub(&field.sub(rise_squared, x1), x2))
}

/// The `y` of that sum, like `y1` scaled by `run³`.
#[inline(always)]
fn third_y<F: Lanes>(field: &F, rise: &F::Vector, [x1, y1]: [&F::Vector; 2], x3: &F::Vector) -> F::Vector {
    field.reduce(&field.sub(&field.mul(rise, &field.relax(&field.sub(x1, x3))), y1))
}
