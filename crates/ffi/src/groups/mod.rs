//! What the entry points need from a group. This is safe code, and each result is the bytes of its points.

mod arkworks;
mod ecgfp5;

use std::mem::MaybeUninit;

use crate::borrow::{Points, Scalars, known};
use crate::options::Settings;
use crate::points::Addend;
use crate::status::{Failure, Result};
use crate::{msm_group, msm_point_format as Format, msm_prepared_info, msm_status};
use arkworks::Arkworks;
pub(crate) use {arkworks::scalars as arkworks_scalars, ecgfp5::scalar as ecgfp5_scalar};

/// Sums, each as its first point and its scalars.
pub(crate) type Jobs<'a> = [(usize, Scalars<'a>)];

pub(crate) trait Group: Sync {
    fn point_size(&self, format: Format) -> Result<usize>;
    fn scalar_size(&self) -> usize;

    fn check(&self, points: Points<'_>, settings: Settings<'_>) -> Result<()>;
    fn map(
        &self,
        points: Points<'_>,
        addend: Addend<Points<'_>>,
        out: Format,
        settings: Settings<'_>,
    ) -> Result<Vec<u8>>;
    fn sum(&self, points: Points<'_>, scalars: Scalars<'_>, out: Format, settings: Settings<'_>) -> Result<Vec<u8>>;
    fn sum_each(&self, points: Points<'_>, jobs: &Jobs<'_>, out: Format, settings: Settings<'_>) -> Result<Vec<u8>>;
    fn stream(&self, settings: Settings<'static>) -> Result<Box<dyn Stream>>;
    fn prepare(&self, points: Points<'_>, budget: Option<usize>, settings: Settings<'_>) -> Result<Box<dyn Prepared>>;
}

pub(crate) trait Prepared: Send + Sync {
    fn info(&self) -> msm_prepared_info;
    fn sum(&self, first: usize, scalars: Scalars<'_>, out: Format, settings: Settings<'_>) -> Result<Vec<u8>>;
    fn sum_each(&self, jobs: &Jobs<'_>, out: Format, settings: Settings<'_>) -> Result<Vec<u8>>;
}

pub(crate) trait Stream: Send {
    fn push(&mut self, points: Points<'_>, scalars: Scalars<'_>) -> Result<()>;
    /// The sum so far, after which it is zero.
    fn finish(&mut self, out: Format) -> Result<Vec<u8>>;
}

/// # Safety
///
/// As for [`known`].
pub(crate) unsafe fn find(group: MaybeUninit<msm_group>) -> Result<&'static dyn Group> {
    // SAFETY: the caller's promise.
    Ok(match unsafe { known(group) }? {
        msm_group::MSM_BN254_G1 => &Arkworks::<ark_bn254::g1::Config>::GROUP,
        msm_group::MSM_BN254_G2 => &Arkworks::<ark_bn254::g2::Config>::GROUP,
        msm_group::MSM_BLS12_381_G1 => &Arkworks::<ark_bls12_381::g1::Config>::GROUP,
        msm_group::MSM_BLS12_381_G2 => &Arkworks::<ark_bls12_381::g2::Config>::GROUP,
        msm_group::MSM_BLS12_377_G1 => &Arkworks::<ark_bls12_377::g1::Config>::GROUP,
        msm_group::MSM_BLS12_377_G2 => &Arkworks::<ark_bls12_377::g2::Config>::GROUP,
        msm_group::MSM_BW6_761_G1 => &Arkworks::<ark_bw6_761::g1::Config>::GROUP,
        msm_group::MSM_BW6_761_G2 => &Arkworks::<ark_bw6_761::g2::Config>::GROUP,
        msm_group::MSM_ECGFP5 => &ecgfp5::EcGfp5,
    })
}

pub(crate) fn unsupported(format: impl std::fmt::Debug) -> Failure {
    msm_status::MSM_ERROR_UNSUPPORTED.because(format_args!("{format:?} is not defined on this curve"))
}
