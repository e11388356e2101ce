//! Fields and scalars against the model.

use ecgfp5::{Error, Fp, Fp5, Scalar};
use msm_testkit::cases;
use num_bigint::BigUint;
use proptest::prelude::*;

use crate::inputs::{self, integer};
use crate::model::{self, Element, N, P};

fn model(element: Fp5) -> Element {
    Element::decode(&element.encode())
}

#[test]
fn ring_operations_match_the_model() {
    proptest!(cases(10_000), |(a in inputs::fp5(), b in inputs::fp5())| {
        let (x, y) = (model(a), model(b));
        let expected = [x.add(&y), x.sub(&y), Element::default().sub(&x), x.mul(&y), x.mul(&x)];
        assert_eq!([a + b, a - b, -a, a * b, a.square()], expected.map(|e| Fp5::decode(&e.encode()).unwrap()));
        assert_eq!(a == b, x == y);
    });
}

#[test]
fn powers_match_the_model() {
    proptest!(cases(100), |(a in inputs::fp5())| {
        assert_eq!(model(a.frobenius()), model(a).pow(&P));
        assert_eq!(model(a.invert()), model(a).invert());
        assert_eq!(a.legendre(), model(a).legendre());
    });
}

#[test]
fn squares_and_only_squares_have_roots() {
    proptest!(cases(2000), |(a in inputs::fp5())| {
        let root = a.square().sqrt().unwrap();
        assert!(root == a || root == -a);
        assert_eq!(bool::from((a.square() * Fp5::from(Fp::new(7))).sqrt().is_some()), a == Fp5::ZERO);
    });
}

#[test]
fn base_field_roots_use_every_table_entry() {
    let two_adic_root = BigUint::from(7u8).modpow(&u32::MAX.into(), &P);
    for exponent in (0..8).flat_map(|place| (0..16u32).map(move |digit| digit << (4 * place))) {
        for exponent in [exponent, !exponent - 1 + (exponent & 1), exponent ^ 0x1234_5678] {
            let x = Fp::new(two_adic_root.modpow(&exponent.into(), &P).try_into().unwrap());
            assert_eq!(x.sqrt().map(|root| root * root).into_option(), (exponent % 2 == 0).then_some(x));
            assert_eq!(x.legendre(), if exponent % 2 == 0 { 1 } else { -1 });
        }
    }
    assert_eq!((Fp::ZERO.sqrt().unwrap(), Fp::ZERO.legendre()), (Fp::ZERO, 0));
}

#[test]
fn limbs_from_p_up_are_refused() {
    for limb in [Fp::MODULUS, Fp::MODULUS + 1, u64::MAX] {
        assert_eq!(Fp::decode(&limb.to_le_bytes()), Err(Error::LimbOutOfRange));
        assert_eq!(Fp::new(limb).value(), limb - Fp::MODULUS);
        for position in 0..5 {
            let mut bytes = [0; 40];
            bytes[8 * position..][..8].copy_from_slice(&limb.to_le_bytes());
            assert_eq!(Fp5::decode(&bytes), Err(Error::LimbOutOfRange));
        }
    }
}

#[test]
fn scalar_arithmetic_matches_the_model() {
    proptest!(cases(1), |(others in inputs::others())| {
        let scalars = inputs::scalars(&others);
        for a in &scalars {
            let x = integer(a);
            assert_eq!(integer(&a.invert()), x.modinv(&N).unwrap_or_default());
            for b in &scalars {
                let y = integer(b);
                let expected = [&x + &y, &x + &*N - &y, &x * &y].map(|value| value % &*N);
                assert_eq!([*a + b, *a - b, *a * b].each_ref().map(integer), expected);
                assert_eq!(a == b, x == y);
            }
        }
    });
}

#[test]
fn scalars_of_any_length_are_reduced() {
    proptest!(cases(2), |(random in prop::collection::vec(any::<u8>(), 170))| {
        for length in 0..170 {
            for bytes in [&random[..length], &[0xff; 170][..length]] {
                assert_eq!(integer(&Scalar::decode_reduce(bytes)), BigUint::from_bytes_le(bytes) % &*N);
            }
        }
    });
}

#[test]
fn scalars_from_n_up_are_refused() {
    assert_eq!(Scalar::decode(&model::bytes(&(&*N - 1u8))), Ok(-Scalar::ONE));
    for bytes in [model::bytes(&N), model::bytes(&(&*N + 1u8)), model::bytes(&(&*N * 2u8)), [0xff; 40]] {
        assert_eq!(Scalar::decode(&bytes), Err(Error::ScalarOutOfRange));
    }
}
