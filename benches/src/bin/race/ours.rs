//! Our contestant.

use std::cell::Cell;

use anyhow::Result;
use ark_ec::CurveGroup;
use msm::{Backend, Curve};
use msm_benches::Input;
use race_wire::{Lap, encode_point};

/// Times calls on arkworks' own types, in the current rayon pool.
pub fn lap<P: Curve>(input: &Input<P>, backend: Backend, calls: usize) -> Result<Lap> {
    let failure = Cell::new(None);
    let lap = Lap::time(
        calls,
        &input.vectors,
        |scalars| msm::Options::new().backend(backend).msm(&input.points, scalars),
        |result, bytes| match result {
            Ok(sum) => encode_point(&sum.into_affine(), bytes),
            Err(error) => failure.set(Some(error)),
        },
    );
    failure.take().map_or(Ok(lap), |error| Err(error.into()))
}
