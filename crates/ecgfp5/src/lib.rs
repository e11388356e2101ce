//! x
#![no_std]

#[macro_use]
mod ops;
#[macro_use]
mod arith;
mod curve;
mod error;
mod field;
mod keys;
mod lanes;
pub mod lighter;
mod point;
mod scalar;
pub mod schnorr;
pub mod vm;
mod weierstrass;

pub use error::Error;
pub use field::{Fp, Fp5};
pub use keys::{SigningKey, VerifyingKey};
pub use point::{AffinePoint, Point};
pub use scalar::Scalar;
pub use weierstrass::Weierstrass;
