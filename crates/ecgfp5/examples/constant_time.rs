//! Runs each operation that may see a secret under Valgrind's memcheck, with the secret marked undefined.
//! Memcheck then reports any branch or address that depends on it. `.ci/ecgfp5` runs this.

use std::hint::black_box;
use std::process::ExitCode;

use ecgfp5::{AffinePoint, Fp, Fp5, Point, Scalar, SigningKey, Weierstrass, lighter, schnorr};
use subtle::{ConditionallySelectable, ConstantTimeEq};

const RUNNING_ON_VALGRIND: usize = 0x1001;
const COUNT_ERRORS: usize = 0x1201;
const MAKE_UNDEFINED: usize = 0x4d43_0001;

/// One of Valgrind's client requests. Anywhere else it returns 0.
fn request(arguments: [usize; 6]) -> usize {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the rotations add up to 128 bits and the exchange is with itself, so a real CPU changes only the flags.
    unsafe {
        let mut result = 0;
        std::arch::asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") arguments.as_ptr(), inout("rdx") result, out("rdi") _,
        );
        result
    }
    #[cfg(not(target_arch = "x86_64"))]
    {
        let _ = arguments;
        0
    }
}

fn secret<T>(mut value: T) -> T {
    request([MAKE_UNDEFINED, &raw mut value as usize, size_of::<T>(), 0, 0, 0]);
    value
}

/// How many times `operation` lets a secret decide a branch or an address.
fn leaks<T>(operation: impl FnOnce() -> T) -> usize {
    let before = request([COUNT_ERRORS, 0, 0, 0, 0, 0]);
    black_box(operation());
    request([COUNT_ERRORS, 0, 0, 0, 0, 0]) - before
}

fn main() -> ExitCode {
    if request([RUNNING_ON_VALGRIND, 0, 0, 0, 0, 0]) == 0 {
        eprintln!("this check must run under Valgrind, on x86-64");
        return ExitCode::FAILURE;
    }
    // Valgrind hides some CPU features, so make sure that the code under test is the code that was meant.
    let (expected, backend) = (std::env::args().nth(1).unwrap_or_default(), ecgfp5::msm::backend());
    if expected.parse() != Ok(backend) {
        eprintln!("the back end is {backend}, but the argument asks for {expected:?}");
        return ExitCode::FAILURE;
    }
    let (message, bytes) = ([3; 40], secret([0x5a; 40]));
    let (a, b) = (secret(Scalar::from(3).invert()), secret(Scalar::from(5).invert()));
    let (p, q) = (secret(Point::GENERATOR.double()), secret(Point::GENERATOR));
    let (x, y) = (secret(Fp5::new([Fp::new(9); 5])), secret(Fp::new(11)));
    let w = secret(Fp5::ONE);
    let (encoded, coordinates) = (secret(Point::GENERATOR.encode()), secret(Weierstrass::from(Point::GENERATOR)));
    let key = secret(SigningKey::decode(&[7; 40]).unwrap());
    let randomness = secret([1; 32]);

    // An operation that can refuse its input may branch once on each reason to refuse.
    let checks = [
        ("GF(p)", 0, leaks(|| (y + y, y * y, -y, y.invert(), y.legendre(), y.sqrt(), y.encode(), Fp::new(y.value())))),
        ("GF(p^5)", 0, leaks(|| (x + w, x - w, x * w, x / w, x.square(), x.frobenius(), x.encode(), x == w))),
        ("GF(p^5) roots", 0, leaks(|| (x.sqrt(), x.legendre()))),
        ("scalars", 0, leaks(|| (a + b, a - b, a * b, -a, a.invert(), a.ct_eq(&b), a.encode()))),
        ("scalar reduction", 0, leaks(|| Scalar::decode_reduce(&secret([0xff; 100])))),
        ("group law", 0, leaks(|| (p + q, p - q, p + AffinePoint::from(q), p.double_times(5), p == q))),
        ("selection", 0, leaks(|| Point::conditional_select(&p, &q, p.is_neutral()))),
        ("point multiplication", 0, leaks(|| p * a)),
        ("generator multiplication", 0, leaks(|| Point::mul_generator(&a))),
        ("encoding", 0, leaks(|| (p.encode(), Weierstrass::from(p)))),
        ("Poseidon2", 0, leaks(|| lighter::poseidon2::hash_to_quintic_extension(&[y; 10]))),
        ("key generation", 0, leaks(|| SigningKey::generate(&mut SecretRng).encode())),
        ("(R, s) signing", 0, leaks(|| schnorr::sign(&key, &message).encode())),
        ("randomised (R, s) signing", 0, leaks(|| schnorr::sign_with::<schnorr::Sha512>(&key, b"", Some(&randomness)))),
        ("Lighter signing", 0, leaks(|| lighter::sign(&key, &message))),
        ("randomised Lighter signing", 0, leaks(|| lighter::sign_randomized(&key, &message, &randomness))),
        ("Lighter signing with a nonce", 1, leaks(|| lighter::hazmat_sign_with_nonce(&key, &message, &a))),
        ("scalar decoding", 1, leaks(|| Scalar::decode(&bytes))),
        ("key decoding", 2, leaks(|| SigningKey::decode(&bytes))),
        ("point decoding", 2, leaks(|| Point::decode(&encoded))),
        ("point validation", 2, leaks(|| Point::validate(&encoded))),
        ("Weierstrass input", 2, leaks(|| Point::try_from(coordinates))),
    ];
    let controls = [
        ("a secret index", leaks(|| black_box(&[0u8; 256])[usize::from(bytes[0])])),
        ("a secret that comes out of signing", leaks(|| black_box(&[0u8; 256])[usize::from(signed_byte(&key))])),
        ("variable-time multiplication", leaks(|| Point::mul_add_vartime(&a, &Scalar::ONE, &Point::GENERATOR))),
    ];
    for (name, allowed, found) in checks {
        println!("{:<7}{name}: {found} reports, {allowed} allowed", if found <= allowed { "ok" } else { "LEAK" });
    }
    for (name, found) in controls {
        println!("{:<7}control, {name}: {found} reports", if found > 0 { "caught" } else { "MISSED" });
    }
    let passed =
        checks.iter().all(|(_, allowed, found)| found <= allowed) && controls.iter().all(|(_, found)| *found > 0);
    if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// A byte of `R`, which is undefined only if memcheck followed the key through the hash and the curve.
fn signed_byte(key: &SigningKey) -> u8 {
    schnorr::sign(key, b"").encode()[0]
}

/// A generator whose output is marked secret.
struct SecretRng;

impl rand_core::TryRng for SecretRng {
    type Error = std::convert::Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        Ok(secret(0x1234_5678))
    }

    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        Ok(secret(0x1234_5678))
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Self::Error> {
        bytes.fill_with(|| secret(0x77));
        Ok(())
    }
}

impl rand_core::TryCryptoRng for SecretRng {}
