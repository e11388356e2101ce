//! The crate through its public interface.

mod field;
mod group;
mod inputs;
mod model;
mod signatures;
mod vectors;
mod vm;
