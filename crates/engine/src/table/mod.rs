//! Points that are stored once, for many sums.

mod choice;
mod fill;
mod stored;

pub use stored::Table;
pub(crate) use stored::TablePoints;
