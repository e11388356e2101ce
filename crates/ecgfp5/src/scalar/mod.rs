//! Integers modulo the group order.

mod digits;
mod lagrange;
mod residue;

pub(crate) use digits::{FixedWindows, SlidingWindows, WINDOW_BITS, WINDOW_ENTRIES, WINDOWS, digit_offset};
pub(crate) use residue::ORDER;
pub use residue::Scalar;
