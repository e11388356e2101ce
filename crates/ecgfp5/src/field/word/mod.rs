//! Arithmetic modulo p on machine words, without branches.
//!
//! These may see secrets, so they use no instruction that has to be detected: the code that the constant-time check
//! runs is the code that runs everywhere. Every result is below p.

#[cfg_attr(target_arch = "x86_64", allow(dead_code, reason = "x86-64 uses the rest only in tests"))]
pub(super) mod portable;
#[cfg(test)]
mod tests;
mod wide;
#[cfg(target_arch = "x86_64")]
mod x86_64;

#[cfg(not(target_arch = "x86_64"))]
pub(super) use portable::*;
pub(super) use wide::Wide;
#[cfg(target_arch = "x86_64")]
pub(super) use x86_64::*;
