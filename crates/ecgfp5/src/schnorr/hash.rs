//! The hashes that make challenges.

use sha2::Digest;

use crate::scalar::Scalar;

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
