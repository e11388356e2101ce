//! The crate through its public interface.

mod field;
mod group;
mod inputs;
mod model;
#[cfg(feature = "msm")]
mod multi;
mod signatures;
// WebAssembly has no files.
#[cfg(not(target_family = "wasm"))]
mod vectors;
mod vm;
