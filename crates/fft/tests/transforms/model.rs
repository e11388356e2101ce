//! The transform by its definition, on big integers.

use msm_fft::{Direction, Domain, Order, Root};
use num_bigint::BigUint;
use proptest::collection::vec;
use proptest::prelude::*;

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(crate) p: BigUint,
    pub(crate) words: usize,
}

impl Field {
    /// The prime `2^bits − gap·2^32 + 1`. Being so near the power leaves the least room in every bound.
    pub(crate) fn below_power(bits: usize, gap: u64) -> Self {
        Self::new((BigUint::from(1u8) << bits) - (gap << 32) + 1u8)
    }

    pub(crate) fn bn254() -> Self {
        Self::new("21888242871839275222246405745257275088548364400416034343698204186575808495617".parse().unwrap())
    }

    fn new(p: BigUint) -> Self {
        Self { words: p.bits().div_ceil(64) as usize, p }
    }

    pub(crate) fn to_words(&self, numbers: &[BigUint]) -> Vec<u64> {
        numbers
            .iter()
            .flat_map(|number| number.iter_u64_digits().chain(std::iter::repeat(0)).take(self.words))
            .collect()
    }

    pub(crate) fn modulus(&self) -> Vec<u64> {
        self.to_words(std::slice::from_ref(&self.p))
    }

    pub(crate) fn montgomery(&self, number: &BigUint) -> Vec<u64> {
        self.to_words(&[(number << (64 * self.words)) % &self.p])
    }

    pub(crate) fn non_square(&self) -> BigUint {
        (2u8..).map(BigUint::from).find(|base| base.modpow(&(&self.p >> 1), &self.p) == &self.p - 1u8).unwrap()
    }

    pub(crate) fn root(&self, size: usize) -> BigUint {
        self.non_square().modpow(&((&self.p - 1u8) / size), &self.p)
    }

    pub(crate) fn domain(&self, size: usize) -> Domain {
        Domain::new(&self.modulus(), Root::Exact(&self.montgomery(&self.root(size))), size).unwrap()
    }

    /// Numbers that are random, near 0 or `p`, or made of long runs of equal bits.
    pub(crate) fn element(&self) -> BoxedStrategy<BigUint> {
        let (p, also_p) = (self.p.clone(), self.p.clone());
        let run = |bit: usize| (BigUint::from(1u8) << bit) - 1u8;
        prop_oneof![
            vec(any::<u32>(), 2 * self.words).prop_map(BigUint::new),
            (0..5u8).prop_map(move |step| &also_p + step - 2u8),
            vec(0..64 * self.words, 4).prop_map(move |bits| bits.into_iter().map(run).fold(run(0), |a, b| a ^ b)),
        ]
        .prop_map(move |number| number % &p)
        .boxed()
    }

    /// Vectors of any elements, and vectors that repeat one to three. The latter have the largest sums, and their
    /// transforms have zeros.
    pub(crate) fn vector(&self, size: usize) -> BoxedStrategy<Vec<BigUint>> {
        let repeated = vec(self.element(), 1..4).prop_map(move |few| few.into_iter().cycle().take(size).collect());
        prop_oneof![2 => vec(self.element(), size), 1 => repeated].no_shrink().boxed()
    }

    /// The values of a polynomial at `offset·root^k`. The map is linear, so it serves Montgomery forms too.
    pub(crate) fn evaluate(&self, coefficients: &[BigUint], root: &BigUint, offset: &BigUint) -> Vec<BigUint> {
        let (p, size) = (&self.p, coefficients.len());
        let powers = |base| -> Vec<_> {
            std::iter::successors(Some(BigUint::from(1u8)), |power| Some(power * base % p)).take(size).collect()
        };
        let shifted: Vec<_> = coefficients.iter().zip(powers(offset)).map(|(x, power)| x * power % p).collect();
        let roots = powers(root);
        (0..size).map(|k| (0..size).map(|j| &shifted[j] * &roots[j * k % size]).sum::<BigUint>() % p).collect()
    }

    /// The input and the output of a transform.
    pub(crate) fn ends(&self, direction: Direction, order: Order, pair: [&[BigUint]; 2]) -> [Vec<u64>; 2] {
        let [input, output] = if direction == Direction::Forward { pair } else { [pair[1], pair[0]] };
        [(input, Order::ReversedInput), (output, Order::ReversedOutput)].map(|(numbers, reversing)| {
            self.to_words(&if order == reversing { bit_reversed(numbers) } else { numbers.to_vec() })
        })
    }
}

/// The even entries come first, and so on within each half.
fn bit_reversed(numbers: &[BigUint]) -> Vec<BigUint> {
    let half = |start| bit_reversed(&numbers[start..].iter().step_by(2).cloned().collect::<Vec<_>>());
    if numbers.len() == 1 { numbers.to_vec() } else { [half(0), half(1)].concat() }
}
