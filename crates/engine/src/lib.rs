//! Multi-scalar multiplication, `Σ sᵢ·Pᵢ`, for any curve library. A curve is data ([`curves::Curve`]), and [`Points`]
//! and [`Scalars`] read the caller's memory. Each call is a method of [`Options`].
//!
//! A sum is exact on the whole curve, and comes back as a canonical Jacobian point. The time depends on the scalars.
//!
//! ```
//! use msm_engine::curves::{Code, Curve, named};
//! use msm_engine::{Options, PackedPoints, PackedScalars};
//!
//! let curve = Curve::named(&named::BN254_G1, Code::usual(4, 254, 1).unwrap(), None).unwrap();
//! let (field, one) = (curve.field(), curve.field().one());
//! let generator = [one, &field.add(one, one)].concat();
//!
//! let points = PackedPoints { words: &generator.repeat(2), point_words: 8 };
//! let sum = |scalars: &[u64]| {
//!     let scalars = PackedScalars { words: scalars, scalar_words: 4, is_montgomery: false };
//!     Options::new().sum(curve, &points, &scalars).map(|jacobian| msm_engine::normalize(curve, &jacobian))
//! };
//! assert_eq!(sum(&[2, 0, 0, 0, 5, 0, 0, 0])?, sum(&[7, 0, 0, 0, 0, 0, 0, 0])?);
//! # Ok::<(), msm_engine::Error>(())
//! ```
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod bytes;
mod calls;
mod error;
mod group;
mod input;
mod memory;
mod method;
mod options;
mod output;
pub mod papers;
mod plan;
mod products;
mod progress;
mod recipes;
mod run;
mod stages;
mod table;

pub use bytes::{EncodedPoints, EncodedScalars};
pub use calls::{Emit, Stream};
pub use error::{Error, check_fft_size};
pub use group::{Group, normalize};
pub use input::{PackedPoints, PackedScalars, Points, Scalars, Structs};
pub use memory::{Scratch, filled};
pub use method::Method;
pub use msm_curves as curves;
pub use msm_field::{Backend, UnknownBackend};
pub use options::{Options, backend};
pub use output::Store;
pub use progress::Progress;
pub use stages::digits::signed_digit;
pub use table::Table;
