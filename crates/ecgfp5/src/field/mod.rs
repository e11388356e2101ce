//! The native fields: one element at a time, in general-purpose registers.

pub(crate) mod fp;
mod fp5;
mod fp_base;
mod fp_roots;
mod mask;
pub(crate) mod prime;
mod word;

pub use fp::Fp;
pub use fp5::Fp5;
pub(crate) use mask::Mask;
