//! Keys, and both signature schemes.

use std::collections::HashSet;

use ecgfp5::lighter::poseidon2::hash_to_quintic_extension;
use ecgfp5::schnorr::{self, ChallengeHash, Signature};
use ecgfp5::{Error, Fp, Point, Scalar, SigningKey, VerifyingKey, lighter};
use msm_testkit::cases;
use num_bigint::BigUint;
use proptest::collection::vec;
use proptest::prelude::*;
use sha2::{Digest, Sha256, Sha512};
use signature::{RandomizedSigner, Signer, Verifier};

use crate::inputs::{self, rng};
use crate::model::{self, N};

pub(crate) struct OtherHash;

impl ChallengeHash for OtherHash {
    fn challenge(r: &[u8; 40], public_key: &[u8; 40], message: &[u8]) -> Scalar {
        Scalar::decode_reduce(&Sha256::digest([r, public_key, message].concat()))
    }
}

fn key(seed: u64) -> SigningKey {
    SigningKey::generate(&mut rng(seed))
}

fn secret(key: &SigningKey) -> Scalar {
    Scalar::decode(&key.encode()).unwrap()
}

pub(crate) fn not_a_point() -> [u8; 40] {
    (1..).map(|byte| [byte; 40]).find(|bytes| !model::is_encoding(&model::Element::decode(bytes))).unwrap()
}

fn halves(signature: &[u8; 80]) -> [[u8; 40]; 2] {
    signature.as_chunks().0.try_into().unwrap()
}

pub(crate) fn with_half(mut signature: [u8; 80], index: usize, half: [u8; 40]) -> [u8; 80] {
    signature.as_chunks_mut().0[index] = half;
    signature
}

/// The same scalar, plus n.
fn unreduced(half: [u8; 40]) -> [u8; 40] {
    model::bytes(&(BigUint::from_bytes_le(&half) + &*N))
}

fn bit_flips<const N: usize>(bytes: [u8; N]) -> impl Iterator<Item = [u8; N]> {
    (0..8 * N).map(move |bit| std::array::from_fn(|i| bytes[i] ^ u8::from(i == bit / 8) << (bit % 8)))
}

/// The nonce, as the manual specifies it.
fn nonce(fields: [&[u8]; 5]) -> Scalar {
    let framed = fields.map(|field| [&(field.len() as u64).to_le_bytes(), field].concat());
    inputs::scalar(&BigUint::from_bytes_le(&Sha512::digest(framed.concat())))
}

#[test]
fn bad_keys_are_refused() {
    assert_eq!(SigningKey::decode(&[0; 40]).err(), Some(Error::ZeroSecret));
    assert_eq!(SigningKey::decode(&model::bytes(&N)).err(), Some(Error::ScalarOutOfRange));
    assert_eq!(VerifyingKey::decode(&[0; 40]), Err(Error::NeutralPublicKey));
    assert_eq!(VerifyingKey::decode(&[0xff; 40]), Err(Error::LimbOutOfRange));
    assert_eq!(VerifyingKey::decode(&not_a_point()), Err(Error::NotAPoint));
    let public = key(1).verifying_key();
    assert_eq!(VerifyingKey::decode(&public.encode()), Ok(public));
    assert_eq!(public.point(), Point::GENERATOR * secret(&key(1)));
}

#[test]
fn secrets_are_not_printed() {
    let key = key(2);
    assert_eq!(format!("{:?}", secret(&key)), "Scalar(..)");
    assert_eq!(format!("{key:?}"), format!("SigningKey {{ public: {:?}, .. }}", key.verifying_key().point()));
}

#[test]
fn signatures_follow_the_documented_format() {
    let (key, message) = (key(3), [5; 40]);
    let public = key.verifying_key().encode();
    let challenge = |r: &[u8; 40]| {
        Scalar::decode_reduce(&Sha512::digest([b"ecgfp5/schnorr/sha512/v1", &r[..], &public, &message].concat()))
    };
    let k = nonce([b"ecgfp5/schnorr/nonce/v1", &challenge(&[0; 40]).encode(), &*key.encode(), b"", &message]);
    let r = (Point::GENERATOR * k).encode();
    assert_eq!(halves(&schnorr::sign(&key, &message).encode()), [r, (k + challenge(&r) * secret(&key)).encode()]);

    let k = nonce([b"ecgfp5/lighter/nonce/v1", b"poseidon2/goldilocks/12/lighter", &*key.encode(), &[9; 32], &message]);
    assert_eq!(lighter::sign_randomized(&key, &message, &[9; 32]), lighter::hazmat_sign_with_nonce(&key, &message, &k));
}

#[test]
fn nonces_differ_across_schemes_hashes_keys_messages_and_randomness() {
    let mut commitments = Vec::new();
    for (key, message) in [(key(4), [0; 40]), (key(4), [1; 40]), (key(5), [0; 40])] {
        for randomness in [None, Some(&[0; 32]), Some(&[1; 32])] {
            commitments.push(halves(&schnorr::sign_with::<schnorr::Sha512>(&key, &message, randomness).encode())[0]);
            commitments.push(halves(&schnorr::sign_with::<OtherHash>(&key, &message, randomness).encode())[0]);
            let signature = match randomness {
                None => lighter::sign(&key, &message),
                Some(randomness) => lighter::sign_randomized(&key, &message, randomness),
            };
            let [s, e] = halves(&signature.unwrap()).map(|half| Scalar::decode(&half).unwrap());
            commitments.push(Point::mul_generator(&(s + e * secret(&key))).encode());
        }
    }
    assert_eq!(commitments.iter().collect::<HashSet<_>>().len(), 27);
}

#[test]
fn schnorr_refuses_forgeries() {
    let (signer, message) = (key(6), *b"sell");
    let (public, signature) = (signer.verifying_key(), schnorr::sign(&signer, &message));
    let verify = |bytes: [u8; 80]| schnorr::verify(&public, &message, &Signature::decode(&bytes)?);
    let bytes = signature.encode();
    assert_eq!(verify(bytes), Ok(()));
    assert!(bit_flips(bytes).all(|bytes| verify(bytes).is_err()));
    assert!(bit_flips(message).all(|other| schnorr::verify(&public, &other, &signature) == Err(Error::BadSignature)));
    assert_eq!(verify([0; 80]), Err(Error::BadSignature));
    assert_eq!(verify(with_half(bytes, 0, not_a_point())), Err(Error::NotAPoint));
    assert_eq!(verify(with_half(bytes, 0, [0xff; 40])), Err(Error::LimbOutOfRange));
    assert_eq!(verify(with_half(bytes, 1, unreduced(halves(&bytes)[1]))), Err(Error::ScalarOutOfRange));
    assert_eq!(Signature::try_from(&bytes[1..]), Err(Error::SignatureLength(79)));

    // If the challenge left out the key, s + e would be a signature for Q + G.
    let [r, s] = halves(&bytes);
    let moved = Scalar::decode(&s).unwrap() + schnorr::Sha512::challenge(&r, &public.encode(), &message);
    let moved = Signature::decode(&with_half(bytes, 1, moved.encode())).unwrap();
    let related = VerifyingKey::decode(&(public.point() + Point::GENERATOR).encode()).unwrap();
    assert_eq!(schnorr::verify(&related, &message, &moved), Err(Error::BadSignature));

    let other = schnorr::sign_with::<OtherHash>(&signer, &message, None);
    assert_eq!(schnorr::verify_with::<OtherHash>(&public, &message, &other), Ok(()));
    assert_eq!(schnorr::verify(&public, &message, &other), Err(Error::BadSignature));
}

#[test]
fn schnorr_works_through_the_signature_traits() {
    let signer = key(7);
    let (plain, randomized) = (signer.sign(b""), signer.sign_with_rng(&mut rng(7), b""));
    assert_eq!(plain, schnorr::sign(&signer, b""));
    assert_ne!(plain, randomized);
    for signature in [plain, randomized] {
        assert!(signer.verifying_key().verify(b"", &signature).is_ok());
        assert!(signer.verifying_key().verify(b"\0", &signature).is_err());
    }
}

#[test]
fn lighter_refuses_forgeries_alone_and_in_lanes() {
    let (signer, message) = (key(8), [0; 40]);
    let (public, signature) = (signer.verifying_key().encode(), lighter::sign(&signer, &message).unwrap());
    let [s, e] = halves(&signature);
    let zero_plus_p = model::bytes(&Fp::MODULUS.into());
    // Without the check of the key, anyone could make this signature.
    let for_neutral = lighter::hazmat_sign_with_nonce(&signer, &message, &Scalar::ONE).unwrap();
    let for_neutral = with_half(for_neutral, 0, Scalar::ONE.encode());
    let named = [
        ((public, message, signature), Ok(())),
        ((public, message, with_half(signature, 0, unreduced(s))), Err(Error::ScalarOutOfRange)),
        ((public, message, with_half(signature, 1, unreduced(e))), Err(Error::ScalarOutOfRange)),
        ((public, zero_plus_p, signature), Err(Error::LimbOutOfRange)),
        ((zero_plus_p, message, for_neutral), Err(Error::LimbOutOfRange)),
        (([0; 40], message, for_neutral), Err(Error::NeutralPublicKey)),
        ((not_a_point(), message, for_neutral), Err(Error::NotAPoint)),
        ((public, message, [0; 80]), Err(Error::BadSignature)),
    ];
    let mut cases: Vec<_> = named.iter().map(|case| case.0).collect();
    cases.extend(bit_flips(public).map(|public| (public, message, signature)));
    cases.extend(bit_flips(message).map(|message| (public, message, signature)));
    cases.extend(bit_flips(signature).map(|signature| (public, message, signature)));

    let borrowed = cases.iter().map(|(key, message, signature)| (key, message, signature));
    let alone: Vec<_> =
        borrowed.clone().map(|(key, message, signature)| lighter::verify(key, message, signature)).collect();
    assert_eq!(alone[..named.len()], named.map(|case| case.1));
    assert!(alone[1..].iter().all(Result::is_err));
    assert_eq!(lighter::verify_each(borrowed).collect::<Vec<_>>(), alone);
}

#[test]
fn lighter_refuses_to_sign_bad_input() {
    assert_eq!(lighter::sign(&key(9), &[0xff; 40]), Err(Error::LimbOutOfRange));
    assert_eq!(lighter::hazmat_sign_with_nonce(&key(9), &[0; 40], &Scalar::ZERO), Err(Error::ZeroSecret));
    assert_eq!(lighter::hash_bytes(&[0xff; 8]), Err(Error::LimbOutOfRange));
    assert_eq!(lighter::poseidon2::hash_n_to_one(&[]), None);
}

/// The elements of a message, filled with zeros.
fn elements(message: &[u8]) -> Vec<Fp> {
    message.chunks(8).map(|chunk| Fp::new(BigUint::from_bytes_le(chunk).try_into().unwrap())).collect()
}

#[test]
fn text_hashes_as_its_elements_do() {
    proptest!(cases(8), |(text in vec(0..0x80u8, 200), last in 1..0x80u8)| {
        for length in [0, 1, 6, 7, 8, 62, 63, 64, 71, 72, 127, 128, 200] {
            let text = [&text[..length], &[last]].concat();
            assert_eq!(lighter::hash_bytes(&text), Ok(hash_to_quintic_extension(&elements(&text)).encode()));
        }
    });
    assert_eq!(lighter::hash_bytes(b""), Ok(hash_to_quintic_extension(&[]).encode()));
}

/// Each longer message goes on with zeros, and then with the part of the state that the text left in place.
#[test]
fn messages_that_collide_with_a_shorter_one_are_refused() {
    proptest!(cases(64), |(text in vec(1..0x80u8, 1..200))| {
        let (full_blocks, mut state) = ((text.len() - 1) / 64, [Fp::ZERO; 8]);
        lighter::poseidon2::hash(&elements(&text[..64 * full_blocks]), &mut state);
        let mut longest = text.clone();
        longest.resize(text.len().next_multiple_of(8), 0);
        let left_in_place = &state[longest.len() / 8 - 8 * full_blocks..];
        longest.extend(left_in_place.iter().flat_map(|element| element.value().to_le_bytes()));
        let hash = lighter::hash_bytes(&text).unwrap();
        for longer in (text.len() + 1..=longest.len()).map(|length| &longest[..length]) {
            let collides = hash_to_quintic_extension(&elements(longer)).encode() == hash;
            assert!(collides || longer.len() % 8 != 0);
            let is_refused = lighter::hash_bytes(longer) == Err(Error::AmbiguousEnding);
            assert_eq!(is_refused, collides || longer.ends_with(&[0]));
        }
    });
    assert_eq!(lighter::hash_bytes(b"abc\0"), Err(Error::AmbiguousEnding));
}

#[test]
fn a_secret_of_n_or_more_can_be_read_as_lighter_does() {
    let reduced = Scalar::decode_reduce(&unreduced(*key(10).encode()));
    assert_eq!(SigningKey::from_scalar(&reduced).unwrap().verifying_key(), key(10).verifying_key());
}
