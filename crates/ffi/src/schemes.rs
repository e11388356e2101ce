//! The work of the calls on signatures. Each function has the arguments and the safety contract of its call.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use ecgfp5::schnorr::{self, Sha512, Signature};
use ecgfp5::{Fp, SigningKey, VerifyingKey, lighter};

use crate::pointers::{give, handle, items, known, structs};
use crate::settings::{Settings, msm_options};
use crate::status::{Failure, Result, msm_status, reserve, try_collect};
use crate::types::msm_scheme::{self, *};
use crate::types::msm_signed;

pub(crate) unsafe fn public_key(secret_key: *const u8, public_key: *mut u8) -> Result<()> {
    // SAFETY: the header's rules.
    unsafe { give("public_key", public_key.cast(), || Ok(signing_key(secret_key)?.verifying_key().encode())) }
}

pub(crate) unsafe fn hash(data: *const c_void, size: usize, hash: *mut u8) -> Result<()> {
    // SAFETY: the header's rules.
    unsafe { give("hash", hash.cast(), || Ok(lighter::hash_bytes(bytes("data", data, size)?)?)) }
}

pub(crate) unsafe fn hash_fields(fields: *const u64, count: usize, hash: *mut u8) -> Result<()> {
    // SAFETY: the header's rules.
    unsafe {
        give("hash", hash.cast(), || {
            let fields = structs("fields", fields, count)?.map(|field| Ok(Fp::decode(&field.to_le_bytes())?));
            Ok(lighter::poseidon2::hash_to_quintic_extension(&try_collect(fields)?).encode())
        })
    }
}

pub(crate) unsafe fn sign(
    scheme: MaybeUninit<msm_scheme>,
    secret_key: *const u8,
    message: *const c_void,
    message_size: usize,
    randomness: *const u8,
    signature: *mut u8,
) -> Result<()> {
    // SAFETY: the header's rules.
    unsafe {
        let (key, message) = (signing_key(secret_key)?, bytes("message", message, message_size)?);
        give("signature", signature.cast(), || match (known(scheme)?, randomness.cast::<[u8; 32]>().as_ref()) {
            (MSM_SCHEME_LIGHTER, None) => Ok(lighter::sign(&key, hashed(message)?)?),
            (MSM_SCHEME_LIGHTER, Some(bytes)) => Ok(lighter::sign_randomized(&key, hashed(message)?, bytes)?),
            (MSM_SCHEME_SCHNORR, bytes) => Ok(schnorr::sign_with::<Sha512>(&key, message, bytes).encode()),
        })
    }
}

pub(crate) unsafe fn verify(
    scheme: MaybeUninit<msm_scheme>,
    signatures: *const msm_signed,
    count: usize,
    verdicts: *mut msm_status,
    options: *const msm_options,
) -> Result<()> {
    // SAFETY: the header's rules.
    unsafe {
        let (scheme, settings) = (known(scheme)?, Settings::read(options)?);
        let all = try_collect(structs("signatures", signatures, count)?.map(|signed| {
            let message = bytes("message", signed.message, signed.message_size)?;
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
        let blame =
            |(index, outcome): (usize, Verdict)| outcome.map_err(|error| Failure::from(error).at("signature", index));
        outcomes.into_iter().enumerate().try_for_each(blame)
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

/// # Safety
///
/// As for [`items`].
unsafe fn bytes<'a>(name: &str, data: *const c_void, size: usize) -> Result<&'a [u8]> {
    // SAFETY: the caller's promise.
    Ok(if size == 0 { &[] } else { unsafe { items(name, data, 1, 0, size) }?.get(0) })
}

fn hashed(message: &[u8]) -> Result<&[u8; 40]> {
    let wrong =
        |_| msm_status::MSM_ERROR_LENGTH.because(format_args!("a Lighter message has 40 bytes, not {}", message.len()));
    message.try_into().map_err(wrong)
}

fn verify_lighter(all: &[Signed<'_>]) -> Result<Vec<Verdict>> {
    let all = try_collect(all.iter().map(|&(key, message, signature)| Ok((key, hashed(message)?, signature))))?;
    let mut verdicts = reserve(all.len())?;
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
    let mut batch = reserve(all.len())?;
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
