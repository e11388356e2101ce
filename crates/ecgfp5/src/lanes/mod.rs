//! The field in SIMD registers, on a back end that is chosen at run time.
//!
//! The lanes hold either different elements of GF(p^5), or the coefficients of a single one.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx2;
mod element;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod ifma;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod packed;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod spread;
mod task;
#[cfg(test)]
mod tests;
mod vector;

pub(crate) use element::{Element, Flag};
pub(crate) use task::{SingleTask, Task, backend, dispatch, dispatch_single};
pub(crate) use vector::{MAX_WIDTH, Vector};
