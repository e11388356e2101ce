//! Schnorr signatures in the form `(R, s)`, which can be checked in batches.
//!
//! With the secret `x`, its public key `Q` and a nonce `k`, a signature is `R = k·G` and `s = k + e·x`, where the
//! challenge `e` is a hash of `R`, `Q` and the message.
//!
//! ```
//! use ecgfp5::{SigningKey, schnorr};
//!
//! let key = SigningKey::decode(&[7; 40])?; // Or `SigningKey::generate(rng)`.
//! let signature = schnorr::sign(&key, b"message");
//! schnorr::verify(&key.verifying_key(), b"message", &signature)?;
//! # Ok::<(), ecgfp5::Error>(())
//! ```

#[cfg(feature = "msm")]
mod batch;

use rand_core::TryCryptoRng;
use sha2::Digest;
use zeroize::Zeroizing;

#[cfg(feature = "msm")]
pub use batch::{verify_batch, verify_batch_with};

use crate::keys::{join, split};
use crate::{Error, Fp5, Point, Scalar, SigningKey, VerifyingKey};

const NONCE_TAG: &str = "ecgfp5/schnorr/nonce/v1";

/// A hash function that makes challenges.
pub trait ChallengeHash {
    /// The challenge for the encodings of `R` and of the public key, and a message.
    ///
    /// It must be a cryptographic hash of all three, with at least 256 bits of output, and depend on nothing else.
    fn challenge(r: &[u8; 40], public_key: &[u8; 40], message: &[u8]) -> Scalar;
}

/// The default hash: SHA-512 of `"ecgfp5/schnorr/sha512/v1" ‖ R ‖ Q ‖ message`, as a little-endian integer modulo n.
#[derive(Clone, Copy, Debug)]
pub struct Sha512;

impl ChallengeHash for Sha512 {
    fn challenge(r: &[u8; 40], public_key: &[u8; 40], message: &[u8]) -> Scalar {
        let hash = sha2::Sha512::new_with_prefix("ecgfp5/schnorr/sha512/v1");
        Scalar::decode_reduce(&hash.chain_update(r).chain_update(public_key).chain_update(message).finalize())
    }
}

/// A signature. Its 80 bytes are the encoding of `R`, then that of `s`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signature {
    r: Fp5,
    s: Scalar,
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

/// Signs with the default hash. The same key and message give the same signature.
pub fn sign(key: &SigningKey, message: &[u8]) -> Signature {
    sign_with::<Sha512>(key, message, None)
}

/// Signs with the hash `H`. Fresh `randomness` hardens the nonce against fault attacks; poor randomness does no harm.
pub fn sign_with<H: ChallengeHash>(key: &SigningKey, message: &[u8], randomness: Option<&[u8; 32]>) -> Signature {
    let public_key = key.verifying_key().bytes;
    // A hash is known by what it makes of this very message. Unlike a name, that cannot be reused by mistake.
    let hash_identity = H::challenge(&[0; 40], &public_key, message).encode();
    let nonce = key.nonce(NONCE_TAG, &hash_identity, randomness, message);
    let r = Fp5(Zeroizing::new(Point::mul_generator(&nonce)).0.encode());
    let product = Zeroizing::new(H::challenge(&r.encode(), &public_key, message) * key.secret);
    Signature { r, s: *nonce + *product }
}

/// Checks a signature that was made with the default hash.
///
/// # Errors
///
/// [`Error::NotAPoint`] if `R` is none, and otherwise [`Error::BadSignature`].
pub fn verify(key: &VerifyingKey, message: &[u8], signature: &Signature) -> Result<(), Error> {
    verify_with::<Sha512>(key, message, signature)
}

/// Checks a signature that was made with the hash `H`.
///
/// # Errors
///
/// Those of [`verify`].
pub fn verify_with<H: ChallengeHash>(key: &VerifyingKey, message: &[u8], signature: &Signature) -> Result<(), Error> {
    let r = signature.r.encode();
    let challenge = H::challenge(&r, &key.bytes, message);
    let holds = Point::verify_mul_add_vartime(&signature.s, &-challenge, &key.point, &Point::decode(&r)?);
    if holds { Ok(()) } else { Err(Error::BadSignature) }
}

impl signature::Signer<Signature> for SigningKey {
    fn try_sign(&self, message: &[u8]) -> signature::Result<Signature> {
        Ok(sign(self, message))
    }
}

impl signature::RandomizedSigner<Signature> for SigningKey {
    fn try_sign_with_rng<R: TryCryptoRng + ?Sized>(&self, rng: &mut R, message: &[u8]) -> signature::Result<Signature> {
        let mut randomness = Zeroizing::new([0; 32]);
        rng.try_fill_bytes(&mut *randomness).map_err(|_| signature::Error::new())?;
        Ok(sign_with::<Sha512>(self, message, Some(&randomness)))
    }
}

impl signature::Verifier<Signature> for VerifyingKey {
    fn verify(&self, message: &[u8], signature: &Signature) -> signature::Result<()> {
        verify(self, message, signature).map_err(|_| signature::Error::new())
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
