//! Points and scalars that come as bytes, and are checked on their way in.

mod points;
mod scalars;

pub(crate) use points::Reader;
pub use points::{EncodedPoints, Store};
pub(crate) use scalars::Checked;
pub use scalars::EncodedScalars;
