//! What scalars become, against big integers, and what the census says of them.

use ark_ff::PrimeField;
use msm_curves::scalars::{Census, Order, OrderCode, Recoding};
use num_bigint::BigInt;
use proptest::collection::vec;
use proptest::prelude::*;

fn integer(words: &[u64]) -> BigInt {
    words.iter().rev().fold(BigInt::ZERO, |sum, &word| (sum << 64) + word)
}

fn signed(words: &[u64]) -> BigInt {
    integer(words) - (BigInt::from(words[words.len() - 1] >> 63) << (64 * words.len()))
}

fn check(order: &dyn Order, value: &BigInt, is_montgomery: bool) {
    let (r, mut words) = (&integer(order.prime().value()), order.prime().value().to_vec());
    let s = &((value % r + r) % r);
    words.iter_mut().zip(s.iter_u64_digits().chain([0; 4])).for_each(|(word, digit)| *word = digit);
    if is_montgomery {
        order.prime().make_montgomery(&mut words);
    }
    let mut census = Census::new(order.prime().value());
    order.count(&words, is_montgomery, &mut census);

    let recodings = [Recoding::Exact, Recoding::Nearest, Recoding::ShortNegatives, Recoding::Corrections];
    let [exact, nearest, short, correction] = recodings.map(|recoding| {
        let mut part = vec![u64::MAX; recoding.form(order.prime().value()).words];
        order.recode(&words, is_montgomery, recoding, &mut part);
        let (part, counted) = (signed(&part), census.parts(recoding).find(|&(_, count)| count > 0.0));
        let length = counted.map_or(0, |(length, _)| length as u64);
        // The census may round up only what is nearly as long as the order.
        let needed = if part == BigInt::ZERO { 0 } else { part.bits() + 1 };
        assert!(needed == length || needed < length && needed + 36 > r.bits(), "{recoding:?}: {needed} in {length}");
        part
    });
    assert_eq!([&exact, &(short + correction * r)], [s, s]);
    assert_eq!(nearest, if 2 * s > *r { s - r } else { s.clone() });
}

proptest! {
    #![proptest_config(msm_testkit::cases(3000))]

    #[test]
    fn every_recoding_adds_back_and_fits_its_census(
        words in vec(prop_oneof![Just(0), Just(u64::MAX), any::<u64>()], 4),
        shift in prop_oneof![0..=256usize, 28..40usize],
        [is_negative, is_montgomery]: [bool; 2],
    ) {
        // The second fills its words.
        for order in [ark_bls12_377::Fr::MODULUS.0, ark_secp256r1::Fr::MODULUS.0] {
            let value = (integer(&words) >> shift) * if is_negative { -1 } else { 1 };
            check(&*OrderCode::usual(4).unwrap().order(&order), &value, is_montgomery);
        }
    }
}
