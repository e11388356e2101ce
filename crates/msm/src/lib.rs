//! Fast multi-scalar multiplication, `Σ sᵢ·Pᵢ`, on the curves of arkworks.
//!
//! [`msm`] takes the slices that a prover already has. [`Options`] sets limits, and has the calls for many sums at
//! once, for two groups at once and for streams. [`Prepared`] spends memory on points that are used again.
//! [`batch_mul`] and [`mul_each`] give many products, and [`check_points`] tests many points.
//!
//! A sum is exact for any points of the curve, in the subgroup or not. The time depends on the scalars.
#![no_std]
#![deny(unsafe_code)]

extern crate alloc;

mod arkworks;
mod calls;
mod check;
pub mod encoding;
pub mod fft;
#[cfg(feature = "groth16")]
pub mod groth16;
mod options;
mod prepared;
mod products;
mod stream;

pub use arkworks::{Curve, Point, Scalar, to_edwards, to_weierstrass};
pub use calls::{msm, msm_integers};
pub use check::check_points;
pub use msm_engine::{Backend, Error, Method, Progress, Scratch, UnknownBackend, backend};
pub use options::Options;
pub use prepared::Prepared;
pub use products::{batch_mul, fold, mul_all, mul_each};
pub use stream::Stream;

/// Compiles and runs the snippets of the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/rust.md")]
#[doc = include_str!("../../../docs/prepared.md")]
#[doc = include_str!("../../../docs/migration.md")]
#[doc = include_str!("../../../docs/encodings.md")]
#[doc = include_str!("../../../docs/fft.md")]
#[doc = include_str!("../../../docs/products.md")]
struct Manual;
