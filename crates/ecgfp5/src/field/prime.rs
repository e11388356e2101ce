//! The Goldilocks prime.

/// The characteristic, 2^64 − 2^32 + 1.
pub(crate) const P: u64 = 0xffff_ffff_0000_0001;
/// 2^64 mod p.
pub(crate) const EPSILON: u64 = 0xffff_ffff;
