//! The crate's error.

/// Why an input was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A 64-bit limb of a field element is p or more.
    #[error("a 64-bit limb is not below p = 2^64 - 2^32 + 1")]
    LimbOutOfRange,
    /// A scalar is n or more.
    #[error("a scalar is not below the group order")]
    ScalarOutOfRange,
    /// A field element is the encoding of no point.
    #[error("the field element encodes no point")]
    NotAPoint,
    /// Weierstrass coordinates do not satisfy the curve's equation.
    #[error("the coordinates are not on the curve")]
    NotOnCurve,
    /// A Weierstrass point has even order.
    #[error("the point is not in the subgroup of prime order")]
    NotInSubgroup,
    /// A public key is the neutral element, for which anyone can sign.
    #[error("the public key is the neutral element")]
    NeutralPublicKey,
    /// A secret key or a nonce is zero.
    #[error("the secret key or the nonce is zero")]
    ZeroSecret,
    /// A well-formed signature does not match its key and message.
    #[error("the signature does not match the key and the message")]
    BadSignature,
    /// A slice that should hold a signature has this many bytes.
    #[error("a signature has 80 bytes, not {0}")]
    SignatureLength(usize),
    /// The end of a text leaves no trace in Lighter's hash, so a shorter text has the same one.
    #[error("the message would hash like a shorter one, as any does that ends in a zero byte")]
    AmbiguousEnding,
    /// A multi-scalar multiplication gave no sum.
    #[cfg(feature = "msm")]
    #[error(transparent)]
    Msm(#[from] msm_engine::Error),
}
