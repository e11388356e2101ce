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
mod encoding;
mod hash;
mod single;

#[cfg(feature = "msm")]
pub use batch::{verify_batch, verify_batch_with};
pub use encoding::Signature;
pub use hash::{ChallengeHash, Sha512};
pub use single::{sign, sign_with, verify, verify_with};
