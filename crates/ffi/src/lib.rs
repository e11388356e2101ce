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

mod field;
mod options;
mod signatures;
mod status;
mod types;

mod borrow;
mod edwards;
mod groups;
mod pool;

pub use {field::*, options::*, points::*, prepared::*, signatures::*, status::*, stream::*, sums::*, types::*};
