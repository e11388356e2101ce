//! Points and scalars that come as bytes, and are checked on their way in.

mod points;
mod scalars;

pub use points::EncodedPoints;
pub(crate) use points::Reader;
pub(crate) use scalars::Checked;
pub use scalars::EncodedScalars;
