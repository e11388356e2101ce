//! Many signatures in one multi-scalar multiplication.

use alloc::vec::Vec;

use crypto_bigint::U320;
use msm_engine::Options;
use rand_core::CryptoRng;

use super::encoding::Signature;
use super::hash::{ChallengeHash, Sha512};
use crate::arith::Quintic;
use crate::curve::{Fractional, Product};
use crate::error::Error;
use crate::keys::VerifyingKey;
use crate::lanes::{self, Task, Vector};
use crate::multi::msm_with_vartime;
use crate::point::Point;
use crate::scalar::Scalar;

type Signed<'a> = (&'a VerifyingKey, &'a [u8], &'a Signature);

/// Checks that every `(key, message, signature)` is valid under the default hash. An empty batch is.
///
/// Each equation is weighted by 128 bits from `rng`, which the signers must not be able to predict. A batch with
/// a bad signature then passes with a probability of at most 2^−128. To find the bad one, use
/// [`verify`](super::verify).
///
/// # Errors
///
/// [`Error::NotAPoint`] if some `R` is none, [`Error::Msm`] if memory runs out, and otherwise
/// [`Error::BadSignature`].
pub fn verify_batch<R: CryptoRng + ?Sized>(
    batch: &[(&VerifyingKey, &[u8], &Signature)],
    rng: &mut R,
) -> Result<(), Error> {
    verify_batch_with::<Sha512, R>(batch, rng, Options::new())
}

/// [`verify_batch`] with the hash `H`, and with `options` for the multi-scalar multiplication. Their back end also
/// caps the rest of the work.
///
/// # Errors
///
/// Those of [`verify_batch`], and [`Error::Msm`] if `options` cannot be met.
pub fn verify_batch_with<'o, H: ChallengeHash, R: CryptoRng + ?Sized>(
    batch: &[(&VerifyingKey, &[u8], &Signature)],
    rng: &mut R,
    options: impl Into<Options<'o>>,
) -> Result<(), Error> {
    let options = options.into();
    let backend = options.chosen_backend()?;
    let (mut points, mut scalars) = (reserve(2 * batch.len())?, reserve(2 * batch.len())?);
    lanes::dispatch(backend, DecodeCommitments { batch, points: &mut points })?;
    scalars.extend(batch.iter().map(|_| {
        let mut bytes = [0; 16];
        rng.fill_bytes(&mut bytes);
        Scalar(U320::from_u128(u128::from_le_bytes(bytes)))
    }));
    // With the weights w: Σ w·R + Σ (w·e)·Q = (Σ w·s)·G.
    let mut response = Scalar::ZERO;
    for (index, (key, message, signature)) in batch.iter().enumerate() {
        let weight = scalars[index];
        points.push(key.point);
        scalars.push(weight * H::challenge(&signature.r.encode(), &key.bytes, message));
        response += weight * signature.s;
    }
    let expected = Point(lanes::dispatch_single(backend, Product { point: None, scalar: &response }));
    if msm_with_vartime(&points, &scalars, options)? == expected { Ok(()) } else { Err(Error::BadSignature) }
}

fn reserve<T>(count: usize) -> Result<Vec<T>, msm_engine::Error> {
    let mut items = Vec::new();
    let refused = |_| msm_engine::Error::OutOfMemory { bytes: count.saturating_mul(size_of::<T>()) };
    items.try_reserve_exact(count).map_err(refused)?;
    Ok(items)
}

/// Appends the point `R` of each signature.
struct DecodeCommitments<'a> {
    batch: &'a [Signed<'a>],
    points: &'a mut Vec<Point>,
}

impl Task for DecodeCommitments<'_> {
    type Output = Result<(), Error>;

    fn run<F: Vector>(self, cpu: F::Cpu) -> Result<(), Error> {
        let word = F::zero(cpu);
        for group in self.batch.chunks(F::WIDTH) {
            let (points, valid) = outlined!(word, {
                Fractional::decode(&Quintic::gather(word, |lane| &group[lane.min(group.len() - 1)].2.r.0))
            });
            if F::bits(!valid) != 0 {
                return Err(Error::NotAPoint);
            }
            self.points.extend((0..group.len()).map(|lane| {
                let [x, z, u, t] = [&points.x, &points.z, &points.u, &points.t].map(|element| element.lane(lane));
                Point(Fractional { x, z, u, t })
            }));
        }
        Ok(())
    }
}
