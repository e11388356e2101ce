//! The edge between arkworks' types and the engine.

mod double_odd;
mod edwards;
mod elements;
mod field;
mod forms;
mod point;
mod scalar;
mod weierstrass;

pub(crate) use edwards::model_words;
pub use elements::Element;
pub(crate) use elements::InPlace;
pub(crate) use field::Coordinate;
pub use forms::{to_edwards, to_weierstrass};
pub use point::Point;
pub(crate) use point::{PointSlice, store, sums};
pub use scalar::Scalar;
pub(crate) use scalar::{ScalarField, ScalarSlice};
pub use weierstrass::Curve;
