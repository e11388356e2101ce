//! The C ABI. The comments on the public items become `include/msm.h`, whose preamble is the safety contract of every
//! function.
//!
//! An enum from C may hold any value, so it arrives as a `MaybeUninit`, which cbindgen shows as the enum itself.
#![allow(non_camel_case_types, unreachable_pub, clippy::missing_safety_doc)]

mod borrow;
mod field;
mod groups;
mod options;
mod points;
mod pool;
mod signatures;
mod status;
mod stream;
mod sums;
mod types;

pub use {field::*, options::*, points::*, signatures::*, status::*, stream::*, sums::*, types::*};
