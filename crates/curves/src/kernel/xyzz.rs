//! Sums in extended Jacobian coordinates, `[X, Y, Z², Z³]`, with an affine table.

use alloc::boxed::Box;

use msm_field::cpu::Cpu;
use msm_field::{Lanes, Mask};

use super::affine::{Affine, zeros};
use super::interface::{Kernel, Strided};
use super::jacobian::Scaled;
use super::projective::{Law, Sum};
use super::weierstrass::Weierstrass;

struct Xyzz<F: Lanes>(Weierstrass<F>);

impl<F: Lanes> Weierstrass<F> {
    /// The kernel of this curve with its sums in XYZZ coordinates.
    pub fn xyzz(self) -> Box<dyn Kernel> {
        Xyzz(self).into_kernel()
    }
}

/// Here and below, `run` keeps a step's temporaries out of the frames that stay open during an addition.
#[inline(always)]
fn read<F: Lanes>(field: &F, [x, y, z_squared, z_cubed]: &Sum<F>) -> Scaled<F, 2> {
    field.cpu().run(
        #[inline(always)]
        || Scaled { x: *x, y: *y, z: [*z_squared, *z_cubed], infinite: zeros(field, z_squared) },
    )
}

#[inline(always)]
fn write<F: Lanes>(field: &F, point: &Scaled<F, 2>, sum: &mut Sum<F>) {
    *sum = [point.x, point.y, point.z[0], point.z[1]];
    if point.infinite != 0 {
        sum[2] = point.marked_z(field);
    }
}

impl<F: Lanes> Law<F> for Xyzz<F> {
    const TABLE_COORDINATES: usize = 2;
    const PRODUCTS: [f32; 2] = [10.0, 14.0];

    fn curve(&self) -> &Weierstrass<F> {
        &self.0
    }

    fn import(&self, count: usize, points: Strided<&[u64]>, table: Strided<&mut [u64]>, image_offset: Option<usize>) {
        self.0.import(count, points, table, image_offset);
    }

    #[inline(always)]
    fn add_stored(&self, field: &F, sum: &mut Sum<F>, table: &[u64], at: &[u32], negated: Mask, is_first: bool) {
        let point = field.cpu().run(
            #[inline(always)]
            || {
                let mut point = Affine::gather(field, table, at);
                point.y = field.reduce(&field.negate(negated, &point.y));
                Scaled::from_affine(field, &self.0.constants, &point)
            },
        );
        if is_first {
            write(field, &point, sum);
        } else {
            let mut total = read(field, sum);
            total.add::<true>(field, self.0.constants.a.as_ref(), &point);
            write(field, &total, sum);
        }
    }

    #[inline(always)]
    fn negate(field: &F, sum: &mut Sum<F>, mask: Mask) {
        sum[1] = field.reduce(&field.negate(mask, &sum[1]));
    }

    #[inline(always)]
    fn add(&self, field: &F, sum: &mut Sum<F>, other: &Sum<F>) {
        field.cpu().run(
            #[inline(always)]
            move || {
                let mut total = read(field, sum);
                total.add::<false>(field, self.0.constants.a.as_ref(), &read(field, other));
                write(field, &total, sum);
            },
        );
    }

    #[inline(always)]
    fn double(&self, field: &F, sum: &mut Sum<F>) {
        field.cpu().run(
            #[inline(always)]
            move || {
                let mut total = read(field, sum);
                total.double(field, self.0.constants.a.as_ref());
                write(field, &total, sum);
            },
        );
    }

    /// The new `Z` is the old `Z³`.
    #[inline(always)]
    fn jacobian(&self, field: &F, [x, y, z_squared, z_cubed]: &Sum<F>) -> [F::Vector; 3] {
        let z = field.select(field.zeros(z_squared), z_squared, z_cubed);
        [field.mul(x, &field.square(z_squared)), field.mul(y, &field.square(z_cubed)), z]
    }
}
