//! The curves and fields of the halo2 family. This file is part of msm's adapter, and of each patched copy of
//! halo2_proofs and halo2curves. Each library has its own traits, which the module above this one names.

use msm_bridge::{Codes, Direction, Equation, Error, Packed, Transform};

use super::{Coordinates, CurveAffine, ff};

fn group<C: CurveAffine>() -> Result<Packed<C, C::Base, C::ScalarExt>, Error> {
    let describe = || {
        let point = Option::<Coordinates<C>>::from(C::generator().coordinates())?;
        Some((C::generator(), Equation { a: C::a(), b: C::b(), generator: [*point.x(), *point.y()] }))
    };
    let codes = const { Codes::of::<C::Base, C::ScalarExt>(<C::Base as ff::PrimeField>::NUM_BITS) };
    let ones = (ff::Field::ONE, ff::Field::ONE);
    codes.and_then(|codes| Packed::new(codes, ones, C::identity(), describe)).ok_or(Error::Unsupported)
}

pub(crate) fn sum<C: CurveAffine>(is_parallel: bool, points: &[C], scalars: &[C::ScalarExt]) -> Result<C::CurveExt, Error> {
    Ok(group::<C>()?.sum(is_parallel, points, scalars)?.to_curve())
}

/// After an error the values are as they were.
pub(crate) fn fft<F: ff::Field, T: Copy>(is_parallel: bool, values: &mut [T], root: F) -> Result<(), Error> {
    Transform::new(F::ONE, root, F::ONE, values.len())?.run(is_parallel, Direction::Forward, values)
}
