//! What every kind of point shares.

use alloc::vec::Vec;

use ark_ec::AffineRepr;
use ark_ff::{Field, Zero};
use msm_curves::{Curve, FindEdwards, Parameters};
use msm_engine::{Emit, Error};

use super::field::Coordinate;
use super::scalar::ScalarField;

/// The most points that an adapter converts at once.
const BLOCK: usize = 128;

/// A point that this crate can sum: an affine point of a short Weierstrass [`Curve`](crate::Curve), of a twisted
/// Edwards curve or of a double-odd curve. This trait is sealed.
pub trait Point: Adapter {}

/// The short Weierstrass curve that stands for a kind of point.
pub struct Model<F> {
    pub(super) a: F,
    pub(super) b: F,
    /// It is asked for only if `a = 0`.
    pub(super) generator: fn() -> [F; 2],
    pub(super) has_cofactor: bool,
    pub(super) edwards: Option<FindEdwards>,
}

/// A kind of point as the engine sees it, which is in Weierstrass form.
pub trait Adapter: AffineRepr<BaseField: Coordinate, ScalarField: ScalarField> {
    /// The size of a canonical coordinate.
    const WORDS: usize = Self::BaseField::WORDS;
    /// How many temporary coordinates `write_points` holds for each point.
    const COLUMNS: usize;

    fn model() -> Model<Self::BaseField>;
    /// See [`msm_engine::Points::read`].
    fn write_points(curve: &Curve, points: &[Self], picks: &[u8], out: &mut [u64], stride: usize);
    fn from_jacobian(curve: &Curve, words: &[u64]) -> Result<Self::Group, Error>;
    /// Reads at most 128 packed canonical affine points, which it may spoil.
    fn read_affine(curve: &Curve, words: &mut [u64], out: &mut [Self]) -> Result<(), Error>;
    /// Whether it is off the curve in a place where `write_points` would hide that.
    fn is_disguised(&self) -> bool;

    fn curve() -> Result<&'static Curve, Error> {
        let Model { a, b, generator, has_cofactor, edwards } = Self::model();
        let generator =
            if a.is_zero() { generator().each_ref().map(Coordinate::to_words).concat() } else { Vec::new() };
        Ok(Curve::get(&Parameters {
            modulus: Self::BaseField::characteristic(),
            non_residue: &Self::BaseField::non_residue(),
            a: &a.to_words(),
            b: &b.to_words(),
            order: Self::ScalarField::characteristic(),
            has_cofactor,
            generator: &generator,
            edwards,
            code: Self::BaseField::CODE,
            order_code: Self::ScalarField::ORDER_CODE,
        })?)
    }
}

/// Points as the engine reads them.
pub(crate) struct PointSlice<'a, A>(pub(crate) &'static Curve, pub(crate) &'a [A]);

impl<A: Adapter> msm_engine::Points for PointSlice<'_, A> {
    fn count(&self) -> usize {
        self.1.len()
    }

    fn read(&self, start: usize, picks: &[u8], out: &mut [u64], stride: usize) {
        A::write_points(self.0, &self.1[start..], picks, out, stride);
    }

    fn working_bytes(&self) -> [usize; 2] {
        [0, BLOCK * 8 * A::WORDS * A::COLUMNS]
    }
}

/// A [`Store`](msm_engine::Store) for points of `curve`.
pub(crate) fn store<A: Adapter>(curve: &Curve) -> impl Fn(&mut [A], &mut [u64]) -> Result<(), Error> + Sync {
    |out, words| {
        let mut blocks = out.chunks_mut(BLOCK).zip(words.chunks_mut(BLOCK * 2 * A::WORDS));
        blocks.try_for_each(|(out, words)| A::read_affine(curve, words, out))
    }
}

/// Collects the sums that `compute` emits, of which there are about `expected`.
pub(crate) fn sums<A: Adapter>(
    curve: &Curve,
    expected: usize,
    compute: impl FnOnce(Emit<'_>) -> Result<(), Error>,
) -> Result<Vec<A::Group>, Error> {
    let mut all = Vec::new();
    compute(&mut |number, sum| {
        let count = (number + 1).max(all.len());
        all.try_reserve(count.max(expected) - all.len())
            .map_err(|_| Error::OutOfMemory { bytes: count.max(expected).saturating_mul(size_of::<A::Group>()) })?;
        all.resize(count, A::Group::zero());
        all[number] = A::from_jacobian(curve, sum)?;
        Ok(())
    })?;
    Ok(all)
}
