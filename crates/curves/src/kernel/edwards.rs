//! Sums on the twisted Edwards form `−x² + y² = 1 + d·x²y²` of a curve, in extended coordinates `[X, Y, Z, T]` with
//! `T = XY/Z`. A point of the table is `[y − x, y + x, 2d·xy]`.
//!
//! One formula serves any two points of odd order, so there are no special cases. It fails on others, so this kernel
//! is only for the subgroup.
//!
//! | Operation | Products |
//! | --- | --- |
//! | Adding a point of the table | 7 |
//! | Re-adding a sum that is already in the table's form, with its `Z` | 8 |
//! | Adding any sum | 9 |
//! | Doubling | 8 |

use alloc::boxed::Box;

use bytemuck::Zeroable;
use msm_field::cpu::Cpu;
use msm_field::{Lanes, Mask, strided};

use super::affine::{Affine, splat, vectors, zeros};
use super::interface::{Kernel, Strided};
use super::projective::{Law, Sum, gather, scatter};
use super::weierstrass::Weierstrass;
use crate::edwards_map::EdwardsMap;

struct Edwards<F: Lanes> {
    curve: Weierstrass<F>,
    map: EdwardsMap<F::Vector>,
    twice_d: F::Vector,
}

impl<F: Lanes> Weierstrass<F> {
    /// The kernel of this curve with its sums in Edwards form. It takes canonical elements: a `map` that makes the
    /// first coefficient −1, and twice the second.
    pub fn edwards(self, map: EdwardsMap<&[u64]>, twice_d: &[u64]) -> Box<dyn Kernel> {
        let [root, offset, scale, twice_d] =
            [map.root, map.offset, map.scale, twice_d].map(|words| splat(&self.field, words));
        Edwards { curve: self, map: EdwardsMap { root, offset, scale }, twice_d }.into_kernel()
    }
}

/// The point with `x = e/g` and `y = h/f`. Only `h` may be an operand.
#[inline(always)]
fn from_fractions<F: Lanes>(field: &F, sum: &mut Sum<F>, [e, f, g, h]: [&F::Vector; 4]) {
    field.mul_into::<false>(&mut sum[0], e, f);
    field.mul_into::<false>(&mut sum[1], g, h);
    field.mul_into::<false>(&mut sum[2], f, g);
    field.mul_into::<false>(&mut sum[3], e, h);
}

/// Adds the point whose table form is `other`, or its negative, given the product `zz` of the two `Z`.
#[inline(always)]
fn readd<F: Lanes>(field: &F, sum: &mut Sum<F>, other: &[F::Vector; 3], zz: &F::Vector, negated: Mask) {
    let [above, below] = field.butterfly(&sum[1], &sum[0]);
    let a = field.mul(&field.select(negated, &other[1], &other[0]), &field.relax(&below));
    let b = field.mul(&field.select(negated, &other[0], &other[1]), &field.relax(&above));
    let (c, d) = (field.negate(negated, &field.mul(&other[2], &sum[3])), field.add(zz, zz));
    let ([h, e], [g, f]) = (field.butterfly(&b, &a), field.butterfly(&d, &c));
    from_fractions(field, sum, [&field.reduce(&e), &field.reduce(&f), &field.reduce(&g), &field.relax(&h)]);
}

/// Turns zeros into `(0, 1)`, the identity that the formulas know.
#[inline(always)]
fn wake<F: Lanes>(field: &F, sum: &mut Sum<F>) {
    let empty = zeros(field, &sum[2]);
    if empty != 0 {
        (sum[1], sum[2]) = (field.select(empty, &field.one(), &sum[1]), field.select(empty, &field.one(), &sum[2]));
    }
}

impl<F: Lanes> Edwards<F> {
    /// `[Y − X, Y + X, 2d·T]`.
    #[inline(always)]
    fn table_form(&self, field: &F, x: &F::Vector, y: &F::Vector, t: &F::Vector) -> [F::Vector; 3] {
        let [above, below] = field.butterfly(y, x);
        [field.reduce(&below), field.reduce(&above), field.mul(t, &self.twice_d)]
    }

    /// Maps points, or their images, with one inversion. Between the passes, a slot of the table holds the two
    /// numerators, times the denominators before it, and its own denominator.
    #[inline(always)]
    fn import_some(&self, field: &F, count: usize, points: Strided<&[u64]>, table: Strided<&mut [u64]>, image: bool) {
        let (EdwardsMap { root, offset, scale }, one) = (&self.map, field.one());
        let mut running = one;
        // The last vector goes first, while its repeated lanes still agree.
        for (first, used) in vectors::<F>(count).rev() {
            let point = Affine::import(field, &points.words[first * points.stride..], &strided(points.stride, used));
            let m = field.reduce(&field.sub(&if image { self.curve.image_x(field, &point.x) } else { point.x }, root));
            let (below, above) = (field.relax(&field.sub(&m, offset)), field.relax(&field.add(&m, offset)));
            let (x, y) = (field.mul(&field.mul(scale, &m), &above), field.mul(&point.y, &below));
            let denominator = field.mul(&point.y, &above);
            // Of the subgroup, the map misses only infinity.
            let missed = zeros(field, &denominator);
            let (x, y) = (field.select(missed, &Zeroable::zeroed(), &x), field.select(missed, &one, &y));
            let slot = [field.mul(&running, &x), field.mul(&running, &y), field.select(missed, &one, &denominator)];
            running = field.mul(&running, &slot[2]);
            scatter(field, &slot, &mut table.words[first * table.stride..], &strided(table.stride, used));
        }
        running = field.invert(&running);
        for (first, used) in vectors::<F>(count) {
            let (slots, at) = (&mut table.words[first * table.stride..], strided(table.stride, used));
            let [x, y, denominator] = gather(field, slots, &at);
            let (x, y) = (field.mul(&running, &x), field.mul(&running, &y));
            running = field.mul(&running, &denominator);
            scatter(field, &self.table_form(field, &x, &y, &field.mul(&x, &y)), slots, &at);
        }
    }
}

impl<F: Lanes> Law<F> for Edwards<F> {
    const TABLE_COORDINATES: usize = 3;
    const PRODUCTS: [f32; 2] = [7.0, 9.0];

    fn curve(&self) -> &Weierstrass<F> {
        &self.curve
    }

    fn import(&self, count: usize, points: Strided<&[u64]>, mut table: Strided<&mut [u64]>, image: Option<usize>) {
        for offset in core::iter::once(0).chain(image) {
            self.curve.enter(
                #[inline(always)]
                |field| self.import_some(field, count, points, table.skip(offset), offset > 0),
            );
        }
    }

    #[inline(always)]
    fn add_stored(&self, field: &F, sum: &mut Sum<F>, table: &[u64], at: &[u32], negated: Mask, is_first: bool) {
        let point = gather(field, table, at);
        if is_first {
            let twice_x = field.reduce(&field.negate(negated, &field.sub(&point[1], &point[0])));
            let (twice_y, two) = (field.add(&point[1], &point[0]), field.add(&field.one(), &field.one()));
            sum[3] = field.mul(&twice_x, &field.relax(&twice_y));
            for (coordinate, half) in sum.iter_mut().zip([&twice_x, &twice_y, &two]) {
                *coordinate = field.reduce(&field.add(half, half));
            }
        } else {
            wake(field, sum);
            let z = sum[2];
            readd(field, sum, &point, &z, negated);
        }
    }

    #[inline(always)]
    fn negate(field: &F, sum: &mut Sum<F>, mask: Mask) {
        for index in [0, 3] {
            sum[index] = field.reduce(&field.negate(mask, &sum[index]));
        }
    }

    #[inline(always)]
    fn add(&self, field: &F, sum: &mut Sum<F>, other: &Sum<F>) {
        field.cpu().run(
            #[inline(always)]
            move || {
                let mut other = *other;
                wake(field, &mut other);
                wake(field, sum);
                let zz = field.mul(&sum[2], &other[2]);
                readd(field, sum, &self.table_form(field, &other[0], &other[1], &other[3]), &zz, 0);
            },
        );
    }

    #[inline(always)]
    fn double(&self, field: &F, sum: &mut Sum<F>) {
        let (xx, yy, zz) = (field.square(&sum[0]), field.square(&sum[1]), field.square(&sum[2]));
        let e = field.mul(&sum[0], &field.relax(&field.add(&sum[1], &sum[1])));
        let g = field.reduce(&field.sub(&yy, &xx));
        let f = field.reduce(&field.sub(&field.add(&zz, &zz), &g));
        from_fractions(field, sum, [&e, &f, &g, &field.relax(&field.add(&xx, &yy))]);
    }

    /// The new `Z` is `(Z − Y)·X`, the denominator of the map, and zero for the identity.
    #[inline(always)]
    fn jacobian(&self, field: &F, [x, y, z, _]: &Sum<F>) -> [F::Vector; 3] {
        let EdwardsMap { root, offset, scale } = &self.map;
        let (above, below) = (field.mul(offset, &field.relax(&field.add(z, y))), field.relax(&field.sub(z, y)));
        let (new_z, numerator) = (field.mul(x, &below), field.relax(&field.add(&above, &field.mul(root, &below))));
        let new_y = field.mul(&field.mul(scale, &above), &field.mul(z, &field.square(&new_z)));
        [field.mul(&field.mul(x, &new_z), &numerator), new_y, new_z]
    }
}
