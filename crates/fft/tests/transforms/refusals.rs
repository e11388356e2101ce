//! Bad input gets an error that names its cause, and stays as it was.

use msm_fft::{Direction, Domain, Error, Options, Order, Root, check_size};
use msm_testkit::cases;
use num_bigint::BigUint;
use proptest::prelude::*;

use crate::model::Field;

/// Returns the error of a transform, after which the vectors must be unchanged.
fn refusal(domain: &Domain, vectors: &[Vec<u64>], options: Options<'_>) -> Error {
    let mut copies = vectors.to_vec();
    let mut slices: Vec<_> = copies.iter_mut().map(Vec::as_mut_slice).collect();
    let error = domain.transform(Direction::Forward, Order::Natural, &mut slices, options).unwrap_err();
    assert!(copies == vectors);
    error
}

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn a_size_error_names_the_nearest_size(size in prop_oneof![0..70usize, 0..1usize << 30, any::<usize>()]) {
        let sizes = (0..=28).map(|log| 1usize << log);
        let nearest = sizes.clone().rev().min_by_key(|other| other.abs_diff(size)).unwrap();
        let padded = sizes.clone().find(|&other| other >= size);
        let expected = if nearest == size { Ok(()) } else { Err(Error::FftSize { size, nearest, padded }) };
        prop_assert_eq!(check_size(&Field::bn254().modulus(), size), expected);
    }

    #[test]
    fn any_words_make_a_domain_or_an_error(
        [modulus, root, offset] in [(); 3].map(|()| prop::collection::vec(prop_oneof![0..4u64, any::<u64>()], 3..7)),
        size in 0..5usize,
    ) {
        for root in [Root::Exact(&root), Root::PowerOf(&root)] {
            let Ok(coset) = Domain::new(&modulus, root, size).and_then(|domain| domain.coset(&offset)) else { continue };
            let mut words = offset.repeat(size);
            for direction in [Direction::Forward, Direction::Inverse] {
                coset.transform(direction, Order::Natural, &mut [&mut words], Options::new()).unwrap();
            }
            prop_assert_eq!(words, offset.repeat(size));
        }
    }
}

#[test]
fn a_bad_modulus_root_or_offset() {
    let field = Field::bn254();
    let (p, root) = (field.modulus(), field.montgomery(&field.root(8)));
    for modulus in [&[][..], &[1, 0, 0, 0], &[18, 0, 0, 0], &[17]] {
        assert_eq!(Domain::new(modulus, Root::Exact(&root), 8).unwrap_err(), Error::FftModulus);
    }
    let size_error = Error::FftSize { size: 12, nearest: 16, padded: Some(16) };
    assert_eq!(Domain::new(&p, Root::Exact(&root), 12).unwrap_err(), size_error);

    let square = field.montgomery(&4u8.into());
    let unreduced = field.to_words(&[(field.root(8) << 256) % &field.p + &field.p]);
    let wrong_orders = [1, 4, 16].map(|size| (Root::Exact(&root), size));
    let others = [Root::Exact(&root[..3]), Root::Exact(&unreduced), Root::PowerOf(&square), Root::PowerOf(&[0; 4])];
    for (root, size) in wrong_orders.into_iter().chain(others.map(|root| (root, 8))) {
        assert_eq!(Domain::new(&p, root, size).unwrap_err(), Error::FftRoot, "{root:?} for {size}");
    }
    for offset in [&[0; 4], &p[..], &[1]] {
        assert_eq!(field.domain(8).coset(offset).unwrap_err(), Error::FftOffset);
    }
}

#[test]
fn a_vector_of_another_length() {
    let domain = Field::bn254().domain(8);
    for (words, len) in [(0, 0), (31, 7), (33, 9), (64, 16)] {
        assert_eq!(refusal(&domain, &[vec![1; 32], vec![1; words]], Options::new()), Error::FftLength { len, size: 8 });
    }
}

#[test]
fn the_first_element_that_is_not_below_the_modulus() {
    let field = Field::bn254();
    for (size, index) in [(1, 0), (64, 63), (1 << 15, 20_000)] {
        for bad in [field.p.clone(), (BigUint::from(1u8) << 256) - 1u8] {
            let mut vectors = vec![field.to_words(&[&field.p - 1u8]).repeat(size); 3];
            for (vector, index) in [(1, index), (1, size - 1), (2, 0)] {
                vectors[vector][4 * index..][..4].copy_from_slice(&field.to_words(std::slice::from_ref(&bad)));
            }
            assert_eq!(refusal(&field.domain(size), &vectors, Options::new()), Error::FftElement { vector: 1, index });
        }
    }
}

#[test]
fn too_little_memory() {
    let error = refusal(&Field::bn254().domain(1024), &[vec![1; 4096]], Options::new().memory_limit(100));
    assert!(matches!(error, Error::MemoryLimit { limit: 100, needed: 101.. }), "{error}");
}
