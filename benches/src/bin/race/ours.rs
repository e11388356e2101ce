//! Our contestant, and all that the race knows of msm's interface.

use std::cell::Cell;

use anyhow::Result;
use ark_ec::CurveGroup;
pub use msm::{Backend, Curve};
use msm_benches::Input;
use race_wire::{Lap, encode_point};

pub fn default_backend() -> Backend {
    msm::backend()
}

pub fn parse_backend(name: &str) -> Result<Backend, String> {
    name.parse::<Backend>().map_err(|error| error.to_string())
}

pub fn is_ifma(backend: Backend) -> bool {
    backend.to_string() == "ifma"
}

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
