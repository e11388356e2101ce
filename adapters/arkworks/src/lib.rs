//! msm's sums and transforms on the types of arkworks 0.5. A curve or field that msm has no code for runs on arkworks'
//! own code. Threads come from the current rayon pool.
#![no_std]
#![forbid(unsafe_code)]

#[path = "hooks/ec.rs"]
mod ec;
#[path = "hooks/poly.rs"]
mod poly;

use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ec::{AffineRepr, ScalarMul, VariableBaseMSM};
use ark_ff::{FftField, PrimeField};
use ark_poly::{EvaluationDomain, Radix2EvaluationDomain};
use ark_std::vec::Vec;
use msm_bridge::{Integers, NearOrder};
pub use msm_engine::Error;

const IS_PARALLEL: bool = cfg!(feature = "parallel");

fn check_lengths(points: usize, scalars: usize) -> Result<(), Error> {
    if points == scalars { Ok(()) } else { Err(Error::LengthMismatch { points, scalars }) }
}

/// Σ `scalars[i]`·`points[i]`, exact on the whole curve. Unequal lengths are an error.
pub fn msm<P: SWCurveConfig>(points: &[Affine<P>], scalars: &[P::ScalarField]) -> Result<Projective<P>, Error> {
    check_lengths(points.len(), scalars.len())?;
    let ours = ec::group::<P>().and_then(|group| group.sum(IS_PARALLEL, points, ec::coordinates, scalars));
    Ok(ours.map_or_else(|| Projective::msm_unchecked(points, scalars), ec::projective))
}

/// [`msm`] for scalars that are integers already.
pub fn msm_bigint<P: SWCurveConfig>(
    points: &[Affine<P>],
    scalars: &[<P::ScalarField as PrimeField>::BigInt],
) -> Result<Projective<P>, Error> {
    check_lengths(points.len(), scalars.len())?;
    let ours = ec::sum(IS_PARALLEL, points, Integers::Wide(scalars), NearOrder::Exact);
    Ok(ours.unwrap_or_else(|| Projective::msm_bigint(points, scalars)))
}

/// `scalars[i]`·`base`, for each `i`.
pub fn batch_mul<P: SWCurveConfig>(base: &Affine<P>, scalars: &[P::ScalarField]) -> Vec<Affine<P>> {
    ec::multiples(IS_PARALLEL, base.into_group(), scalars).unwrap_or_else(|| base.into_group().batch_mul(scalars))
}

/// What `domain.fft_in_place(values)` does.
pub fn fft<F: FftField>(domain: &Radix2EvaluationDomain<F>, values: &mut Vec<F>) {
    poly::fft(IS_PARALLEL, domain, values).unwrap_or_else(|| domain.fft_in_place(values));
}

/// What `domain.ifft_in_place(values)` does.
pub fn ifft<F: FftField>(domain: &Radix2EvaluationDomain<F>, values: &mut Vec<F>) {
    poly::ifft(IS_PARALLEL, domain, values).unwrap_or_else(|| domain.ifft_in_place(values));
}
