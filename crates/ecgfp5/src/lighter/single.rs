//! Making and checking one signature.

use zeroize::Zeroizing;

use super::claim::{Claim, challenge, to_scalar};
use crate::error::Error;
use crate::field::Fp5;
use crate::keys::{SigningKey, join};
use crate::point::Point;
use crate::scalar::Scalar;

const NONCE_TAG: &str = "ecgfp5/lighter/nonce/v1";
const HASH_IDENTITY: &[u8] = b"poseidon2/goldilocks/12/lighter";

/// Signs a hashed message. The same key and message give the same signature.
///
/// # Errors
///
/// [`Error::LimbOutOfRange`] if the message is not an element of GF(p^5).
pub fn sign(key: &SigningKey, hashed_message: &[u8; 40]) -> Result<[u8; 80], Error> {
    respond(key, hashed_message, &key.nonce(NONCE_TAG, HASH_IDENTITY, None, hashed_message))
}

/// [`sign`] with `randomness` in the nonce. That hardens it against fault attacks; poor randomness does no harm.
///
/// # Errors
///
/// Those of [`sign`].
pub fn sign_randomized(key: &SigningKey, hashed_message: &[u8; 40], randomness: &[u8; 32]) -> Result<[u8; 80], Error> {
    respond(key, hashed_message, &key.nonce(NONCE_TAG, HASH_IDENTITY, Some(randomness), hashed_message))
}

/// Signs with the caller's nonce, to reproduce test vectors. **A nonce that is reused, biased or known gives away
/// the key.**
///
/// # Errors
///
/// Those of [`sign`], and [`Error::ZeroSecret`] for the nonce 0.
pub fn hazmat_sign_with_nonce(key: &SigningKey, hashed_message: &[u8; 40], nonce: &Scalar) -> Result<[u8; 80], Error> {
    if *nonce == Scalar::ZERO { Err(Error::ZeroSecret) } else { respond(key, hashed_message, nonce) }
}

fn respond(key: &SigningKey, hashed_message: &[u8; 40], nonce: &Scalar) -> Result<[u8; 80], Error> {
    let message = Fp5::decode(hashed_message)?;
    let r = Zeroizing::new(Point::mul_generator(nonce)).0.encode();
    let e = to_scalar(challenge(&r, &message.0));
    let product = Zeroizing::new(e * key.secret);
    Ok(join([(*nonce - *product).encode(), e.encode()]))
}

/// Checks a signature.
///
/// # Errors
///
/// [`Error::LimbOutOfRange`], [`Error::NeutralPublicKey`], [`Error::ScalarOutOfRange`] or [`Error::NotAPoint`] for
/// malformed input, and otherwise [`Error::BadSignature`].
pub fn verify(public_key: &[u8; 40], hashed_message: &[u8; 40], signature: &[u8; 80]) -> Result<(), Error> {
    let claim = Claim::parse(public_key, hashed_message, signature)?;
    let r = Point::mul_add_vartime(&claim.s, &claim.e, &Point::decode(public_key)?);
    claim.verdict(challenge(&r.0.encode(), &claim.message.0))
}
