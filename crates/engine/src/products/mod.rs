//! Many products of a point and a scalar, each with a result of its own. They take the batches of affine additions
//! that sums take, with the points of one piece of the input side by side.

mod chains;
mod crew;
pub(crate) mod each;
pub(crate) mod fft;
pub(crate) mod fixed;
