//! The methods of three papers, each a type behind a seam of the stages. A call uses one only by its [name](crate::Method).
//!
//! The functions here run parts of them on their own, so that the papers' claims can be checked.

pub(crate) mod cyclone;
pub(crate) mod edmsm;
pub(crate) mod luo_gong;
mod study;

pub use cyclone::QueueCounts;
pub use study::{bucket_weights, count_conflicts};
