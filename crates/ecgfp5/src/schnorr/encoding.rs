//! A signature and its bytes.

use crate::error::Error;
use crate::field::Fp5;
use crate::keys::{join, split};
use crate::scalar::Scalar;

/// A signature. Its 80 bytes are the encoding of `R`, then that of `s`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signature {
    pub(super) r: Fp5,
    pub(super) s: Scalar,
}

impl Signature {
    /// Reads a signature. Whether `R` is a point is left to verification.
    ///
    /// # Errors
    ///
    /// [`Error::LimbOutOfRange`] or [`Error::ScalarOutOfRange`].
    pub fn decode(bytes: &[u8; 80]) -> Result<Self, Error> {
        let [r, s] = split(bytes);
        Ok(Self { r: Fp5::decode(r)?, s: Scalar::decode(s)? })
    }

    /// The 80 bytes.
    pub fn encode(&self) -> [u8; 80] {
        join([self.r.encode(), self.s.encode()])
    }
}

impl signature::SignatureEncoding for Signature {
    type Repr = [u8; 80];
}

impl From<Signature> for [u8; 80] {
    fn from(signature: Signature) -> Self {
        signature.encode()
    }
}

impl TryFrom<&[u8]> for Signature {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::decode(bytes.try_into().map_err(|_| Error::SignatureLength(bytes.len()))?)
    }
}
