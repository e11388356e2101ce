//! Sums and transforms of blst's Jacobian points of BLS12-381, with scalars in Montgomery form.

use alloc::vec::Vec;

use msm_curves::{Code, Curve, is_zero, named};
use msm_engine::{Backend, Options, PackedPoints, PackedScalars, Table, normalize};
use once_cell::race::OnceRef;

use crate::call::{options, trace};

const COORDINATE: usize = 6;
/// The words in a scalar, and in a Jacobian point.
pub(super) const SCALAR: usize = 4;
pub(super) const POINT: usize = 3 * COORDINATE;

#[derive(Clone, Copy)]
pub(super) struct G1(pub(super) &'static Curve);

/// c-kzg starts no threads, so neither do its hooks.
pub(super) fn one_thread() -> Options<'static> {
    options(false)
}

pub(super) fn points(affine: &[u64]) -> PackedPoints<'_> {
    PackedPoints { words: affine, point_words: 2 * COORDINATE }
}

pub(super) fn scalars(words: &[u64]) -> PackedScalars<'_> {
    PackedScalars { words, scalar_words: SCALAR, is_montgomery: true }
}

impl G1 {
    /// blst is assembly, which keeps its speed even in an unoptimised build. Only lanes are sure to beat it.
    pub(super) fn if_faster() -> Option<Self> {
        static CURVE: OnceRef<'static, Curve> = OnceRef::new();
        // blst may have limbs of 32 bits, which make our words only in this byte order.
        (cfg!(target_endian = "little") && one_thread().chosen_backend().ok()? >= Backend::Float).then_some(())?;
        let code = const { Code::usual(COORDINATE, 381, 1) }?;
        CURVE.get_or_try_init(|| Curve::named(&named::BLS12_381_G1, code, None)).ok().map(Self)
    }

    pub(super) fn affine(self, jacobian: &[u64]) -> Vec<u64> {
        normalize(self.0, jacobian)
    }

    pub(super) fn jacobian(self, affine: &[u64]) -> Vec<u64> {
        let z = |point| if is_zero(point) { &[0; COORDINATE] } else { self.0.field().one() };
        affine.chunks(2 * COORDINATE).flat_map(|point| [point, z(point)]).flatten().copied().collect()
    }

    /// Exact on the whole curve, as blst's is. c-kzg does not test the points of a setup for the subgroup.
    pub(super) fn sum(self, jacobian: &[u64], words: &[u64]) -> Option<Vec<u64>> {
        let sum = one_thread().sum(self.0, &points(&self.affine(jacobian)), &scalars(words)).ok();
        sum.inspect(|_| trace("sum", words.len() / SCALAR))
    }

    pub(super) fn table(self, options: Options<'_>, affine: &[u64]) -> Option<Table> {
        let budget = Table::default_budget(affine.len() / (2 * COORDINATE), COORDINATE, 1);
        options.table(self.0, &points(affine), budget).ok()
    }

    /// Declines points outside the subgroup. What c-kzg makes of them depends on how blst splits a scalar.
    pub(super) fn fft(self, jacobian: &[u64], root: &[u64]) -> Option<Vec<u64>> {
        let affine = one_thread().fft_points(self.0, &points(&self.affine(jacobian)), root, None).ok()?;
        trace("transform", jacobian.len() / POINT);
        Some(self.jacobian(&affine))
    }
}
