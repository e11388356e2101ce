//! Signatures on ecGFp5. A build without that group has the functions too, so that any program links.
#![cfg_attr(not(feature = "ecgfp5"), allow(unused_variables))]

use std::ffi::c_void;
use std::mem::MaybeUninit;

use crate::boundary::{boundary, msm_error};
#[cfg(feature = "ecgfp5")]
use crate::schemes;
use crate::settings::msm_options;
use crate::status::{msm_status, with_feature};
use crate::types::{msm_scheme, msm_signed};

/// Writes the public key of a secret key, which is a little-endian integer from 1 to below the group's order.
/// cbindgen:ptrs-as-arrays=[[secret_key; 40], [public_key; 40]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_ecgfp5_public_key(
    secret_key: *const u8,
    public_key: *mut u8,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe { boundary(error, || with_feature!("ecgfp5", schemes::public_key(secret_key, public_key))) }
}

/// Lighter's Poseidon2 hash of text, such as an authentication token. Each 8 bytes are a little-endian element below
/// 2^64 - 2^32 + 1, as they are in any text, and the last is filled with zeros. The length is not hashed, so a text that
/// would hash like a shorter one gives MSM_ERROR_PADDING: one that ends in a zero byte, or was crafted to that end.
/// cbindgen:ptrs-as-arrays=[[hash; 40]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_ecgfp5_hash(
    data: *const c_void,
    size: usize,
    hash: *mut u8,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe { boundary(error, || with_feature!("ecgfp5", schemes::hash(data, size, hash))) }
}

/// Lighter's Poseidon2 hash of the fields of a transaction, each below 2^64 - 2^32 + 1. The count is not hashed, and
/// lists of different lengths can collide, so the fields must determine it, as the type of a transaction does.
/// cbindgen:ptrs-as-arrays=[[hash; 40]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_ecgfp5_hash_fields(
    fields: *const u64,
    count: usize,
    hash: *mut u8,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe { boundary(error, || with_feature!("ecgfp5", schemes::hash_fields(fields, count, hash))) }
}

/// Signs a message. The nonce is a hash of the key, the message and `randomness`, which is 32 bytes or NULL.
/// cbindgen:ptrs-as-arrays=[[secret_key; 40], [signature; 80]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_ecgfp5_sign(
    scheme: MaybeUninit<msm_scheme>,
    secret_key: *const u8,
    message: *const c_void,
    message_size: usize,
    randomness: *const u8,
    signature: *mut u8,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe {
        boundary(error, || {
            with_feature!("ecgfp5", schemes::sign(scheme, secret_key, message, message_size, randomness, signature))
        })
    }
}

/// Returns MSM_OK if all of `count` signatures are valid, and otherwise the failure of the first that is not. Many at
/// once are several times faster each. `verdicts` is NULL, or gets the status of each signature, whether or not all are
/// valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_ecgfp5_verify(
    scheme: MaybeUninit<msm_scheme>,
    signatures: *const msm_signed,
    count: usize,
    verdicts: *mut msm_status,
    options: *const msm_options,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe {
        boundary(error, || with_feature!("ecgfp5", schemes::verify(scheme, signatures, count, verdicts, options)))
    }
}
