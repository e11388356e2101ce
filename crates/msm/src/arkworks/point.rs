//! The kinds of point, and arkworks' short Weierstrass curves as one of them.

use alloc::vec::Vec;

use ark_ec::AffineRepr;
use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ff::{Field, PrimeField, Zero};
use msm_curves::EdwardsMap;
use msm_curves::glv::Endomorphism;

use super::edwards::with_minus_one;
use super::field::Coordinate;
use super::scalar::ScalarField;

/// A short Weierstrass curve of arkworks over a prime field or its quadratic extension.
/// Every such curve has this trait already.
pub trait Curve: SWCurveConfig<BaseField: Coordinate, ScalarField: ScalarField> {}

impl<P: SWCurveConfig<BaseField: Coordinate, ScalarField: ScalarField>> Curve for P {}

/// A point that this crate can sum: `Affine<P>` for any [`Curve`], or an affine point of a twisted Edwards curve.
/// This trait is sealed.
pub trait Point: Adapter {}

impl<P: Curve> Point for Affine<P> {}

/// A group as the engine sees it, which is in Weierstrass form.
pub trait Adapter: AffineRepr<BaseField: Coordinate, ScalarField: ScalarField> {
    /// The size of a canonical coordinate.
    const WORDS: usize = Self::BaseField::WORDS;

    fn coefficient_a() -> Self::BaseField;
    fn endomorphism() -> Option<&'static Endomorphism>;
    /// The map to a twisted Edwards form with `a = −1`, and twice its `d`. This takes square roots.
    fn edwards_form() -> Option<(EdwardsMap<Self::BaseField>, Self::BaseField)>;
    /// See [`Job::points`](crate::engine::Job::points).
    fn write_points(points: &[Self], picks: &[u8], out: &mut [u64], stride: usize);
    fn from_coordinates(jacobian: [Self::BaseField; 3]) -> Self::Group;

    fn normalize(sum: Self::Group) -> Self {
        sum.into()
    }

    fn from_jacobian(words: &[u64]) -> Self::Group {
        Self::from_coordinates([0, 1, 2].map(|index| Self::BaseField::from_words(&words[index * Self::WORDS..])))
    }
}

/// The tabled endomorphism of the group of `A`, if its curve is `y² = x³ + b`.
pub(super) fn find_endomorphism<A: Adapter>(b: A::BaseField) -> Option<&'static Endomorphism> {
    let mut words = Vec::with_capacity(A::WORDS);
    b.to_base_prime_field_elements().for_each(|part| words.extend_from_slice(part.into_bigint().as_ref()));
    Endomorphism::find(A::BaseField::characteristic(), &words, A::ScalarField::characteristic())
        .filter(|_| A::coefficient_a().is_zero())
}

impl<P: Curve> Adapter for Affine<P> {
    fn coefficient_a() -> P::BaseField {
        P::COEFF_A
    }

    fn endomorphism() -> Option<&'static Endomorphism> {
        find_endomorphism::<Self>(P::COEFF_B)
    }

    /// The form needs a root of the cubic, and that of `x³ ± 1` is plain to see.
    fn edwards_form() -> Option<(EdwardsMap<P::BaseField>, P::BaseField)> {
        (P::COEFF_A.is_zero() && P::COEFF_B.square() == P::BaseField::ONE).then_some(())?;
        let offset = P::BaseField::from(3u64).sqrt()?;
        [offset, -offset].into_iter().find_map(|offset| with_minus_one(-P::COEFF_B, offset))
    }

    #[inline]
    fn write_points(points: &[Self], picks: &[u8], out: &mut [u64], stride: usize) {
        for (&pick, out) in picks.iter().zip(out.chunks_mut(stride)) {
            let point = &points[usize::from(pick)];
            // Without a flag, infinity already has zero coordinates.
            if size_of::<P::ZeroFlag>() > 0 && point.is_zero() {
                out[..2 * Self::WORDS].fill(0);
            } else {
                point.x.write_words(out);
                point.y.write_words(&mut out[Self::WORDS..]);
            }
        }
    }

    fn from_coordinates([x, y, z]: [P::BaseField; 3]) -> Projective<P> {
        if z.is_zero() { Projective::zero() } else { Projective::new_unchecked(x, y, z) }
    }
}
