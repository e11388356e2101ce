//! Signatures on ecGFp5.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use bytemuck::CheckedBitPattern;
use ecgfp5::schnorr::{self, Sha512, Signature};
use ecgfp5::{Fp, SigningKey, VerifyingKey, lighter};

use crate::borrow::{Items, give, handle, known, structs};
use crate::options::Settings;
use crate::status::{Failure, Result, boundary, try_collect};
use crate::*;
use msm_scheme::*;

/// A signature scheme on ecGFp5. Keys have 40 bytes and signatures 80. One key can serve both schemes.
#[repr(u32)]
#[derive(Clone, Copy, CheckedBitPattern)]
pub enum msm_scheme {
    /// That of the Lighter exchange. A message is the 40 bytes that msm_ecgfp5_hash or msm_ecgfp5_hash_fields gives.
    MSM_SCHEME_LIGHTER = 1,
    /// Schnorr's (R, s) with SHA-512. A message is any bytes.
    MSM_SCHEME_SCHNORR = 2,
}

/// A signature, with what it signs.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct msm_signed {
    /// 40 bytes.
    pub public_key: *const u8,
    /// The message.
    pub message: *const c_void,
    /// The bytes of the message.
    pub message_size: usize,
    /// 80 bytes.
    pub signature: *const u8,
}

/// Writes the public key of a secret key, which is a little-endian integer from 1 to below the group's order.
/// cbindgen:ptrs-as-arrays=[[secret_key; 40], [public_key; 40]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_ecgfp5_public_key(
    secret_key: *const u8,
    public_key: *mut u8,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe {
        boundary(error, || {
            give("public_key", public_key.cast(), || Ok(signing_key(secret_key)?.verifying_key().encode()))
        })
    }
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
    unsafe {
        boundary(error, || {
            give("hash", hash.cast(), || Ok(lighter::hash_bytes(Items::new("data", data, size, 0, 1)?.bytes)?))
        })
    }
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
    unsafe {
        boundary(error, || {
            give("hash", hash.cast(), || {
                let fields = structs("fields", fields, count)?.map(|field| Ok(Fp::decode(&field.to_le_bytes())?));
                Ok(lighter::poseidon2::hash_to_quintic_extension(&try_collect(fields)?).encode())
            })
        })
    }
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
            let (key, message) = (signing_key(secret_key)?, Items::new("message", message, message_size, 0, 1)?.bytes);
            give("signature", signature.cast(), || match (known(scheme)?, randomness.cast::<[u8; 32]>().as_ref()) {
                (MSM_SCHEME_LIGHTER, None) => Ok(lighter::sign(&key, hashed(message)?)?),
                (MSM_SCHEME_LIGHTER, Some(bytes)) => Ok(lighter::sign_randomized(&key, hashed(message)?, bytes)?),
                (MSM_SCHEME_SCHNORR, bytes) => Ok(schnorr::sign_with::<Sha512>(&key, message, bytes).encode()),
            })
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
        boundary(error, || {
            let (scheme, settings) = (known(scheme)?, Settings::read(options)?);
            let all = try_collect(structs("signatures", signatures, count)?.map(|signed| {
                let message = Items::new("message", signed.message, signed.message_size, 0, 1)?.bytes;
                Ok((
                    handle("public_key", signed.public_key.cast())?,
                    message,
                    handle("signature", signed.signature.cast())?,
                ))
            }))?;
            let outcomes = match scheme {
                MSM_SCHEME_LIGHTER => verify_lighter(&all)?,
                MSM_SCHEME_SCHNORR => verify_schnorr(&all, settings)?,
            };
            for (index, outcome) in outcomes.iter().enumerate().filter(|_| !verdicts.is_null()) {
                let status = outcome.map_or_else(|error| Failure::from(error).status, |()| msm_status::MSM_OK);
                verdicts.add(index).write_unaligned(status);
            }
            let blame = |(index, outcome): (usize, Verdict)| {
                outcome.map_err(|error| Failure::from(error).at("signature", index))
            };
            outcomes.into_iter().enumerate().try_for_each(blame)
        })
    }
}

type Signed<'a> = (&'a [u8; 40], &'a [u8], &'a [u8; 80]);
type Verdict = std::result::Result<(), ecgfp5::Error>;

/// # Safety
///
/// `bytes` is null, or 40 readable bytes.
unsafe fn signing_key(bytes: *const u8) -> Result<SigningKey> {
    // SAFETY: the caller's promise.
    Ok(SigningKey::decode(unsafe { handle("secret_key", bytes.cast()) }?)?)
}

fn hashed(message: &[u8]) -> Result<&[u8; 40]> {
    let wrong =
        |_| msm_status::MSM_ERROR_LENGTH.because(format_args!("a Lighter message has 40 bytes, not {}", message.len()));
    message.try_into().map_err(wrong)
}

fn verify_lighter(all: &[Signed<'_>]) -> Result<Vec<Verdict>> {
    let all = try_collect(all.iter().map(|&(key, message, signature)| Ok((key, hashed(message)?, signature))))?;
    let mut verdicts = status::reserve(all.len())?;
    match all[..] {
        [(key, message, signature)] => verdicts.push(lighter::verify(key, message, signature)),
        _ => verdicts.extend(lighter::verify_each(all)),
    }
    Ok(verdicts)
}

/// One random combination of the well-formed signatures, and each on its own only if that fails.
fn verify_schnorr(all: &[Signed<'_>], settings: Settings<'_>) -> Result<Vec<Verdict>> {
    let decode = |&(key, message, signature)| Ok((VerifyingKey::decode(key)?, message, Signature::decode(signature)?));
    let decoded: Vec<std::result::Result<_, ecgfp5::Error>> = try_collect(all.iter().map(|signed| Ok(decode(signed))))?;
    let mut batch = status::reserve(all.len())?;
    batch.extend(decoded.iter().flatten().map(|(key, message, signature)| (key, *message, signature)));
    let rng = &mut getrandom::rand_core::UnwrapErr(getrandom::SysRng);
    let all_match = batch.len() > 1
        && match settings.run(|options| schnorr::verify_batch_with::<Sha512, _>(&batch, rng, options)) {
            Err(ecgfp5::Error::Msm(error)) => return Err(error.into()),
            outcome => outcome.is_ok(),
        };
    try_collect(decoded.iter().map(|signed| match signed {
        Ok((key, message, signature)) if !all_match => Ok(schnorr::verify(key, message, signature)),
        _ => Ok(signed.as_ref().map(drop).map_err(|&error| error)),
    }))
}
