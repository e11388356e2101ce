//! Elliptic-curve kernels in SIMD lanes: batch-affine addition, XYZZ coordinates and GLV.
//!
//! Each formula is written once over [`msm_field::Lanes`]. [`Kernel`] hides the field and the back end, so that
//! the engine above it only moves indices.
#![no_std]

extern crate alloc;

mod batch_affine;
pub mod glv;
mod jacobian;
mod kernel;
mod pair;
pub mod validate;
mod weierstrass;

pub use kernel::{Batch, Kernel, Moves, NEGATE, Shape, Strided};
pub use pair::Pair;
pub use weierstrass::Weierstrass;
