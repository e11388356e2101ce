//! Finds the constants of GLV from a curve's parameters.

use alloc::boxed::Box;
use alloc::vec::Vec;

use msm_field::words;

use super::lattice::Lattice;
use crate::field::Field;
use crate::kernel::{Results, Strided};

pub(crate) struct Endomorphism {
    /// The canonical `β` that multiplies the subgroup by the lattice's `λ`.
    pub(crate) cube_root: Vec<u64>,
    pub(crate) lattice: &'static Lattice,
}

impl Endomorphism {
    /// For a curve with `a = 0`. The canonical affine `generator` tells the two cube roots apart, and proves the result.
    pub(crate) fn find(field: &dyn Field, results: &dyn Results, order: &[u64], generator: &[u64]) -> Option<Self> {
        let (lattice, one) = (Lattice::new(order)?, field.one());
        let (x, y) = generator.split_at(one.len());
        let (point, mut product) = ([x, y, one].concat(), alloc::vec![0; 3 * one.len()]);
        for bit in (0..words::bit_length(&lattice.lambda)).rev() {
            let before = product.clone();
            results.add(&mut product, &before);
            if words::bits_from(&lattice.lambda, bit) & 1 == 1 {
                results.add(&mut product, &point);
            }
        }
        let mut image = generator.to_vec();
        results.normalize(Strided { words: &product, stride: 0 }, Strided { words: &mut image, stride: 0 }, 1);

        let cube_root = field.mul(&image[..one.len()], &field.inverse(x.to_vec()));
        let is_right = image[one.len()..] == *y && cube_root != one && field.pow(&cube_root, &[3]) == one;
        // It lasts as long as its curve, which is never dropped.
        is_right.then(|| Self { cube_root, lattice: Box::leak(Box::new(lattice)) })
    }
}
