//! Points and scalars as other libraries lay them out or serialise them.
//!
//! [`Points`] and [`Scalars`] borrow bytes at any alignment. Points are fully checked unless [`Checks`] says otherwise.
//!
//! ```
//! use ark_bls12_381::{Fr, G1Affine};
//! use ark_ec::AffineRepr;
//! use msm::encoding::{PointFormat, Points, ScalarFormat, Scalars};
//!
//! let format = PointFormat::ZcashCompressed;
//! let bytes = format.encode(&[G1Affine::generator()])?;
//! let points = Points::new(&bytes, format);
//! assert_eq!(points.decode::<G1Affine>()?, [G1Affine::generator()]);
//!
//! let scalars = Scalars::new(&[1, 0], ScalarFormat::BigEndian).size(2);
//! let sum = msm::Options::new().msm_encoded::<G1Affine>(points, scalars)?;
//! assert_eq!(sum, G1Affine::generator() * Fr::from(256));
//! # Ok::<(), msm::Error>(())
//! ```

mod calls;
mod encodable;
mod format;
mod input;

pub use encodable::Encodable;
pub use format::PointFormat;
pub use input::{Points, Scalars};
pub use msm_curves::bytes::{Checks, Error, Reason, ScalarFormat};
