//! arkworks' curves as groups of the engine.

use alloc::boxed::Box;
use alloc::vec::Vec;

use ark_ec::AffineRepr;
use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ff::{Field, PrimeField, Zero};
use msm_curves::glv::Endomorphism;
use msm_curves::{Kernel, Weierstrass};
use msm_field::{Backend, Lanes, Visitor};

use super::field::{Coordinate, words};
use super::scalar::ScalarField;

/// A short Weierstrass curve of arkworks over a prime field or its quadratic extension.
/// Every such curve has this trait already.
pub trait Curve: SWCurveConfig<BaseField: Coordinate, ScalarField: ScalarField> {}

impl<P: SWCurveConfig<BaseField: Coordinate, ScalarField: ScalarField>> Curve for P {}

/// A point that this crate can sum: `Affine<P>` for any [`Curve`]. This trait is sealed.
pub trait Point: Adapter {}

impl<P: Curve> Point for Affine<P> {}

pub trait Adapter: AffineRepr<ScalarField: ScalarField> {
    /// The size of a canonical coordinate.
    const WORDS: usize;

    fn endomorphism() -> Option<&'static Endomorphism>;
    fn kernel(backend: Backend, endomorphism: Option<&Endomorphism>) -> Box<dyn Kernel>;
    /// Writes the canonical affine form.
    fn write_words(&self, out: &mut [u64]);
    fn from_jacobian(words: &[u64]) -> Self::Group;
}

impl<P: Curve> Adapter for Affine<P> {
    const WORDS: usize = P::BaseField::WORDS;

    fn endomorphism() -> Option<&'static Endomorphism> {
        let mut b = Vec::with_capacity(Self::WORDS);
        P::COEFF_B.to_base_prime_field_elements().for_each(|part| b.extend_from_slice(part.into_bigint().as_ref()));
        Endomorphism::find(P::BaseField::characteristic(), &b, P::ScalarField::characteristic())
            .filter(|_| P::COEFF_A.is_zero())
    }

    fn kernel(backend: Backend, endomorphism: Option<&Endomorphism>) -> Box<dyn Kernel> {
        let cube_root = endomorphism.and_then(|endomorphism| {
            let mut integer = <<P::BaseField as Field>::BasePrimeField as PrimeField>::BigInt::default();
            integer.as_mut().copy_from_slice(endomorphism.cube_root);
            PrimeField::from_bigint(integer).map(|root| words(&P::BaseField::from_base_prime_field(root)))
        });
        P::BaseField::visit(backend, Build { a: &words(&P::COEFF_A), cube_root: cube_root.as_deref() })
    }

    #[inline(always)]
    fn write_words(&self, out: &mut [u64]) {
        // Without a flag, infinity already has zero coordinates.
        if size_of::<P::ZeroFlag>() > 0 && self.is_zero() {
            out[..2 * Self::WORDS].fill(0);
        } else {
            self.x.write_words(out);
            self.y.write_words(&mut out[Self::WORDS..]);
        }
    }

    fn from_jacobian(words: &[u64]) -> Projective<P> {
        let [x, y, z] = [0, 1, 2].map(|index| P::BaseField::from_words(&words[index * Self::WORDS..]));
        if z.is_zero() { Projective::zero() } else { Projective::new_unchecked(x, y, z) }
    }
}

/// Makes a kernel. It names no curve, so curves of one size share their code.
struct Build<'a> {
    a: &'a [u64],
    cube_root: Option<&'a [u64]>,
}

impl Visitor for Build<'_> {
    type Output = Box<dyn Kernel>;

    fn visit<F: Lanes>(self, field: F) -> Box<dyn Kernel> {
        Box::new(Weierstrass::new(field, self.a, self.cube_root))
    }
}
