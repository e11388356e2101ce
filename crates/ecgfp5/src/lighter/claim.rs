//! What a signature claims, and the challenge that decides it.

use super::poseidon2;
use crate::arith::{Base, Quintic};
use crate::error::Error;
use crate::field::{Fp, Fp5};
use crate::keys::split;
use crate::scalar::Scalar;

/// The inputs of a verification, with their ranges checked.
#[derive(Clone, Copy, Default)]
pub(super) struct Claim {
    pub(super) public_key: Fp5,
    pub(super) message: Fp5,
    pub(super) s: Scalar,
    pub(super) e: Scalar,
}

impl Claim {
    pub(super) fn parse(public_key: &[u8; 40], hashed_message: &[u8; 40], signature: &[u8; 80]) -> Result<Self, Error> {
        let (public_key, message) = (Fp5::decode(public_key)?, Fp5::decode(hashed_message)?);
        if public_key == Fp5::ZERO {
            return Err(Error::NeutralPublicKey);
        }
        let [s, e] = split(signature);
        Ok(Self { public_key, message, s: Scalar::decode(s)?, e: Scalar::decode(e)? })
    }

    pub(super) fn verdict(&self, challenge: Quintic<Fp>) -> Result<(), Error> {
        if to_scalar(challenge) == self.e { Ok(()) } else { Err(Error::BadSignature) }
    }
}

#[inline(always)]
pub(super) fn challenge<F: Base>(r: &Quintic<F>, message: &Quintic<F>) -> Quintic<F> {
    poseidon2::to_quintic(r.word(), r.0.into_iter().chain(message.0))
}

pub(super) fn to_scalar(challenge: Quintic<Fp>) -> Scalar {
    Scalar::decode_reduce(&Fp5(challenge).encode())
}
