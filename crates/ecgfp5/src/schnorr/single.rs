//! Making and checking one signature.

use rand_core::TryCryptoRng;
use zeroize::Zeroizing;

use super::encoding::Signature;
use super::hash::{ChallengeHash, Sha512};
use crate::error::Error;
use crate::field::Fp5;
use crate::keys::{SigningKey, VerifyingKey};
use crate::point::Point;

const NONCE_TAG: &str = "ecgfp5/schnorr/nonce/v1";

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
