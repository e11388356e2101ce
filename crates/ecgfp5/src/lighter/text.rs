//! Hashing text to a message.

use super::poseidon2;
use crate::error::Error;
use crate::field::{Fp, Fp5};

/// Hashes text, such as an authentication token, to a message for [`sign`](super::sign) and
/// [`verify`](super::verify).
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
