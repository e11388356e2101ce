//! ark-ec's short Weierstrass curves. This file is part of msm's adapter, and of each patched copy of ark-ec.

use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ec::{AffineRepr, CurveConfig};
use ark_ff::{Field, PrimeField, Zero};
use ark_std::vec::Vec;
use msm_bridge::{Codes, Equation, NearOrder, Separate};

pub(crate) type Integers<'a, F> = msm_bridge::Integers<'a, <F as PrimeField>::BigInt>;

type Prime<P> = <<P as CurveConfig>::BaseField as Field>::BasePrimeField;

pub(crate) fn group<P: SWCurveConfig>() -> Option<Separate<P::BaseField, P::ScalarField>> {
    let codes = const { Codes::of::<P::BaseField, P::ScalarField>(Prime::<P>::MODULUS_BIT_SIZE) }?;
    let equation = Equation { a: P::COEFF_A, b: P::COEFF_B, generator: coordinates(&P::GENERATOR)? };
    Separate::new::<Prime<P>>(codes, (Field::ONE, Field::ONE), &equation)
}

#[inline(always)]
pub(crate) fn coordinates<P: SWCurveConfig>(point: &Affine<P>) -> Option<[P::BaseField; 2]> {
    (!point.is_zero()).then_some([point.x, point.y])
}

pub(crate) fn projective<P: SWCurveConfig>([x, y, z]: [P::BaseField; 3]) -> Projective<P> {
    if z.is_zero() { Projective::zero() } else { Projective::new_unchecked(x, y, z) }
}

/// `msm_bigint` and its kin, which ignore the end of the longer slice.
pub(crate) fn sum<P: SWCurveConfig>(
    is_parallel: bool,
    points: &[Affine<P>],
    scalars: Integers<'_, P::ScalarField>,
    near_order: NearOrder,
) -> Option<Projective<P>> {
    group::<P>()?.sum_of_integers(is_parallel, points, coordinates, scalars, near_order).map(projective)
}

/// `batch_mul`.
pub(crate) fn multiples<P: SWCurveConfig>(
    is_parallel: bool,
    base: Projective<P>,
    scalars: &[P::ScalarField],
) -> Option<Vec<Affine<P>>> {
    let point = |xy: Option<[P::BaseField; 2]>| xy.map_or_else(Affine::identity, |[x, y]| Affine::new_unchecked(x, y));
    group::<P>()?.multiples(is_parallel, coordinates(&Affine::from(base))?, scalars, point)
}
