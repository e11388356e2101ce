//! Keys, which serve both signature schemes, and the nonces that they derive.

use core::fmt;

use rand_core::CryptoRng;
use sha2::{Digest, Sha512};
use subtle::ConstantTimeEq;
use zeroize::{Zeroize, ZeroizeOnDrop, Zeroizing};

use crate::error::Error;
use crate::point::Point;
use crate::scalar::Scalar;

/// A secret key: a scalar other than zero. It is wiped on drop, and `Debug` shows only its public key.
#[derive(Clone)]
pub struct SigningKey {
    pub(crate) secret: Scalar,
    public: VerifyingKey,
}

/// A public key: a point other than the neutral.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VerifyingKey {
    pub(crate) point: Point,
    pub(crate) bytes: [u8; 40],
}

impl SigningKey {
    /// Draws a new key.
    pub fn generate<R: CryptoRng + ?Sized>(rng: &mut R) -> Self {
        // Only a broken generator draws zero. Counting it as 1 keeps the type's promise, with no branch.
        let secret = Zeroizing::new(Scalar::random(rng));
        Self::new(&(*secret + Scalar::from(u64::from(secret.ct_eq(&Scalar::ZERO).unwrap_u8()))))
    }

    /// Reads a little-endian integer from 1 to n − 1. The time depends only on whether it is refused, and why.
    ///
    /// Lighter's signer takes any 40 bytes modulo n. For such a key, pass [`Scalar::decode_reduce`] of them to
    /// [`from_scalar`](Self::from_scalar).
    ///
    /// # Errors
    ///
    /// [`Error::ScalarOutOfRange`] or [`Error::ZeroSecret`].
    pub fn decode(bytes: &[u8; 40]) -> Result<Self, Error> {
        Self::from_scalar(&Zeroizing::new(Scalar::decode(bytes)?))
    }

    /// The key with this secret.
    ///
    /// # Errors
    ///
    /// [`Error::ZeroSecret`].
    pub fn from_scalar(secret: &Scalar) -> Result<Self, Error> {
        if *secret == Scalar::ZERO { Err(Error::ZeroSecret) } else { Ok(Self::new(secret)) }
    }

    fn new(secret: &Scalar) -> Self {
        let point = Point::mul_generator(secret);
        Self { secret: *secret, public: VerifyingKey { point, bytes: point.encode() } }
    }

    /// The secret as 40 little-endian bytes, which are wiped on drop.
    pub fn encode(&self) -> Zeroizing<[u8; 40]> {
        Zeroizing::new(self.secret.encode())
    }

    /// The public key.
    pub fn verifying_key(&self) -> VerifyingKey {
        self.public
    }

    /// A nonce that is fresh for each scheme, challenge hash, key, randomness and message.
    /// One nonce under two challenges gives away the key.
    pub(crate) fn nonce(
        &self,
        scheme: &str,
        hash_identity: &[u8],
        randomness: Option<&[u8; 32]>,
        message: &[u8],
    ) -> Zeroizing<Scalar> {
        let randomness = randomness.map_or(&[][..], |bytes| bytes);
        let mut hash = Sha512::new();
        for field in [scheme.as_bytes(), hash_identity, &*self.encode(), randomness, message] {
            hash.update((field.len() as u64).to_le_bytes());
            hash.update(field);
        }
        let mut digest = Zeroizing::new([0; 64]);
        hash.finalize_into((&mut *digest).into());
        Zeroizing::new(Scalar::decode_reduce(&*digest))
    }
}

impl Drop for SigningKey {
    fn drop(&mut self) {
        self.secret.zeroize();
    }
}

impl ZeroizeOnDrop for SigningKey {}

impl fmt::Debug for SigningKey {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("SigningKey").field("public", &self.public.point).finish_non_exhaustive()
    }
}

impl signature::Keypair for SigningKey {
    type VerifyingKey = VerifyingKey;

    fn verifying_key(&self) -> VerifyingKey {
        self.public
    }
}

impl VerifyingKey {
    /// Reads the encoding of a point.
    ///
    /// # Errors
    ///
    /// Those of [`Point::decode`], and [`Error::NeutralPublicKey`].
    pub fn decode(bytes: &[u8; 40]) -> Result<Self, Error> {
        let point = Point::decode(bytes)?;
        if point.is_neutral().into() { Err(Error::NeutralPublicKey) } else { Ok(Self { point, bytes: *bytes }) }
    }

    /// The encoding of the point.
    pub fn encode(&self) -> [u8; 40] {
        self.bytes
    }

    /// The point.
    pub fn point(&self) -> Point {
        self.point
    }
}

/// The two halves of a signature.
pub(crate) fn split(signature: &[u8; 80]) -> [&[u8; 40]; 2] {
    let halves = signature.as_chunks().0;
    [&halves[0], &halves[1]]
}

pub(crate) fn join(halves: [[u8; 40]; 2]) -> [u8; 80] {
    let mut signature = [0; 80];
    signature.copy_from_slice(halves.as_flattened());
    signature
}

#[cfg(test)]
mod tests {
    use core::mem::ManuallyDrop;

    use super::*;

    #[test]
    fn a_key_is_wiped_on_drop() {
        let mut key = ManuallyDrop::new(SigningKey::decode(&[7; 40]).unwrap());
        // SAFETY: the key is dropped once. It owns no memory, so its fields stay valid values.
        unsafe { ManuallyDrop::drop(&mut key) };
        assert_eq!(key.secret, Scalar::ZERO);
    }
}
