//! Elliptic curves as data, with their kernels in SIMD lanes, their checks and their byte formats.
//!
//! [`Curve::get`] takes a curve's [`Parameters`] and gives all the rest. It names no curve library.
#![no_std]
#![deny(unsafe_code)]

extern crate alloc;

mod big;
pub mod bytes;
mod code;
mod curve;
mod edwards_map;
mod field;
pub mod glv;
pub mod kernel;
pub mod named;
mod prime;
pub mod scalars;
pub mod validate;

pub use code::Code;
pub use curve::{Curve, FindEdwards, InvalidCurve, Parameters};
pub use edwards_map::EdwardsMap;
pub use field::{Field, Operation};
pub use prime::{Prime, is_zero};
