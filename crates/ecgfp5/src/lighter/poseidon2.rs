//! Poseidon2 over GF(p) with 12 elements of state and Lighter's round constants.
//!
//! The sponge has rate 8, overwrites the state, and has no padding. So an element that equals the one it overwrites
//! can be left off the end, as a zero can among the first 8. Fix the length, or let the input determine it, as the type
//! in a transaction does. For text, [`hash_bytes`](super::hash_bytes) refuses such endings.

use super::constants::{DIAGONAL, EXTERNAL, INTERNAL};
use crate::arith::{Base, Quintic};
use crate::field::{Fp, Fp5};

pub(super) const RATE: usize = 8;

/// Applies the permutation.
pub fn permute(state: &mut [Fp; 12]) {
    permutation(state);
}

/// Fills `output` with the sponge's hash of `input`.
pub fn hash(input: &[Fp], output: &mut [Fp]) {
    let mut state = absorb(Fp::ZERO, input.iter().copied());
    for (index, chunk) in output.chunks_mut(RATE).enumerate() {
        if index > 0 {
            permutation(&mut state);
        }
        chunk.copy_from_slice(&state[..chunk.len()]);
    }
}

/// The first five outputs of the sponge.
///
/// For the fields of a transaction without attributes, its encoding is the message to sign. Lighter hashes a
/// transaction's attributes apart, and then hashes the 10 elements of the two results.
pub fn hash_to_quintic_extension(input: &[Fp]) -> Fp5 {
    Fp5(to_quintic(Fp::ZERO, input.iter().copied()))
}

/// Folds digests from the left, by hashing two into one. A single digest is its own result, and none gives `None`.
pub fn hash_n_to_one(digests: &[[Fp; 4]]) -> Option<[Fp; 4]> {
    digests.iter().copied().reduce(|mut running, digest| {
        hash([running, digest].as_flattened(), &mut running);
        running
    })
}

#[inline(always)]
pub(super) fn to_quintic<F: Base>(word: F, input: impl Iterator<Item = F>) -> Quintic<F> {
    let state = absorb(word, input);
    Quintic(five!(|i| state[i]))
}

#[inline(always)]
fn absorb<F: Base>(word: F, input: impl Iterator<Item = F>) -> [F; 12] {
    let (mut state, mut filled) = ([word.constant(Fp::ZERO); 12], 0);
    for element in input {
        if filled == RATE {
            permutation(&mut state);
            filled = 0;
        }
        state[filled] = element;
        filled += 1;
    }
    if filled > 0 {
        permutation(&mut state);
    }
    state
}

#[inline(always)]
fn permutation<F: Base>(state: &mut [F; 12]) {
    outlined!(state[0], {
        external_layer(state);
        for (round, constants) in EXTERNAL.iter().enumerate() {
            if round == EXTERNAL.len() / 2 {
                for &constant in &INTERNAL {
                    state[0] = s_box(state[0], constant);
                    internal_layer(state);
                }
            }
            for (element, &constant) in state.iter_mut().zip(constants) {
                *element = s_box(*element, constant);
            }
            external_layer(state);
        }
    });
}

/// `(x + constant)^7`.
#[inline(always)]
fn s_box<F: Base>(x: F, constant: Fp) -> F {
    let x = x + x.constant(constant);
    let square = x * x;
    (square * x) * (square * square)
}

#[inline(always)]
fn external_layer<F: Base>(state: &mut [F; 12]) {
    // Each block of four is multiplied by the circulant matrix (2, 3, 1, 1).
    for block in state.as_chunks_mut().0 {
        let [a, b, c, d] = *block;
        let (ab, cd) = (a + b, c + d);
        let all = ab + cd;
        let (with_b, with_d) = (all + b, all + d);
        *block = [with_b + ab, with_b + (c + c), with_d + cd, with_d + (a + a)];
    }
    for column in 0..4 {
        let sum = state[column] + state[column + 4] + state[column + 8];
        for row in [0, 4, 8] {
            state[column + row] = state[column + row] + sum;
        }
    }
}

#[inline(always)]
fn internal_layer<F: Base>(state: &mut [F; 12]) {
    // The first element is the last to be ready.
    let mut sum = state[11];
    for index in (0..11).rev() {
        sum = sum + state[index];
    }
    for (element, &factor) in state.iter_mut().zip(&DIAGONAL) {
        *element = *element * sum.constant(factor) + sum;
    }
}
