//! The native fields: one element at a time, in general-purpose registers.

mod fp;
mod fp5;
mod word;

pub use fp::Fp;
pub(crate) use fp::Mask;
pub use fp5::Fp5;

/// The characteristic, 2^64 − 2^32 + 1.
pub(crate) const P: u64 = 0xffff_ffff_0000_0001;
/// 2^64 mod p.
pub(crate) const EPSILON: u64 = 0xffff_ffff;
