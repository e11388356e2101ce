//! What the encodings need to know of arkworks' curves.

use alloc::boxed::Box;
use alloc::vec::Vec;

use ark_ec::short_weierstrass::Affine;
use ark_ff::{Field, Fp, Fp2, Fp2Config, MontBackend, MontConfig, PrimeField, Zero};
use msm_curves::validate::{Checks, Membership, RootConstants, Validator};
use msm_field::{Backend, Prime as _};

use super::layout::Layout;
use super::prime::Prime;
use super::reader::Tasks;
use super::{Error, PointFormat};
use crate::arkworks::field::{Coordinate, PrimeOf, words};
use crate::arkworks::point::Adapter;
use crate::{Curve, Point};

/// A point that has encodings: `Affine<P>` for any [`Curve`]. This trait is sealed.
pub trait Encodable: Point + Decoder {}

impl<P: Curve> Encodable for Affine<P> {}

pub trait Decoder: Sized {
    type Coordinate: Coordinate;

    fn validator(backend: Backend, tasks: Tasks) -> Box<dyn Validator>;
    /// Reads the canonical affine form.
    fn from_words(words: &[u64]) -> Self;
}

impl<P: Curve> Decoder for Affine<P> {
    type Coordinate = P::BaseField;

    fn validator(backend: Backend, tasks: Tasks) -> Box<dyn Validator> {
        let factors;
        let membership = match Self::endomorphism().and_then(|found| Some((found.subgroup_test?, found.cube_root))) {
            _ if !tasks.subgroup || P::cofactor_is_one() => None,
            Some((test, cube_root)) => {
                factors = test.psi.unwrap_or([[cube_root, &[]], [&[1], &[]]]).map(canonical::<P::BaseField>);
                Some(Membership::Test(test, [&factors[0], &factors[1]]))
            }
            None => Some(Membership::Order(P::ScalarField::characteristic())),
        };
        P::BaseField::validator(backend, [&words(&P::COEFF_A), &words(&P::COEFF_B)], tasks.decompress, membership)
    }

    fn from_words(words: &[u64]) -> Self {
        let [x, y] = [0, Self::WORDS].map(|start| P::BaseField::from_words(&words[start..]));
        if x.is_zero() && y.is_zero() { Self::identity() } else { Self::new_unchecked(x, y) }
    }
}

pub(super) fn layout<A: Encodable>(format: PointFormat) -> Result<Layout, Error> {
    Layout::new(format, A::Coordinate::prime(), A::Coordinate::extension_degree() as usize)
}

/// The canonical form of the element with these coefficients, which are integers without leading zero words.
fn canonical<F: Coordinate>(coefficients: [&[u64]; 2]) -> Vec<u64> {
    let mut element = alloc::vec![0; F::WORDS];
    for (number, integer) in element.chunks_mut(F::prime().value().len()).zip(coefficients) {
        number[..integer.len()].copy_from_slice(integer);
        F::prime().make_montgomery(number);
    }
    element
}

/// A prime field in Montgomery form, or a quadratic extension of one.
pub trait Tower: Field {
    fn prime() -> &'static dyn Prime;

    fn validator(
        backend: Backend,
        equation: [&[u64]; 2],
        decompress: bool,
        membership: Option<Membership<'_>>,
    ) -> Box<dyn Validator>;
}

impl<C: MontConfig<N>, const N: usize> Tower for Fp<MontBackend<C, N>, N> {
    fn prime() -> &'static dyn Prime {
        &PrimeOf::<C>::MODULUS
    }

    fn validator(
        backend: Backend,
        equation: [&[u64]; 2],
        decompress: bool,
        membership: Option<Membership<'_>>,
    ) -> Box<dyn Validator> {
        // arkworks' generator is no square. Where −1 is none either, it has the cheaper powers.
        let non_residue = if C::MODULUS.0[0] % 4 == 3 { -Self::ONE } else { C::GENERATOR };
        validator::<Self, false>(backend, non_residue, equation, decompress, membership)
    }
}

impl<C: Fp2Config<Fp: Coordinate>> Tower for Fp2<C> {
    fn prime() -> &'static dyn Prime {
        C::Fp::prime()
    }

    fn validator(
        backend: Backend,
        equation: [&[u64]; 2],
        decompress: bool,
        membership: Option<Membership<'_>>,
    ) -> Box<dyn Validator> {
        validator::<C::Fp, true>(backend, C::NONRESIDUE, equation, decompress, membership)
    }
}

fn validator<F: PrimeField + Coordinate, const QUADRATIC: bool>(
    backend: Backend,
    non_residue: F,
    equation: [&[u64]; 2],
    decompress: bool,
    membership: Option<Membership<'_>>,
) -> Box<dyn Validator> {
    let exponent = F::TRACE_MINUS_ONE_DIV_TWO;
    let exponent = exponent.as_ref();
    let power = decompress.then(|| match non_residue == -F::ONE {
        true => words(&non_residue.pow([exponent[0] % 2])),
        false => words(&non_residue.pow(exponent)),
    });
    let two_adicity = F::TWO_ADICITY as usize;
    let roots = power.as_deref().map(|non_residue_power| RootConstants { two_adicity, exponent, non_residue_power });
    F::visit(backend, Checks::<QUADRATIC> { equation, non_residue: &words(&non_residue), roots, membership })
}
