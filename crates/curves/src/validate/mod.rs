//! Checks of points from outside, in lanes: decompression, the curve's equation and the subgroup.

mod curve;
mod roots;
mod subgroup;
pub(crate) mod table;

pub(crate) use curve::Checks;
pub use curve::{BlockMask, Fault, Tasks, Validator};
pub(crate) use roots::RootConstants;
pub(crate) use subgroup::{Membership, SubgroupTest};
