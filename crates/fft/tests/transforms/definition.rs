//! Every kind of transform on every back end.

use std::iter::repeat;
use std::ops::RangeInclusive;

use msm_fft::{Direction, Domain, Options, Order, Root};
use msm_field::Size;
use msm_testkit::{backends, cases};
use num_bigint::BigUint;
use proptest::prelude::*;

use crate::model::Field;

/// Checks every direction and order, on every back end.
fn check(field: &Field, domain: &Domain, coefficients: &[BigUint], values: &[BigUint]) {
    // Short vectors get lanes only in company.
    let counts: &[usize] = if values.len() < 64 { &[1, 17] } else { &[1] };
    for direction in [Direction::Forward, Direction::Inverse] {
        for order in [Order::Natural, Order::ReversedInput, Order::ReversedOutput] {
            let [input, expected] = field.ends(direction, order, [coefficients, values]);
            for (backend, &count) in backends().into_iter().flat_map(|backend| repeat(backend).zip(counts)) {
                let mut words = input.repeat(count);
                let vectors = &mut words.chunks_mut(input.len()).collect::<Vec<_>>();
                domain.transform(direction, order, vectors, Options::new().backend(backend)).unwrap();
                let size = values.len();
                assert!(words == expected.repeat(count), "{direction:?}, {order:?}, {count} of {size} on {backend}");
            }
        }
    }
}

/// Takes any root of each order, with and without an offset.
fn check_sizes(field: &Field, logs: RangeInclusive<u32>, count: u32, new: impl Fn(Root<'_>, usize) -> Domain) {
    for size in logs.map(|log| 1 << log) {
        let offsets = field.element().prop_filter("zero", |offset| offset.bits() > 0);
        proptest!(cases(count), |(coefficients in field.vector(size), half in 0..size, offset in offsets.no_shrink())| {
            let root = field.root(size).modpow(&(2 * half + 1).into(), &field.p);
            let domain = new(Root::Exact(&field.montgomery(&root)), size);
            check(field, &domain, &coefficients, &field.evaluate(&coefficients, &root, &1u8.into()));
            let coset = domain.coset(&field.montgomery(&offset)).unwrap();
            check(field, &coset, &coefficients, &field.evaluate(&coefficients, &root, &offset));
        });
    }
}

fn check_usual(field: &Field, logs: RangeInclusive<u32>, count: u32) {
    check_sizes(field, logs, count, |root, size| Domain::new(&field.modulus(), root, size).unwrap());
}

/// The least sizes that fill the widest lanes, which is quick enough for an emulator.
#[test]
fn transforms_fill_the_widest_lanes() {
    check_usual(&Field::below_power(256, 43), 3..=3, 1);
    check_usual(&Field::below_power(256, 43), 8..=9, 1);
    check_usual(&Field::below_power(381, 52), 8..=8, 1);
}

#[test]
fn bn254() {
    check_usual(&Field::bn254(), 0..=9, 6);
}

#[test]
fn the_least_and_the_greatest_usual_primes() {
    for (bits, gap) in [(238, 54), (256, 43), (361, 65), (381, 52)] {
        let field = Field::below_power(bits, gap);
        assert!(Domain::is_usual(field.words, bits));
        check_usual(&field, 5..=8, 4);
    }
}

#[test]
fn an_unusual_prime_of_four_words() {
    assert!(!Domain::is_usual(4, 200));
    check_usual(&Field::below_power(200, 103), 8..=8, 2);
}

struct Bits<const BITS: usize>;

impl<const BITS: usize, const N: usize> Size<N> for Bits<BITS> {
    const BITS: RangeInclusive<usize> = BITS..=BITS;
}

fn check_sized<const BITS: usize, const N: usize>(gap: u64) {
    let field = &Field::below_power(BITS, gap);
    let modulus = &field.modulus().try_into().unwrap();
    check_sizes(field, 6..=8, 3, |root, size| Domain::sized::<Bits<BITS>, N>(modulus, root, size).unwrap());
}

#[test]
fn goldilocks() {
    check_sized::<64, 1>(1);
}

/// It has too many `float` limbs for tables.
#[test]
fn a_prime_of_six_full_words() {
    check_sized::<384, 6>(369);
}

#[test]
fn a_power_of_a_non_square_is_the_root() {
    let field = Field::bn254();
    for size in [1, 2, 1 << 10, 1 << 28] {
        let domain = Domain::new(&field.modulus(), Root::PowerOf(&field.montgomery(&5u8.into())), size).unwrap();
        assert_eq!((domain.size(), domain.root()), (size, &field.montgomery(&field.root(size))[..]));
    }
}
