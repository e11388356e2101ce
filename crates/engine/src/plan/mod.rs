//! Chooses how to compute a sum, from a census of its scalars and a model of the costs.

pub(crate) mod choice;
pub(crate) mod cost;
pub(crate) mod layout;
pub(crate) mod lengths;
pub(crate) mod planner;
mod tiles;
mod windows;
