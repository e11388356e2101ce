//! The entry points, which are methods of [`Options`](crate::Options).

mod admit;
mod check;
mod encoded;
mod many;
mod pair;
mod prepared;
mod products;
mod single;
mod stream;

pub use many::Emit;
pub use stream::Stream;
