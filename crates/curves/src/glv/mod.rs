//! The method of Gallant, Lambert and Vanstone, for curves `y² = x³ + b`.
//!
//! The map `(x, y) → (β·x, y)`, with `β³ = 1`, multiplies a group of prime order `r` by some `λ`. Any scalar is
//! `k1 + k2·λ` for two halves of about `√r`, so twice the points need half the windows.

mod endomorphism;
mod lattice;

pub(crate) use endomorphism::Endomorphism;
pub use lattice::Lattice;
