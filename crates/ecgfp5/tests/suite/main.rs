//! The crate through its public interface.

mod field;
mod group;
mod inputs;
mod model;
#[cfg(feature = "msm")]
mod multi;
mod signatures;
mod vectors;
mod vm;
