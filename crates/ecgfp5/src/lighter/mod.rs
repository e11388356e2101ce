//! The signatures of the Lighter exchange.
//!
//! A message is first hashed to an element `m` of GF(p^5). With the secret `x` and a nonce `k`, the signature is
//! `s ‖ e`, where `e` is the Poseidon2 hash of `k·G` and `m`, and `s = k − e·x`. The public key is not hashed, so
//! a signature can be moved to a related key: put the key or its account in the message.
//!
//! ```
//! use ecgfp5::{SigningKey, lighter};
//!
//! let key = SigningKey::decode(&[7; 40])?;
//! let hashed_message = lighter::hash_bytes(b"1700000000:12345:5")?;
//! let signature = lighter::sign(&key, &hashed_message)?;
//! lighter::verify(&key.verifying_key().encode(), &hashed_message, &signature)?;
//! # Ok::<(), ecgfp5::Error>(())
//! ```

mod constants;
mod many;
pub mod poseidon2;

use zeroize::Zeroizing;

pub use many::verify_each;

use crate::arith::{Base, Quintic};
use crate::keys::{join, split};
use crate::{Error, Fp, Fp5, Point, Scalar, SigningKey};

const NONCE_TAG: &str = "ecgfp5/lighter/nonce/v1";
const HASH_IDENTITY: &[u8] = b"poseidon2/goldilocks/12/lighter";

/// Hashes text, such as an authentication token, to a message for [`sign`] and [`verify`].
///
/// Each 8 bytes are one little-endian element, and the last is filled with zeros. The length is not hashed, so of the
/// messages that differ only by an ending that leaves no trace, this accepts the shortest alone. The fields of
/// a transaction do end in zero bytes: give them to [`poseidon2::hash_to_quintic_extension`].
///
/// # Errors
///
/// - [`Error::LimbOutOfRange`] if an element is p or more, which never happens with UTF-8.
/// - [`Error::AmbiguousEnding`] if the last byte is zero, or if the last element equals the one that it overwrites in
///   the sponge and does not begin a block. Text that was not crafted for it does that with a probability of 2^−64.
pub fn hash_bytes(message: &[u8]) -> Result<[u8; 40], Error> {
    let (mut state, mut last_is_traceless) = ([Fp::ZERO; 12], false);
    for block in message.chunks(8 * poseidon2::RATE) {
        for (index, chunk) in block.chunks(8).enumerate() {
            let mut padded = [0; 8];
            padded[..chunk.len()].copy_from_slice(chunk);
            let element = Fp::decode(&padded)?;
            // The first element of a block causes a permutation, whatever its value.
            last_is_traceless = (index > 0) & (element == state[index]);
            state[index] = element;
        }
        poseidon2::permute(&mut state);
    }
    if last_is_traceless | (message.last() == Some(&0)) {
        return Err(Error::AmbiguousEnding);
    }
    Ok(Fp5::new(five!(|i| state[i])).encode())
}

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

/// The inputs of a verification, with their ranges checked.
#[derive(Clone, Copy, Default)]
struct Claim {
    public_key: Fp5,
    message: Fp5,
    s: Scalar,
    e: Scalar,
}

impl Claim {
    fn parse(public_key: &[u8; 40], hashed_message: &[u8; 40], signature: &[u8; 80]) -> Result<Self, Error> {
        let (public_key, message) = (Fp5::decode(public_key)?, Fp5::decode(hashed_message)?);
        if public_key == Fp5::ZERO {
            return Err(Error::NeutralPublicKey);
        }
        let [s, e] = split(signature);
        Ok(Self { public_key, message, s: Scalar::decode(s)?, e: Scalar::decode(e)? })
    }

    fn verdict(&self, challenge: Quintic<Fp>) -> Result<(), Error> {
        if to_scalar(challenge) == self.e { Ok(()) } else { Err(Error::BadSignature) }
    }
}

#[inline(always)]
fn challenge<F: Base>(r: &Quintic<F>, message: &Quintic<F>) -> Quintic<F> {
    poseidon2::to_quintic(r.word(), r.0.into_iter().chain(message.0))
}

fn to_scalar(challenge: Quintic<Fp>) -> Scalar {
    Scalar::decode_reduce(&Fp5(challenge).encode())
}
