//! The stages of a sum. None of them names a method: each asks the plan's [`Recipe`](recipe::Recipe).
//!
//! ```text
//! terms → digits → schedule → batch → merge → reduce
//! ```

pub(crate) mod accumulate;
pub(crate) mod batch;
pub(crate) mod buckets;
pub(crate) mod digits;
pub(crate) mod merge;
pub(crate) mod multiples;
pub(crate) mod recipe;
pub(crate) mod reduce;
pub(crate) mod schedule;
pub(crate) mod sliding;
pub(crate) mod straus;
pub(crate) mod terms;
pub(crate) mod tile;
