//! Blobs that every run has alike.

use c_kzg::{BYTES_PER_BLOB, Blob};
use sha2::{Digest, Sha256};

pub(crate) fn random_blob(seed: u8) -> Blob {
    let mut bytes = vec![0; BYTES_PER_BLOB];
    for (index, element) in bytes.chunks_mut(32).enumerate() {
        element.copy_from_slice(&Sha256::digest([&[seed], &index.to_le_bytes()[..]].concat()));
        // The order's first byte is 0x73.
        element[0] %= 0x73;
    }
    Blob::from_bytes(&bytes).unwrap()
}
