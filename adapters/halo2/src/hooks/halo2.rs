//! The curves and fields of the halo2 family. This file is part of msm's adapter, and of each patched copy of
//! halo2_proofs and halo2curves. Each library has its own traits, which the module above this one names.

extern crate alloc;

use msm_bridge::{Codes, Direction, Equation, Error, Packed, Transform, as_same};

use super::group::{self, ff};
use super::{Coordinates, CurveAffine};

fn curve<C: CurveAffine>() -> Result<Packed<C, C::Base, C::ScalarExt>, Error> {
    let describe = || {
        let point = Option::<Coordinates<C>>::from(C::generator().coordinates())?;
        Some((C::generator(), Equation { a: C::a(), b: C::b(), generator: [*point.x(), *point.y()] }))
    };
    let codes = const { Codes::of::<C::Base, C::ScalarExt>(<C::Base as ff::PrimeField>::NUM_BITS) };
    let ones = (ff::Field::ONE, ff::Field::ONE);
    codes.and_then(|codes| Packed::new(codes, ones, C::identity(), describe)).ok_or(Error::Unsupported)
}

pub(crate) fn sum<C: CurveAffine>(is_parallel: bool, points: &[C], scalars: &[C::ScalarExt]) -> Result<C::CurveExt, Error> {
    Ok(curve::<C>()?.sum(is_parallel, points, scalars)?.to_curve())
}

/// After an error the values are as they were.
pub(crate) fn fft<F: ff::Field, T: Copy>(is_parallel: bool, values: &mut [T], root: F) -> Result<(), Error> {
    Transform::new(F::ONE, root, F::ONE, values.len())?.run(is_parallel, Direction::Forward, values)
}

/// [`fft`] for values that may be points of `C`.
pub(crate) fn fft_of_points<C: CurveAffine, T: 'static, F: 'static>(
    is_parallel: bool,
    values: &mut [T],
    root: F,
) -> Result<(), Error> {
    let root = as_same::<F, C::ScalarExt>(&mut [root]).ok_or(Error::Unsupported)?[0];
    let (points, curve) = (as_same::<T, C::CurveExt>(values).ok_or(Error::Unsupported)?, curve::<C>()?);
    let mut affine = alloc::vec![C::identity(); points.len()];
    <C::CurveExt as group::Curve>::batch_normalize(points, &mut affine);
    curve.fft(is_parallel, &mut affine, root)?;
    points.iter_mut().zip(affine).for_each(|(point, affine)| *point = affine.to_curve());
    Ok(())
}

pub(crate) fn fold<C: CurveAffine>(is_parallel: bool, low: &mut [C], high: &[C], scalar: C::ScalarExt) -> Result<(), Error> {
    curve::<C>()?.fold(is_parallel, low, high, scalar)
}
