//! The C ABI. The comments on the public items become `include/msm.h`, whose preamble is the safety contract of every
//! function.
//!
//! An enum from C may hold any value, so it arrives as a `MaybeUninit`, which cbindgen shows as the enum itself.
#![allow(non_camel_case_types, unreachable_pub, clippy::missing_safety_doc)]

// The header has its functions in this order.
mod sums;

mod prepared;

mod stream;

mod points;

mod products;

mod arithmetic;

mod fft;

mod options;
mod signatures;

mod boundary;

// These have no functions for C.
mod borrow;
mod fields;
mod groups;
mod pointers;
#[cfg(feature = "ecgfp5")]
mod schemes;
mod settings;
mod status;
mod types;

pub use {arithmetic::*, boundary::*, fft::*, options::*, points::*, prepared::*, signatures::*, stream::*, sums::*};
pub use {products::*, settings::*, status::*, types::*};
