//! Multi-scalar multiplication, and batch verification.

use ecgfp5::msm::{self, Backend, Method, Options};
use ecgfp5::schnorr::{self, Signature};
use ecgfp5::{Error, Point, Scalar, SigningKey, VerifyingKey, msm_vartime, msm_with_vartime};
use msm_testkit::cases;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::inputs::{self, below_n, rng, scalar};
use crate::signatures::{OtherHash, not_a_point, with_half};

/// Terms whose points have known logarithms.
struct Sum {
    points: Vec<Point>,
    scalars: Vec<Scalar>,
    expected: Point,
}

impl Sum {
    /// `term(i)` picks a point from the neutral, P, −P and others, and gives its scalar.
    fn new(count: usize, mut term: impl FnMut(usize) -> (usize, Scalar)) -> Self {
        let base = Scalar::random(&mut rng(0));
        let mut pool = vec![(Scalar::ZERO, Point::NEUTRAL), (base, Point::mul_generator(&base))];
        pool.push((-base, -pool[1].1));
        let (mut points, mut scalars, mut logarithm) = (Vec::new(), Vec::new(), Scalar::ZERO);
        for (pick, scalar) in (0..count).map(&mut term) {
            while pool.len() <= pick {
                let (x, point) = pool[pool.len() - 1];
                pool.push((x + x + Scalar::ONE, point.double() + Point::GENERATOR));
            }
            logarithm += pool[pick].0 * scalar;
            points.push(pool[pick].1);
            scalars.push(scalar);
        }
        Self { points, scalars, expected: Point::mul_generator(&logarithm) }
    }

    fn check(&self, options: Options<'_>) {
        let sum = msm_with_vartime(&self.points, &self.scalars, options).unwrap();
        // Equality reads only half the coordinates, and an addition reads them all.
        assert_eq!(sum + Point::GENERATOR, self.expected + Point::GENERATOR, "{} points", self.points.len());
    }

    fn check_each_back_end(&self) {
        assert_eq!(msm_vartime(&self.points, &self.scalars), Ok(self.expected));
        for backend in [Backend::Portable, Backend::Float, Backend::Ifma] {
            self.check(Options::new().backend(backend));
        }
    }
}

#[test]
fn random_sums_of_many_sizes() {
    for count in (0..18).chain([63, 127, 128, 129, 300, 3001]) {
        proptest!(cases(1), |(factors in vec(below_n(), count))| {
            Sum::new(count, |i| (i + 3, scalar(&factors[i]))).check_each_back_end();
        });
    }
}

#[test]
fn repeats_opposites_and_the_neutral() {
    proptest!(cases(1), |(factors in vec(below_n(), 500))| {
        let fixed = scalar(&factors[499]);
        for count in [1, 2, 9, 500] {
            Sum::new(count, |_| (0, fixed)).check_each_back_end();
            Sum::new(count, |i| (1 + i % 2, fixed)).check_each_back_end();
            Sum::new(count, |i| (i % 5, scalar(&factors[i]))).check_each_back_end();
            Sum::new(count, |i| (i, [Scalar::ZERO, Scalar::ONE, -Scalar::ONE][i % 3])).check_each_back_end();
            Sum::new(count, |i| (i, Scalar::ZERO)).check_each_back_end();
        }
        // Each of these additions is a doubling, whose slope needs the curve's `a`.
        Sum::new(8192, |_| (1, fixed)).check_each_back_end();
    });
}

#[test]
fn extreme_scalars_at_every_width() {
    proptest!(cases(1), |(others in inputs::others())| {
        let scalars = inputs::scalars(&others);
        let sum = Sum::new(scalars.len(), |i| (i + 1, scalars[i]));
        for (method, widest) in [(Method::Buckets, 13), (Method::Straus, 8)] {
            for width in 1..=widest {
                sum.check(Options::new().method(method).window(width));
            }
        }
    });
}

#[test]
fn limits_are_kept_or_refused() {
    proptest!(cases(1), |(factors in vec(below_n(), 2000))| {
        let sum = Sum::new(2000, |i| (i, scalar(&factors[i])));
        sum.check(Options::new().threads(1).memory_limit(300_000));
        let tight = msm_with_vartime(&sum.points, &sum.scalars, Options::new().memory_limit(10));
        assert!(matches!(tight, Err(Error::Msm(msm::Error::MemoryLimit { limit: 10, .. }))));
        let mismatch = msm_vartime(&sum.points[..3], &sum.scalars[..4]).unwrap_err();
        assert_eq!(mismatch.to_string(), "there are 3 points but 4 scalars");
    });
}

type Signed = (VerifyingKey, Vec<u8>, Signature);

fn signed<H: schnorr::ChallengeHash>(count: usize) -> Vec<Signed> {
    // Keys repeat, as they do in use.
    let sign = |index: usize| {
        let (key, message) = (SigningKey::generate(&mut rng(index as u64 % 11)), vec![index as u8; index]);
        let signature = schnorr::sign_with::<H>(&key, &message, None);
        (key.verifying_key(), message, signature)
    };
    (0..count).map(sign).collect()
}

fn borrow(batch: &[Signed]) -> Vec<(&VerifyingKey, &[u8], &Signature)> {
    batch.iter().map(|(key, message, signature)| (key, &message[..], signature)).collect()
}

fn verify(batch: &[Signed]) -> Result<(), Error> {
    schnorr::verify_batch(&borrow(batch), &mut rng(5))
}

fn add_to_response(signature: &mut Signature, change: Scalar) {
    let s = Scalar::decode_reduce(&signature.encode()[40..]) + change;
    *signature = Signature::decode(&with_half(signature.encode(), 1, s.encode())).unwrap();
}

#[test]
fn good_batches_pass() {
    let batch = signed::<schnorr::Sha512>(200);
    for count in [0, 1, 2, 7, 8, 9, 200] {
        assert_eq!(verify(&batch[..count]), Ok(()));
    }
    for &backend in Backend::ALL {
        let options = Options::new().backend(backend);
        assert_eq!(
            schnorr::verify_batch_with::<schnorr::Sha512, _>(&borrow(&batch[..9]), &mut rng(6), options),
            Ok(())
        );
    }
    let other = signed::<OtherHash>(5);
    assert_eq!(schnorr::verify_batch_with::<OtherHash, _>(&borrow(&other), &mut rng(6), Options::new()), Ok(()));
    assert_eq!(verify(&other), Err(Error::BadSignature));
}

#[test]
fn one_bad_signature_fails_a_batch_from_any_position() {
    let good = signed::<schnorr::Sha512>(19);
    let no_point = Signature::decode(&with_half([0; 80], 0, not_a_point())).unwrap();
    for position in 0..good.len() {
        let spoiled = |spoil: &dyn Fn(&mut Signed)| {
            let mut batch = good.clone();
            spoil(&mut batch[position]);
            verify(&batch)
        };
        assert_eq!(spoiled(&|item| item.0 = good[(position + 1) % 11].0), Err(Error::BadSignature));
        assert_eq!(spoiled(&|item| item.1.push(0)), Err(Error::BadSignature));
        assert_eq!(spoiled(&|item| add_to_response(&mut item.2, Scalar::ONE)), Err(Error::BadSignature));
        assert_eq!(spoiled(&|item| item.2 = no_point), Err(Error::NotAPoint));
    }
}

#[test]
fn errors_that_cancel_in_a_plain_sum_fail_a_batch() {
    let mut batch = signed::<schnorr::Sha512>(2);
    add_to_response(&mut batch[0].2, Scalar::ONE);
    add_to_response(&mut batch[1].2, -Scalar::ONE);
    assert_eq!(verify(&batch), Err(Error::BadSignature));
}

#[test]
#[cfg(not(target_family = "wasm"))]
fn a_stack_of_128_kb_is_enough() {
    let work = || {
        assert_eq!(verify(&signed::<schnorr::Sha512>(40)), Ok(()));
        let (key, message) = (SigningKey::generate(&mut rng(7)), [0; 40]);
        let (public, signature) = (key.verifying_key().encode(), ecgfp5::lighter::sign(&key, &message).unwrap());
        assert!(ecgfp5::lighter::verify_each([(&public, &message, &signature); 9]).eq([Ok(()); 9]));
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(work).unwrap().join().unwrap();
}
