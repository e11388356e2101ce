//! Carries out plans, and the other passes over an input.

mod board;
mod chunk;
pub(crate) mod feed;
pub(crate) mod few;
#[cfg(feature = "validate")]
mod random_buckets;
pub(crate) mod scan;
pub(crate) mod subgroup;
mod worker;
