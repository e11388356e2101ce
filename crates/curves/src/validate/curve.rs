//! Runs a block of points through the checks that are asked for.

use alloc::boxed::Box;

use bytemuck::Zeroable;
use msm_field::cpu::Cpu;
use msm_field::{Fp2, Lanes, Mask, Visitor, strided};

use super::roots::{Over, RootConstants, Roots};
use super::subgroup::{Membership, Subgroup};
use crate::kernel::affine::{import, splat};

/// What a validator does besides checking the curve's equation.
#[derive(Clone, Copy, Debug)]
pub struct Tasks {
    /// It finds each `y`.
    pub decompress: bool,
    /// It tests for the subgroup.
    pub subgroup: bool,
}

/// One bit for each point of a block, which therefore has at most 128.
pub type BlockMask = u128;

/// Why a point is not in the group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It does not satisfy the equation, or no `y` does.
    NotOnCurve,
    /// Its order is not the group's prime.
    NotInSubgroup,
}

/// The checks for one curve on one back end.
pub trait Validator: Send + Sync {
    /// Checks the packed canonical affine `points` whose bit is set in `finite`, and returns the first that fails.
    /// One that decompresses first replaces the `y` of each by one of the two that suit its `x`.
    fn run(&self, points: &mut [u64], finite: BlockMask) -> Result<(), (usize, Fault)>;
}

/// The curve `y² = x³ + a·x + b` and what to check on it, as canonical field elements.
pub(crate) struct Checks<'a> {
    /// The coefficients `a` and `b`.
    pub(crate) equation: [&'a [u64]; 2],
    /// An element of the prime field that is no square. Its root makes the extension.
    pub(crate) non_residue: &'a [u64],
    /// Given if the points are compressed.
    pub(crate) roots: Option<RootConstants<'a>>,
    /// Given if the points must be in the subgroup.
    pub(crate) membership: Option<Membership<'a>>,
}

impl Checks<'_> {
    /// As a visitor of the prime field, this makes the validator over that field or over its quadratic extension.
    pub(crate) fn visitor<const QUADRATIC: bool>(&self) -> impl Visitor<Output = Box<dyn Validator>> {
        struct Build<'a, const QUADRATIC: bool>(&'a Checks<'a>);

        impl<const QUADRATIC: bool> Visitor for Build<'_, QUADRATIC> {
            type Output = Box<dyn Validator>;

            fn visit<B: Lanes>(self, base: B) -> Box<dyn Validator> {
                if const { QUADRATIC } {
                    Box::new(Curve::new(Fp2::new(base.clone(), self.0.non_residue), base, self.0))
                } else {
                    Box::new(Curve::new(base.clone(), base, self.0))
                }
            }
        }

        Build::<QUADRATIC>(self)
    }
}

/// A curve over `F`, which is the prime field `B` or its extension.
struct Curve<B: Lanes, F: Over<B>> {
    field: F,
    base: B,
    a: Option<F::Vector>,
    b: F::Vector,
    roots: Option<Roots<B>>,
    subgroup: Option<Subgroup<F>>,
}

impl<B: Lanes, F: Over<B>> Curve<B, F> {
    fn new(field: F, base: B, checks: &Checks<'_>) -> Self {
        let [a, b] = checks.equation;
        Self {
            a: a.iter().any(|&word| word != 0).then(|| splat(&field, a)),
            b: splat(&field, b),
            roots: checks.roots.as_ref().map(|constants| Roots::new(&base, checks.non_residue, constants)),
            subgroup: checks.membership.as_ref().map(|membership| Subgroup::new(&field, membership)),
            field,
            base,
        }
    }

    /// The lanes that are off the curve, and those that are outside the subgroup.
    #[inline(always)]
    fn check(&self, field: &F, base: &B, points: &mut [u64], at: &[u32], used: usize, finite: Mask) -> [Mask; 2] {
        let x = import(field, points, at);
        let mut slope = field.square(&x);
        if let Some(a) = &self.a {
            slope = field.reduce(&field.add(&slope, a));
        }
        let y_squared = field.reduce(&field.add(&field.mul(&slope, &x), &self.b));
        let y = match &self.roots {
            Some(roots) => F::sqrt(base, roots, &y_squared),
            None => import(field, &points[F::CANONICAL_WORDS..], at),
        };
        let off_curve = finite & !field.zeros(&field.sub(&field.square(&y), &y_squared));
        if self.roots.is_some() {
            let y = field.select(finite & !off_curve, &y, &Zeroable::zeroed());
            field.export(&y, &mut points[F::CANONICAL_WORDS..], &at[..used]);
        }
        match &self.subgroup {
            Some(subgroup) => [off_curve, finite & !subgroup.members(field, base, self.a.as_ref(), [&x, &y])],
            None => [off_curve, 0],
        }
    }
}

impl<B: Lanes, F: Over<B>> Validator for Curve<B, F> {
    fn run(&self, points: &mut [u64], finite: BlockMask) -> Result<(), (usize, Fault)> {
        let (field, base) = (&self.field, &self.base);
        let size = 2 * F::CANONICAL_WORDS;
        for (vector, points) in points.chunks_mut(F::WIDTH * size).enumerate() {
            let (first, used) = (vector * F::WIDTH, points.len() / size);
            let (finite, at) = ((finite >> first) as Mask & F::ALL, strided(size, used));
            if finite == 0 {
                continue;
            }
            let [off_curve, outside] = field.cpu().run_check(
                #[inline(always)]
                || self.check(field, base, points, &at, used, finite),
            );
            if off_curve | outside != 0 {
                let lane = (off_curve | outside).trailing_zeros();
                let fault = if off_curve >> lane & 1 == 1 { Fault::NotOnCurve } else { Fault::NotInSubgroup };
                return Err((first + lane as usize, fault));
            }
        }
        Ok(())
    }
}
