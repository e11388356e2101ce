//! Scalars on their way into a sum.

mod census;
mod order;
mod recode;

pub use census::Census;
pub use order::{Order, OrderCode};
pub use recode::{Recoding, ScalarForm};
