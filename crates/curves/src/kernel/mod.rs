//! Additions of points in lanes. Each formula is written once, over [`msm_field::Lanes`], and [`Kernel`] hides the
//! field and the back end.

pub(crate) mod affine;
mod batch_affine;
mod cache;
mod edwards;
mod interface;
pub(crate) mod jacobian;
mod pair;
mod projective;
mod results;
mod rows;
mod weierstrass;
mod xyzz;

pub use cache::Kernels;
pub use interface::{Batch, Coordinates, Kernel, Moves, NEGATE, Results, Shape, Strided};
pub use pair::Pair;
pub use weierstrass::{Equation, Weierstrass};
