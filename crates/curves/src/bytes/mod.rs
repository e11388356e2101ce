//! Points and scalars as other libraries lay them out or serialise them.

mod convention;
mod error;
mod format;
#[allow(unsafe_code, reason = "it views other libraries' memory")]
mod items;
mod layout;
pub(crate) mod scalars;

pub use error::{Error, Reason};
pub use format::{Checks, PointFormat, ScalarFormat};
pub use items::Items;
pub(crate) use layout::Plane;
pub use layout::{GetEdwards, Kind, Layout};
