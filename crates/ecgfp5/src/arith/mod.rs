//! The field algorithms, written once for one native element, for SIMD lanes and for the VM.
//!
//! Nothing here branches on a value or uses one as an index: [`Base`] offers no way to.
//! Every function is either `#[inline(always)]` or goes through [`Base::call`], because code that is compiled
//! elsewhere loses the CPU features of its lanes.

#[macro_use]
mod macros;

mod base;
mod quintic;
mod roots;
mod window;

pub(crate) use base::Base;
pub(crate) use quintic::Quintic;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub(crate) use quintic::{dot, square_column};
pub(crate) use roots::{fermat_inverse, inverse_sqrt};
pub(crate) use window::{Digit, Entry, lookup};
