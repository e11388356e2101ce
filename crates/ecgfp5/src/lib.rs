//! ecGFp5: a group of prime order on an elliptic curve over GF(p^5), where p = 2^64 − 2^32 + 1 is the Goldilocks
//! prime. Thomas Pornin designed it to be cheap inside STARK virtual machines.
//!
//! | For | Use |
//! | --- | --- |
//! | The group and its fields | [`Point`], [`Scalar`], [`Fp`], [`Fp5`], [`Weierstrass`] |
//! | Signatures of the Lighter exchange | [`lighter`] |
//! | Schnorr signatures that can be checked in batches | [`schnorr`] |
//! | Multi-scalar multiplication | `msm_vartime` |
//! | A reference for circuits, with costs | [`vm`] |
//!
//! ```
//! use ecgfp5::{Point, Scalar};
//!
//! let (a, b) = (Scalar::decode_reduce(&[1; 64]), Scalar::decode_reduce(&[2; 64]));
//! let public: [u8; 40] = Point::mul_generator(&a).encode();
//! assert_eq!(Point::decode(&public)? * b, Point::mul_generator(&(a * b)));
//! # Ok::<(), ecgfp5::Error>(())
//! ```
//!
//! Whatever can be given a secret takes constant time, unless its name ends in `vartime`.
//!
//! # Features
//!
//! All are on by default. Without them the crate needs neither `alloc` nor arkworks.
//!
//! - `msm`: multi-scalar multiplication, and batch verification in [`schnorr`].
//! - `std`: `msm`, and the environment variable `MSM_BACKEND`, which caps the back end.
//! - `parallel`: `std`, and rayon for large sums.
#![no_std]

#[cfg(feature = "msm")]
extern crate alloc;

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
#[cfg(feature = "msm")]
mod multi;
mod point;
mod scalar;
pub mod schnorr;
pub mod vm;
mod weierstrass;

pub use error::Error;
pub use field::{Fp, Fp5};
pub use keys::{SigningKey, VerifyingKey};
/// The engine's crate, for its [`Options`](msm::Options) and its errors.
#[cfg(feature = "msm")]
pub use msm_engine as msm;
#[cfg(feature = "msm")]
pub use multi::{msm_vartime, msm_with_vartime};
pub use point::{AffinePoint, Point};
pub use scalar::Scalar;
pub use weierstrass::Weierstrass;
