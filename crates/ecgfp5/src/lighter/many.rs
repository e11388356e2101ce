//! One signature in each lane.

use msm_field::Backend;

use super::claim::{Claim, challenge};
use super::single::verify;
use crate::arith::Quintic;
use crate::curve::{Fractional, vartime};
use crate::error::Error;
use crate::lanes::{self, MAX_WIDTH, Task, Vector};
use crate::scalar::FixedWindows;

type Signed<'a> = (&'a [u8; 40], &'a [u8; 40], &'a [u8; 80]);
type Verdict = Result<(), Error>;

/// Checks many signatures, and yields for each, in order, what [`verify`] returns.
///
/// An item is `(public_key, hashed_message, signature)`. Items are taken eight at a time and checked side by side in
/// SIMD lanes, on the calling thread and without allocating.
#[must_use = "nothing is checked until the verdicts are read"]
pub fn verify_each<'a>(
    signatures: impl IntoIterator<Item = (&'a [u8; 40], &'a [u8; 40], &'a [u8; 80])>,
) -> impl Iterator<Item = Result<(), Error>> {
    verify_on(lanes::backend(), signatures)
}

fn verify_on<'a>(backend: Backend, signatures: impl IntoIterator<Item = Signed<'a>>) -> impl Iterator<Item = Verdict> {
    let mut signatures = signatures.into_iter().fuse();
    let groups = core::iter::from_fn(move || {
        let (mut group, mut count) = ([signatures.next()?; MAX_WIDTH], 1);
        for (slot, signed) in group[1..].iter_mut().zip(&mut signatures) {
            (*slot, count) = (signed, count + 1);
        }
        Some(lanes::dispatch(backend, Group(&group[..count])).into_iter().take(count))
    });
    groups.flatten()
}

/// At most [`MAX_WIDTH`] signatures.
struct Group<'a>(&'a [Signed<'a>]);

impl Task for Group<'_> {
    type Output = [Verdict; MAX_WIDTH];

    fn run<F: Vector>(self, cpu: F::Cpu) -> Self::Output {
        let mut verdicts = [Err(Error::BadSignature); MAX_WIDTH];
        for (signatures, verdicts) in self.0.chunks(F::WIDTH).zip(verdicts.chunks_mut(F::WIDTH)) {
            match *signatures {
                [(key, message, signature)] => verdicts[0] = verify(key, message, signature),
                _ => verify_lanes(F::zero(cpu), signatures, verdicts),
            }
        }
        verdicts
    }
}

fn verify_lanes<F: Vector>(word: F, signatures: &[Signed<'_>], verdicts: &mut [Verdict]) {
    let mut parsed = [Ok(Claim::default()); MAX_WIDTH];
    for (claim, (key, message, signature)) in parsed.iter_mut().zip(signatures) {
        *claim = Claim::parse(key, message, signature);
    }
    // The formulas are complete, so idle lanes can compute on zeros.
    let claims = parsed.map(Result::unwrap_or_default);
    let s = claims.map(|claim| FixedWindows::new(&claim.s));
    let e = claims.map(|claim| FixedWindows::new(&claim.e));
    let (challenges, decoded) = outlined!(word, {
        let (keys, decoded) = Fractional::decode(&Quintic::gather(word, |lane| &claims[lane].public_key.0));
        let r = vartime::mul_add_lanes(&s, &e, &keys);
        (challenge(&r.encode(), &Quintic::gather(word, |lane| &claims[lane].message.0)), F::bits(decoded))
    });
    for (lane, verdict) in verdicts.iter_mut().enumerate() {
        *verdict = match parsed[lane] {
            Err(error) => Err(error),
            Ok(_) if decoded >> lane & 1 == 0 => Err(Error::NotAPoint),
            Ok(claim) => claim.verdict(challenges.lane(lane)),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{SigningKey, lighter};

    #[test]
    fn each_back_end_gives_each_signature_its_own_verdict() {
        let not_a_point = (1..).map(|byte| [byte; 40]).find(|bytes| crate::Point::validate(bytes).is_err()).unwrap();
        let cases: [_; 27] = core::array::from_fn(|index| {
            let (signer, mut message) = (SigningKey::decode(&[index as u8 + 1; 40]).unwrap(), [index as u8; 40]);
            let mut key = signer.verifying_key().encode();
            let mut signature = lighter::sign(&signer, &message).unwrap();
            let error = match index % 13 {
                1 => Some((key = [0; 40], Error::NeutralPublicKey)),
                3 => Some((key = not_a_point, Error::NotAPoint)),
                4 => Some((message[32..].fill(0xff), Error::LimbOutOfRange)),
                6 => Some((signature[79] = 0x80, Error::ScalarOutOfRange)),
                9 => Some((signature[0] ^= 1, Error::BadSignature)),
                10 => Some((signature = [0; 80], Error::BadSignature)),
                _ => None,
            };
            (key, message, signature, error.map_or(Ok(()), |((), error)| Err(error)))
        });
        for &backend in Backend::ALL {
            for count in [0, 1, 2, 5, 8, 9, 15, 27] {
                let verdicts = verify_on(backend, cases[..count].iter().map(|case| (&case.0, &case.1, &case.2)));
                assert!(verdicts.eq(cases[..count].iter().map(|case| case.3)), "{count} signatures on {backend}");
            }
        }
    }
}
