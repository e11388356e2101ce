//! Our contestant.

use std::cell::Cell;

use anyhow::Result;
use ark_ec::CurveGroup;
use ark_ec::short_weierstrass::Affine;
use msm::{Backend, Curve, Method, Options, Prepared};
use msm_benches::Input;
use race_wire::{Lap, encode_point};

use crate::arguments::Arguments;

pub struct Ours<'a, P: Curve> {
    input: &'a Input<P>,
    backend: Backend,
    method: Option<Method>,
    assumes_subgroup: bool,
    prepared: Option<Prepared<Affine<P>>>,
}

impl<'a, P: Curve> Ours<'a, P> {
    pub fn new(input: &'a Input<P>, backend: Backend, arguments: &Arguments) -> Result<Self> {
        let (method, assumes_subgroup) = (arguments.method, arguments.assume_subgroup);
        let ours = Self { input, backend, method, assumes_subgroup, prepared: None };
        let prepare =
            |bytes: usize| ours.options().prepare(&input.points, Some(bytes.saturating_mul(input.points.len())));
        Ok(Self { prepared: arguments.prepared.map(prepare).transpose()?, ..ours })
    }

    fn options(&self) -> Options<'static> {
        let options = self.method.into_iter().fold(Options::new().backend(self.backend), Options::method);
        if self.assumes_subgroup { options.assume_subgroup() } else { options }
    }

    /// Times calls on arkworks' own types, in the current rayon pool.
    pub fn lap(&self, calls: usize) -> Result<Lap> {
        let failure = Cell::new(None);
        let lap = Lap::time(
            calls,
            &self.input.vectors,
            |scalars| match &self.prepared {
                Some(prepared) => prepared.msm(scalars),
                None => self.options().msm(&self.input.points, scalars),
            },
            |result, bytes| match result {
                Ok(sum) => encode_point(&sum.into_affine(), bytes),
                Err(error) => failure.set(Some(error)),
            },
        );
        failure.take().map_or(Ok(lap), |error| Err(error.into()))
    }
}
