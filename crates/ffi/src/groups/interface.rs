//! What the entry points need from a group. This is safe code, and each result is the bytes of its points.

use msm_curves::bytes::{Checks, Items};
use msm_engine::EncodedScalars as Scalars;

use crate::settings::Settings;
use crate::status::Result;
use crate::types::{msm_point_format as Format, msm_prepared_info};

/// Points whose items have the size of their format.
#[derive(Clone, Copy)]
pub(crate) struct Points<'a> {
    pub(crate) items: Items<'a>,
    pub(crate) format: Format,
    pub(crate) checks: Checks,
}

/// What is added to each point.
pub(crate) enum Addend<T> {
    None,
    Itself,
    Other(T),
}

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
    fn stream(&'static self, settings: Settings<'static>) -> Result<Box<dyn Stream>>;
    fn prepare(
        &'static self,
        points: Points<'_>,
        budget: Option<usize>,
        settings: Settings<'_>,
    ) -> Result<Box<dyn Prepared>>;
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
