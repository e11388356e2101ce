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

mod claim;
mod constants;
mod many;
pub mod poseidon2;
mod single;
mod text;

pub use many::verify_each;
pub use single::{hazmat_sign_with_nonce, sign, sign_randomized, verify};
pub use text::hash_bytes;
