//! Times the main operations on one thread, and checks each result.
//!
//! `cargo run --release -p ecgfp5 --example speed`

use std::hint::black_box;
use std::iter::successors;
use std::time::Instant;

use ecgfp5::msm::{self, Options};
use ecgfp5::{Point, Scalar, SigningKey, lighter, msm_with_vartime, schnorr};
use rand_chacha::ChaCha8Rng;
use rand_core::SeedableRng;

const ROUNDS: usize = 7;
/// How many different inputs a single operation is timed on.
const SINGLES: usize = 64;
const BATCH: usize = 1024;

/// Prints the best time for each of the `count` items that `task` handles.
fn report<T: PartialEq>(name: &str, count: usize, expected: &T, mut task: impl FnMut() -> T) {
    let seconds = (0..ROUNDS).map(|_| {
        let start = Instant::now();
        let result = black_box(task());
        let seconds = start.elapsed().as_secs_f64();
        assert!(result == *expected, "{name} gave a wrong result");
        seconds
    });
    println!("{name:<42}{:>8.2} µs", 1e6 * seconds.fold(f64::MAX, f64::min) / count as f64);
}

fn report_each<T: PartialEq>(name: &str, expected: impl Fn(usize) -> T, task: impl Fn(usize) -> T) {
    let expected: Vec<T> = (0..SINGLES).map(expected).collect();
    report(name, SINGLES, &expected, || (0..SINGLES).map(|index| task(black_box(index))).collect());
}

fn group(rng: &mut ChaCha8Rng) {
    let [s, k, x] = [(); 3].map(|()| (0..SINGLES).map(|_| Scalar::random(rng)).collect::<Vec<_>>());
    let q: Vec<_> = x.iter().map(Point::mul_generator).collect();
    let r: Vec<_> = (0..SINGLES).map(|i| Point::mul_generator(&(s[i] + k[i] * x[i]))).collect();
    let encoded: Vec<_> = q.iter().map(Point::encode).collect();
    report_each("point multiplication", |i| Point::mul_generator(&(k[i] * x[i])), |i| q[i] * k[i]);
    report_each("generator multiplication", |i| Point::GENERATOR * s[i], |i| Point::mul_generator(&s[i]));
    report_each("decoding", |i| Ok(q[i]), |i| Point::decode(&encoded[i]));
    report_each("validating", |_| Ok(()), |i| Point::validate(&encoded[i]));
    report_each("checking s·G + k·Q = R", |_| true, |i| Point::verify_mul_add_vartime(&s[i], &k[i], &q[i], &r[i]));
}

fn signatures(rng: &mut ChaCha8Rng) {
    let keys: Vec<_> = (0..BATCH).map(|_| SigningKey::generate(rng)).collect();
    let public: Vec<_> = keys.iter().map(SigningKey::verifying_key).collect();
    let encoded: Vec<_> = public.iter().map(|key| key.encode()).collect();
    let messages: Vec<_> = (0..BATCH).map(|i| lighter::hash_bytes(i.to_string().as_bytes()).unwrap()).collect();

    let signed: Vec<_> = (0..BATCH).map(|i| lighter::sign(&keys[i], &messages[i]).unwrap()).collect();
    report_each("Lighter signing", |i| Ok(signed[i]), |i| lighter::sign(&keys[i], &messages[i]));
    report_each("Lighter verification", |_| Ok(()), |i| lighter::verify(&encoded[i], &messages[i], &signed[i]));
    report("each of 1024 Lighter signatures", BATCH, &BATCH, || {
        let items = (0..BATCH).map(|i| (&encoded[i], &messages[i], &signed[i]));
        lighter::verify_each(items).filter(Result::is_ok).count()
    });

    let signed: Vec<_> = (0..BATCH).map(|i| schnorr::sign(&keys[i], &messages[i])).collect();
    report_each("(R, s) signing", |i| signed[i], |i| schnorr::sign(&keys[i], &messages[i]));
    report_each("(R, s) verification", |_| Ok(()), |i| schnorr::verify(&public[i], &messages[i], &signed[i]));
    let batch: Vec<_> = (0..BATCH).map(|i| (&public[i], &messages[i][..], &signed[i])).collect();
    report("each of 1024 (R, s) signatures in a batch", BATCH, &Ok(()), || {
        schnorr::verify_batch_with::<schnorr::Sha512, _>(&batch, rng, Options::new().threads(1))
    });
}

fn multi_scalar(rng: &mut ChaCha8Rng, count: usize) {
    // The logarithms of the points are known, which gives the sum.
    let (first, step) = (Scalar::random(rng), Scalar::random(rng));
    let step_point = Point::mul_generator(&step);
    let points: Vec<_> =
        successors(Some(Point::mul_generator(&first)), |&last| Some(last + step_point)).take(count).collect();
    let scalars: Vec<_> = (0..count).map(|_| Scalar::random(rng)).collect();
    let logarithms = successors(Some(first), |&last| Some(last + step));
    let expected = Point::mul_generator(&logarithms.zip(&scalars).fold(Scalar::ZERO, |sum, (x, s)| sum + x * s));
    report(&format!("each point of an MSM of {count}"), count, &Ok(expected), || {
        msm_with_vartime(&points, &scalars, Options::new().threads(1))
    });
}

fn main() {
    println!("back end: {}", msm::backend());
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    group(rng);
    signatures(rng);
    for count in [2, 16, 1 << 10, 1 << 16] {
        multi_scalar(rng, count);
    }
}
