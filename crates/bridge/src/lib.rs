//! What the hooks of `msm patch` and the adapters call: the engine and the transforms, on the memory of a library that
//! this crate does not know. It is no interface for other programs.
//!
//! A function that returns `None` or an error has declined and changed nothing. Its caller then runs the library's own code.
#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod call;
mod error;
mod group;
mod integers;
#[cfg(feature = "c-kzg")]
mod kzg;
mod layout;
mod packed;
mod separate;
mod transform;

pub use error::Error;
pub use group::{Codes, Equation};
pub use integers::{Integers, NearOrder};
pub use layout::{Element, as_same};
pub use msm_fft::Direction;
pub use packed::Packed;
pub use separate::{FEWEST_MULTIPLES, Separate};
pub use transform::{FEWEST_VALUES, Transform};
