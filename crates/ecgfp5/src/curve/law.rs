//! The group law on y² = x·(x² + 2x + 263z), over any form of the field.
//!
//! Points have the coordinates x and u = x/y. The neutral is (0, 0), and no formula has an exceptional case.
//!
//! Each product is bound to a name of its own. Tuples and assignments make the compiler copy it with wide loads,
//! which stall on the narrow stores that have just written it.

use crate::arith::{Entry, Quintic};
use crate::field::{Fp, Fp5};
use crate::lanes::{Element, Flag};

/// The curve's constant b is this times z.
pub(crate) const B_COEFFICIENT: u32 = 263;

/// A point as `(x, u)`.
#[derive(Clone, Copy)]
pub(crate) struct Affine<E = Quintic<Fp>> {
    pub(crate) x: E,
    pub(crate) u: E,
}

/// The point `(x/z, u/t)`. Neither denominator is zero.
#[derive(Clone, Copy)]
pub(crate) struct Fractional<E = Quintic<Fp>> {
    pub(crate) x: E,
    pub(crate) z: E,
    pub(crate) u: E,
    pub(crate) t: E,
}

impl Affine {
    pub(super) const NEUTRAL: Self = Self { x: Fp5::ZERO.0, u: Fp5::ZERO.0 };
}

impl<E: Element> Affine<E> {
    /// A native point, on the machine of `like`.
    #[inline(always)]
    pub(super) fn load(like: &E, point: &Affine) -> Self {
        Self { x: like.load(&point.x), u: like.load(&point.u) }
    }
}

impl Fractional {
    pub(crate) const NEUTRAL: Self = Self::from_affine(&Affine::NEUTRAL);

    pub(crate) const fn from_affine(point: &Affine) -> Self {
        Self { x: point.x, z: Fp5::ONE.0, u: point.u, t: Fp5::ONE.0 }
    }

    /// `u` alone determines a point.
    pub(crate) fn equals(&self, other: &Self) -> subtle::Choice {
        self.u.mul(&other.t).equals(&other.u.mul(&self.t)).into()
    }

    pub(crate) fn to_affine(self) -> Affine {
        let inverse = self.z.mul(&self.t).invert();
        Affine { x: self.x.mul(&self.t).mul(&inverse), u: self.u.mul(&self.z).mul(&inverse) }
    }
}

impl<E: Element> Fractional<E> {
    /// The neutral, on the machine of `like`.
    #[inline(always)]
    pub(crate) fn neutral(like: &E) -> Self {
        Self::load(like, &Fractional::NEUTRAL)
    }

    /// A native point, on the machine of `like`.
    #[inline(always)]
    pub(crate) fn load(like: &E, point: &Fractional) -> Self {
        Self { x: like.load(&point.x), z: like.load(&point.z), u: like.load(&point.u), t: like.load(&point.t) }
    }

    /// The point in the first lane.
    #[inline(always)]
    pub(crate) fn store(&self) -> Fractional {
        Fractional { x: self.x.store(), z: self.z.store(), u: self.u.store(), t: self.t.store() }
    }

    #[inline(always)]
    pub(crate) fn neg(&self) -> Self {
        Self { u: self.u.neg(), ..*self }
    }

    /// The sum, in 10 products.
    #[inline(always)]
    pub(crate) fn add(&self, other: &Self) -> Self {
        outlined!(self.x, {
            let xx = self.x.mul(&other.x);
            let zz = self.z.mul(&other.z);
            let uu = self.u.mul(&other.u);
            let tt = self.t.mul(&other.t);
            let xz = self.x.add(&self.z).mul(&other.x.add(&other.z));
            let ut = self.u.add(&self.t).mul(&other.u.add(&other.t));
            Self::finish_sum([&xx, &xz.sub(&xx).sub(&zz), &zz], [&uu, &ut.sub(&uu).sub(&tt), &tt])
        })
    }

    /// The sum, in 8 products.
    #[inline(always)]
    pub(crate) fn add_affine(&self, other: &Affine<E>) -> Self {
        outlined!(self.x, {
            let xx = self.x.mul(&other.x);
            let xz = self.z.mul(&other.x);
            let uu = self.u.mul(&other.u);
            let ut = self.t.mul(&other.u);
            Self::finish_sum([&xx, &xz.add(&self.x), &self.z], [&uu, &ut.add(&self.u), &self.t])
        })
    }

    /// The sum of two points, from `x1·x2`, `x1 + x2` and 1 over one denominator, and the same for `u`.
    ///
    /// With `s = x1·x2 + b` and `m = 2·u1·u2·(s + b·(x1 + x2))`, the sum has
    /// `x = b·(x1 + x2 + 2·u1·u2·(x1 + x2 + s))/(s − m)` and `u = (u1 + u2)·(b − x1·x2)/(s + m)`.
    #[inline(always)]
    fn finish_sum([xx, x_sum, zz]: [&E; 3], [uu, u_sum, tt]: [&E; 3]) -> Self {
        outlined!(xx, {
            let b_zz = zz.times_z(B_COEFFICIENT);
            let (s, twice_uu) = (xx.add(&b_zz), uu.double());
            let u = u_sum.mul(&b_zz.sub(xx));
            let s_tt = tt.mul(&s);
            let both = tt.add(&twice_uu).mul(&x_sum.add(&s));
            let m = twice_uu.mul(&x_sum.times_z(B_COEFFICIENT).add(&s));
            Self { x: both.sub(&s_tt).times_z(B_COEFFICIENT), z: s_tt.sub(&m), u, t: s_tt.add(&m) }
        })
    }

    /// `2^count·self` for `count ≥ 1`, in 2 products, and 2 products and 5 squares for each doubling.
    ///
    /// A 2-isogeny and its dual make a doubling. The run applies the isogeny, which leaves the coordinates Jacobian
    /// at no cost, doubles `count − 1` times on the other curve, and returns by the dual.
    #[inline(always)]
    pub(crate) fn double_times(&self, count: u32) -> Self {
        outlined!(self.x, {
            // With v = 1/u, the image is (v²/4, (v² − 2x − 2)/2v) as (x, y/x), on a curve with a = −1.
            // It is held as (twice_x/2z², w/z).
            let zt = self.z.mul(&self.t);
            let uu = self.u.square();
            let ztt = zt.mul(&self.t);
            let cross = self.x.add(&self.z).double().mul(&uu);
            let mut z = zt.mul(&self.u.double());
            let mut w = ztt.sub(&cross);
            let mut twice_x = ztt.square().double();
            let mut ww = w.square();
            let mut zz = z.square();
            let mut left = count;
            loop {
                // The dual gives (ww/zz, −e/wz). Adding (0, 0) to that gives the group's representative.
                let wz = w.mul(&z);
                left -= 1;
                if left == 0 {
                    break Self { x: zz.times_z(B_COEFFICIENT), z: ww, u: wz, t: twice_x.sub(&ww).sub(&zz) };
                }
                let z4 = zz.square();
                let w4 = ww.square();
                let e = twice_x.sub(&ww).sub(&zz).double();
                let b_z4 = z4.times_z(B_COEFFICIENT);
                z = wz.mul(&e);
                w = b_z4.sub(&w4);
                let y = w4.mul(&z4.sub(&b_z4));
                ww = w.square();
                zz = z.square();
                twice_x = y.times(8);
            }
        })
    }
}

impl<E: Element> Entry<E::Word> for Affine<E> {
    #[inline(always)]
    fn select(&self, other: &Self, flag: Flag<E>) -> Self {
        Self { x: self.x.select(&other.x, flag), u: self.u.select(&other.u, flag) }
    }

    #[inline(always)]
    fn negate_if(&self, flag: Flag<E>) -> Self {
        Self { x: self.x, u: self.u.select(&self.u.neg(), flag) }
    }
}

impl<E: Element> Entry<E::Word> for Fractional<E> {
    #[inline(always)]
    fn select(&self, other: &Self, flag: Flag<E>) -> Self {
        Self {
            x: self.x.select(&other.x, flag),
            z: self.z.select(&other.z, flag),
            u: self.u.select(&other.u, flag),
            t: self.t.select(&other.t, flag),
        }
    }

    #[inline(always)]
    fn negate_if(&self, flag: Flag<E>) -> Self {
        Self { u: self.u.select(&self.u.neg(), flag), ..*self }
    }
}
