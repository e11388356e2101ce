//! Elliptic-curve kernels in SIMD lanes: batch-affine addition, XYZZ and twisted Edwards coordinates, and GLV.
//!
//! Each formula is written once over [`msm_field::Lanes`]. [`Kernel`] hides the field and the back end, so that
//! the engine above it only moves indices.
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod batch_affine;
mod edwards;
pub mod glv;
mod jacobian;
mod kernel;
mod pair;
mod projective;
mod rows;
pub mod validate;
mod weierstrass;
mod xyzz;

pub use edwards::EdwardsMap;
pub use kernel::{Batch, Kernel, Moves, NEGATE, Shape, Strided};
pub use pair::Pair;
pub use weierstrass::Weierstrass;
