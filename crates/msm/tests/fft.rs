//! `msm::fft` against ark-poly.

use ark_ff::{FftField, Field};
use ark_poly::{EvaluationDomain, Radix2EvaluationDomain};
use ark_std::rand::{SeedableRng, rngs::StdRng};
use msm::fft::{Direction, Domain, Element, Order};
use msm::{Error, Options};
use msm_testkit::{backends, cases};
use proptest::prelude::*;
use proptest::sample::select;

type Fr = ark_bn254::Fr;

fn random<F: Field>(size: usize, seed: u64) -> Vec<F> {
    let rng = &mut StdRng::seed_from_u64(seed);
    (0..size).map(|_| F::rand(rng)).collect()
}

fn check_plain_calls<F: Element>(logs: impl IntoIterator<Item = u32>) {
    for size in logs.into_iter().map(|log| 1 << log) {
        let (ours, theirs) = (Domain::<F>::new(size).unwrap(), Radix2EvaluationDomain::<F>::new(size).unwrap());
        let cosets = (ours.coset(F::GENERATOR).unwrap(), theirs.get_coset(F::GENERATOR).unwrap());
        for (ours, theirs) in [(ours, theirs), cosets] {
            assert_eq!((ours.size(), ours.root(), ours.offset()), (size, theirs.group_gen, theirs.offset));
            let input = random(size, 1);
            let (mut forward, mut inverse) = (input.clone(), input.clone());
            ours.fft(&mut forward).unwrap();
            ours.ifft(&mut inverse).unwrap();
            assert!(forward == theirs.fft(&input) && inverse == theirs.ifft(&input), "{size} elements");
        }
    }
}

#[test]
fn each_field_gives_what_ark_poly_gives() {
    check_plain_calls::<Fr>((0..=13).chain([16, 17]));
    check_plain_calls::<ark_bls12_377::Fr>([3, 12]);
    check_plain_calls::<ark_bls12_381::Fr>([3, 12]);
    check_plain_calls::<ark_pallas::Fr>([3, 12]);
    check_plain_calls::<ark_bw6_761::Fr>([3, 12, 13]);
    check_plain_calls::<ark_secp256k1::Fr>([6]);
}

/// Its code is compiled here, not in msm-fft.
#[test]
fn a_field_of_another_length() {
    #[derive(ark_ff::MontConfig)]
    #[modulus = "18446744069414584321"]
    #[generator = "7"]
    struct Goldilocks;
    check_plain_calls::<ark_ff::Fp64<ark_ff::MontBackend<Goldilocks, 1>>>([3, 12]);
}

fn bit_reversed(values: &[Fr]) -> Vec<Fr> {
    let shift = usize::BITS - values.len().ilog2();
    (0..values.len()).map(|index| values[index.reverse_bits().unbounded_shr(shift)]).collect()
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn any_transform_of_many_vectors_on_any_threads(
        (log, count) in prop_oneof![(0..=14u32, 0..6usize), (0..=10u32, 60..70usize)],
        direction in select(&[Direction::Forward, Direction::Inverse][..]),
        order in select(&[Order::Natural, Order::ReversedInput, Order::ReversedOutput][..]),
        offset in prop_oneof![Just(1), 2..u64::MAX].prop_map(Fr::from),
        threads in select(&[1, 2, 3, 7][..]),
        backend in select(backends()),
        seed: u64,
    ) {
        let theirs = Radix2EvaluationDomain::new_coset(1 << log, offset).unwrap();
        let inputs: Vec<Vec<Fr>> = random(count << log, seed).chunks(1 << log).map(Vec::from).collect();
        let in_order = |values: &[Fr], reversing| if order == reversing { bit_reversed(values) } else { values.to_vec() };
        let mut vectors: Vec<_> = inputs.iter().map(|input| in_order(input, Order::ReversedInput)).collect();

        let domain = Domain::new(1 << log).unwrap().coset(offset).unwrap();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Options::new().backend(backend).transform(&domain, direction, order, &mut vectors)).unwrap();

        for (input, output) in inputs.iter().zip(vectors) {
            let expected = if direction == Direction::Forward { theirs.fft(input) } else { theirs.ifft(input) };
            prop_assert!(output == in_order(&expected, Order::ReversedOutput));
        }
    }
}

#[test]
fn another_root_permutes_the_values() {
    let (input, domain) = (random::<Fr>(256, 2), Domain::<Fr>::new(256).unwrap());
    let (values, mut permuted) = (Radix2EvaluationDomain::<Fr>::new(256).unwrap().fft(&input), input);
    Domain::with_root(256, domain.root().pow([5])).unwrap().fft(&mut permuted).unwrap();
    assert!((0..256).all(|k| permuted[k] == values[5 * k % 256]));
}

#[test]
fn bad_input_is_refused_and_kept() {
    let error = |size| Domain::<Fr>::new(size).unwrap_err().to_string();
    assert!(error(1000).ends_with("the nearest size that works is 1024"), "{}", error(1000));
    assert!(error(1025).ends_with("is 1024, and the next larger is 2048"), "{}", error(1025));
    assert!(error(1 << 29).ends_with(&format!("is {}", 1 << 28)), "{}", error(1 << 29));

    let domain = Domain::<Fr>::new(8).unwrap();
    assert_eq!(domain.coset(Fr::from(0)).unwrap_err(), Error::FftOffset);
    assert_eq!(Domain::with_root(8, Fr::GENERATOR).unwrap_err(), Error::FftRoot);
    let mut values = random(7, 3);
    assert_eq!(domain.fft(&mut values), Err(Error::FftLength { len: 7, size: 8 }));
    assert_eq!(values, random(7, 3));
}
