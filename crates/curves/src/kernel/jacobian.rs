//! Jacobian coordinates, `x = X/Z²` and `y = Y/Z³`, and their extended form XYZZ, which keeps `Z²` and `Z³` in place
//! of `Z`. The formulas for `X` and `Y` are the same in both.
//!
//! | Products | Jacobian | XYZZ |
//! | --- | --- | --- |
//! | Doubling, with `a = 0` | 7 | 10 |
//! | Adding an affine point | 11 | 10 |
//! | Adding any point | 16 | 14 |

use bytemuck::Zeroable;
use msm_field::cpu::Cpu;
use msm_field::{Lanes, Mask};

use super::affine::{Affine, Constants, zeros};

/// A point in each lane, with reduced coordinates. They mean nothing in the lanes of `infinite`.
#[derive(Clone)]
pub(crate) struct Scaled<F: Lanes, const Z: usize> {
    pub(crate) x: F::Vector,
    pub(crate) y: F::Vector,
    /// `[Z]` or `[Z², Z³]`.
    pub(crate) z: [F::Vector; Z],
    pub(crate) infinite: Mask,
}

pub(crate) type Jacobian<F> = Scaled<F, 1>;

impl<F: Lanes, const Z: usize> Scaled<F, Z> {
    #[inline(always)]
    pub(crate) fn infinity() -> Self {
        Self { x: Zeroable::zeroed(), y: Zeroable::zeroed(), z: Zeroable::zeroed(), infinite: F::ALL }
    }

    #[inline(always)]
    pub(crate) fn from_affine(field: &F, constants: &Constants<F>, point: &Affine<F>) -> Self {
        let [infinite, origin] = point.marks(field, constants.origin.as_ref());
        let x = if origin == 0 { point.x } else { field.select(origin, &Zeroable::zeroed(), &point.x) };
        Self { x, y: point.y, z: [field.one(); Z], infinite }
    }

    /// `[Z², Z³]`.
    #[inline(always)]
    fn powers(&self, field: &F) -> [F::Vector; 2] {
        if Z == 2 {
            return [self.z[0], self.z[Z - 1]];
        }
        let square = field.square(&self.z[0]);
        [square, field.mul(&square, &self.z[0])]
    }

    /// Multiplies `Z` by a number, given its first three powers.
    #[inline(always)]
    fn grow(&mut self, field: &F, powers: [&F::Vector; 3]) {
        for i in 0..Z {
            self.z[i] = field.mul(&self.z[i], powers[Z - 1 + i]);
        }
    }

    /// Moves to the sum on a line of slope `rise/run`. The two `x` come scaled by `run²`, and this point's `y` by `run³`.
    #[inline(always)]
    fn follow(&mut self, field: &F, [rise, rise_squared]: [&F::Vector; 2], [x1, x2]: [&F::Vector; 2], y1: &F::Vector) {
        self.x = field.reduce(&field.sub(&field.sub(rise_squared, x1), x2));
        self.y = field.reduce(&field.sub(&field.mul(rise, &field.relax(&field.sub(x1, &self.x))), y1));
    }

    #[inline(always)]
    pub(crate) fn double(&mut self, field: &F, a: Option<&F::Vector>) {
        if self.infinite == F::ALL {
            return;
        }
        field.cpu().run(
            #[inline(always)]
            move || {
                let x_squared = field.square(&self.x);
                let run = field.reduce(&field.add(&self.y, &self.y));
                // A point of order 2 doubles to infinity.
                self.infinite |= zeros(field, &run);
                let half_run_squared = field.mul(&self.y, &run);
                let mut rise = field.add(&field.add(&x_squared, &x_squared), &x_squared);
                if let Some(a) = a {
                    let z_squared = if Z == 2 { self.z[0] } else { field.square(&self.z[0]) };
                    rise = field.add(&rise, &field.mul(a, &field.square(&z_squared)));
                }
                rise = field.reduce(&rise);
                let run_squared = field.reduce(&field.add(&half_run_squared, &half_run_squared));
                let run_cubed = if Z == 2 { field.mul(&run, &run_squared) } else { run };
                self.grow(field, [&run, &run_squared, &run_cubed]);
                let (rise_squared, x) = (field.square(&rise), field.mul(&self.x, &run_squared));
                self.follow(field, [&rise, &rise_squared], [&x, &x], &field.mul(&half_run_squared, &run_squared));
            },
        );
    }

    /// Adds any point. `AFFINE` promises that its `Z` is 1.
    #[inline(always)]
    pub(crate) fn add<const AFFINE: bool>(&mut self, field: &F, a: Option<&F::Vector>, other: &Self) {
        if other.infinite == F::ALL {
            return;
        }
        // Each step is a function of its own, so that their stack frames do not add up.
        let equal = field.cpu().run(
            #[inline(always)]
            || self.add_unless_equal::<AFFINE>(field, other),
        );
        if equal != 0 {
            field.cpu().run(
                #[inline(always)]
                || {
                    let mut twice = self.clone();
                    twice.double(field, a);
                    self.take(field, equal, &twice);
                    self.infinite |= equal & twice.infinite;
                },
            );
        }
    }

    /// Leaves the lanes in which the two points are equal as they were, and returns those.
    #[inline(always)]
    fn add_unless_equal<const AFFINE: bool>(&mut self, field: &F, other: &Self) -> Mask {
        let [z_squared, z_cubed] = self.powers(field);
        let (other_x, other_y) = (field.mul(&other.x, &z_squared), field.mul(&other.y, &z_cubed));
        let (mut x, mut y) = (self.x, self.y);
        if !AFFINE {
            let [z_squared, z_cubed] = other.powers(field);
            (x, y) = (field.mul(&x, &z_squared), field.mul(&y, &z_cubed));
        }
        let (run, rise) = (field.reduce(&field.sub(&other_x, &x)), field.reduce(&field.sub(&other_y, &y)));
        let suspects = field.maybe_zero(&run) | self.infinite | other.infinite;
        let before = if suspects == 0 { None } else { Some(self.clone()) };

        let (run_squared, rise_squared) = (field.square(&run), field.square(&rise));
        let (run_cubed, x) = (field.mul(&run, &run_squared), field.mul(&x, &run_squared));
        self.grow(field, [&run, &run_squared, &run_cubed]);
        if !AFFINE {
            self.grow(field, [&other.z[0], &other.z[0], &other.z[Z - 1]]);
        }
        self.follow(field, [&rise, &rise_squared], [&x, &field.add(&x, &run_cubed)], &field.mul(&y, &run_cubed));

        let Some(before) = &before else { return 0 };
        let same_x = field.zeros(&run) & !(self.infinite | other.infinite);
        let equal = same_x & field.zeros(&rise);
        self.take(field, other.infinite | equal, before);
        self.take(field, self.infinite, other);
        self.infinite = self.infinite & other.infinite | same_x & !equal;
        equal
    }

    /// Takes the coordinates of `other` in the lanes of `mask`.
    #[inline(always)]
    fn take(&mut self, field: &F, mask: Mask, other: &Self) {
        (self.x, self.y) = (field.select(mask, &other.x, &self.x), field.select(mask, &other.y, &self.y));
        for i in 0..Z {
            self.z[i] = field.select(mask, &other.z[i], &self.z[i]);
        }
    }

    /// The first of `z`, made zero at infinity.
    #[inline(always)]
    pub(crate) fn marked_z(&self, field: &F) -> F::Vector {
        field.select(self.infinite, &Zeroable::zeroed(), &self.z[0])
    }
}

impl<F: Lanes> Jacobian<F> {
    /// Doubles `count` times. With `a = 0`, a long run is faster on `u = 3x` and `v = 6y`: there the slope is `u²/v`,
    /// so a doubling has four squares among its seven products, and two reductions in place of five.
    pub(crate) fn double_times(&mut self, field: &F, a: Option<&F::Vector>, count: usize) {
        /// Fewer doublings do not repay the change of coordinates.
        const SHORTEST_RUN: usize = 2;

        if a.is_some() || count < SHORTEST_RUN {
            return (0..count).for_each(|_| self.double(field, a));
        }
        let Self { x: u, y: v, z: [z], infinite } = self;
        multiply(field, u, &[3]);
        multiply(field, v, &[6]);
        field.cpu().run(
            #[inline(always)]
            || {
                let [rise, rise_squared, v_squared, v_fourth, scaled_u, drop, spare] = &mut <[F::Vector; 7]>::zeroed();
                let (mut from, mut to) = (&mut *z, spare);
                for _ in 0..count {
                    field.square_into::<false>(rise, u);
                    field.square_into::<false>(v_squared, v);
                    field.square_into::<false>(rise_squared, rise);
                    field.mul_into::<false>(scaled_u, u, v_squared);
                    let excess = field.sub(rise_squared, scaled_u);
                    *u = field.reduce(&field.add(&field.add(&excess, &excess), rise_squared));
                    field.square_into::<false>(v_fourth, v_squared);
                    field.mul_into::<false>(drop, rise, &field.relax(&field.sub(scaled_u, u)));
                    field.mul_into::<false>(to, from, v);
                    *v = field.reduce(&field.sub(&field.add(drop, drop), v_fourth));
                    core::mem::swap(&mut from, &mut to);
                }
                let last = *from;
                *z = last;
                *infinite |= zeros(field, z);
            },
        );
        // A larger `Z` takes the place of the divisions by 3 and 6.
        multiply(field, u, &[3, 4]);
        multiply(field, v, &[6, 6]);
        multiply(field, z, &[6]);
    }
}

/// Multiplies a reduced vector by each of `factors`, which are from 1 to 8.
fn multiply<F: Lanes>(field: &F, a: &mut F::Vector, factors: &[u8]) {
    field.cpu().run(
        #[inline(always)]
        || {
            for &factor in factors {
                let mut sum = *a;
                for _ in 1..factor {
                    sum = field.add(&sum, a);
                }
                *a = field.reduce(&sum);
            }
        },
    );
}
