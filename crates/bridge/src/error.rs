//! Why a call was declined.

/// Why a call gave no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The field has an unusual size or layout, or the curve is not in short Weierstrass form.
    #[error("msm has no code for this type of point or field element")]
    Unsupported,
    /// The engine refused, for example because the lengths differ.
    #[error(transparent)]
    Engine(#[from] msm_engine::Error),
}
