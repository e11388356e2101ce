//! Drives each radix at the edges of its stated bounds, against big integers.

extern crate std;

use core::ops::RangeInclusive;
use std::vec::Vec;

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};
use msm_testkit::cases;
use num_bigint::BigInt;
use proptest::collection::vec;
use proptest::prelude::*;

use super::radix::{Radix, State};
use super::simd::{Limbs, Simd};

/// The bounds as the documentation of a radix states them.
trait Stated {
    /// The values of a state, and its limbs.
    fn bounds(state: State, p: &BigInt) -> (RangeInclusive<BigInt>, RangeInclusive<i64>);
    fn store_limb(limb: i64) -> u64;
}

/// The limbs of each lane.
type Numbers<const L: usize> = Vec<[i64; L]>;

struct Suite<R, const L: usize> {
    radix: R,
    p: BigInt,
}

impl<R: Radix<L> + Stated, const L: usize> Suite<R, L> {
    const LANES: usize = R::Cpu::LANES;

    fn value(limbs: &[i64]) -> BigInt {
        limbs.iter().rev().fold(BigInt::ZERO, |sum, &limb| (sum << R::LIMB_BITS) + limb)
    }

    /// Unsigned limbs, but for the highest.
    fn limbs(value: &BigInt) -> [i64; L] {
        core::array::from_fn(|i| {
            let rest = value >> (i * R::LIMB_BITS);
            if i + 1 < L { rest & BigInt::from((1u64 << R::LIMB_BITS) - 1) } else { rest }.try_into().unwrap()
        })
    }

    fn pack(numbers: &[[i64; L]]) -> Limbs<R::Cpu, L> {
        let mut registers: Limbs<R::Cpu, L> = Zeroable::zeroed();
        for (index, word) in cast_slice_mut::<_, u64>(&mut registers).iter_mut().enumerate() {
            *word = R::store_limb(numbers[index % Self::LANES][index / Self::LANES]);
        }
        registers
    }

    fn unpack(registers: &Limbs<R::Cpu, L>) -> Numbers<L> {
        let words = cast_slice::<_, u64>(registers);
        (0..Self::LANES).map(|lane| core::array::from_fn(|i| R::read_limb(words[i * Self::LANES + lane]))).collect()
    }

    /// For each lane, a number whose highest limb makes it as large or as small as `state` allows. The other limbs are
    /// all at one bound, at the two in turn, at either, or anywhere.
    fn extremes(state: State, p: &BigInt) -> BoxedStrategy<Numbers<L>> {
        let (values, limbs) = R::bounds(state, p);
        let ends = [*limbs.start(), *limbs.end()];
        let extreme = move |(pattern, drawn, is_largest): (usize, Vec<i64>, bool)| {
            let mut number = core::array::from_fn(|i| match pattern {
                0 | 1 => ends[pattern],
                2 | 3 => ends[(pattern + i) % 2],
                4 => ends[drawn[i] as usize % 2],
                _ => drawn[i],
            });
            // A small modulus leaves the top limb empty.
            [L - 1, L - 2].into_iter().find_map(|top| {
                number[top..].fill(0);
                let (below, shift) = (Self::value(&number), top * R::LIMB_BITS);
                let limb =
                    if is_largest { (values.end() - below) >> shift } else { -((below - values.start()) >> shift) };
                number[top] = limb.clamp(ends[0].into(), ends[1].into()).try_into().unwrap();
                values.contains(&Self::value(&number)).then_some(number)
            })
        };
        let number = (0..6usize, vec(limbs, L), any::<bool>()).prop_filter_map("outside the state", extreme);
        vec(number, Self::LANES).boxed()
    }

    /// Checks that each lane of `result` is in `state`, and that `scale` times it is congruent to `expected`.
    #[track_caller]
    fn check(&self, result: &Limbs<R::Cpu, L>, state: State, scale: &BigInt, expected: impl Fn(usize) -> BigInt) {
        let (p, (values, limbs)) = (&self.p, R::bounds(state, &self.p));
        for (lane, number) in Self::unpack(result).iter().enumerate() {
            let value = Self::value(number);
            assert!(values.contains(&value), "{value:x} is not {state:?} modulo {p:x}");
            assert!(number.iter().all(|limb| limbs.contains(limb)), "{number:?} is not {state:?} modulo {p:x}");
            assert_eq!((value * scale - expected(lane)) % p, BigInt::ZERO, "modulo {p:x}");
        }
        assert!(self.radix.is_in(state, result));
    }

    #[track_caller]
    fn check_reduce(&self, lazy: &[[i64; L]]) {
        self.check(&self.radix.reduce(&Self::pack(lazy)), State::Reduced, &1.into(), |lane| Self::value(&lazy[lane]));
    }

    fn check_product<const SQUARE: bool, const LAZY: bool>(&self, a: &[[i64; L]], b: &[[i64; L]]) {
        let mut out = Zeroable::zeroed();
        self.radix.product::<1, SQUARE, LAZY>(&mut out, &[Self::pack(a)], &[Self::pack(b)]);
        let r = BigInt::from(1) << (L * R::LIMB_BITS);
        for terms in if LAZY { &[16, -16][..] } else { &[1] } {
            let sum: Vec<_> = Self::unpack(&out[0]).iter().map(|number| number.map(|limb| terms * limb)).collect();
            let state = if LAZY { State::Lazy } else { State::Reduced };
            self.check(&Self::pack(&sum), state, &r, |lane| Self::value(&a[lane]) * Self::value(&b[lane]) * terms);
            self.check_reduce(&sum);
        }
    }

    fn check_relax(&self, a: &[[i64; L]], b: &[[i64; L]]) {
        for signs in [[1, 1], [1, -1], [-1, -1]] {
            let add = |(a, b): (&[i64; L], &[i64; L])| core::array::from_fn(|i| signs[0] * a[i] + signs[1] * b[i]);
            let sum: Numbers<L> = a.iter().zip(b).map(add).collect();
            let operand = self.radix.relax(&Self::pack(&sum));
            self.check(&operand, State::Operand, &1.into(), |lane| Self::value(&sum[lane]));
        }
    }

    /// Every lazy multiple of `p` is seen as zero, however far its limbs are from carried.
    fn check_zeros(&self) {
        let (values, limbs) = R::bounds(State::Lazy, &self.p);
        let most_carry = (limbs.end() >> R::LIMB_BITS) - 2;
        for multiple in (-32..=32).map(|times| &self.p * times).filter(|multiple| values.contains(multiple)) {
            let uncarried = |lane| {
                let (mut number, carry) = (Self::limbs(&multiple), [0, most_carry, -most_carry, 1][lane % 4]);
                for i in 1..L {
                    number[i - 1] += carry << R::LIMB_BITS;
                    number[i] -= carry;
                }
                number
            };
            let lazy = Self::pack(&(0..Self::LANES).map(uncarried).collect::<Vec<_>>());
            assert_eq!(self.radix.maybe_zero(lazy[0]), (1 << Self::LANES) - 1);
            let zero = self.radix.reduced_zero().map(R::read_limb);
            assert_eq!(Self::unpack(&self.radix.reduce(&lazy)), std::vec![zero; Self::LANES]);
        }
    }

    /// Odd numbers of the least and the greatest length for `L` limbs, whose own limbs are extreme.
    fn moduli() -> Vec<BoxedStrategy<BigInt>> {
        let (most_bits, half) = (L * R::LIMB_BITS - R::SPARE_BITS, 1 << (R::LIMB_BITS - 1));
        // As signed limbs, `half − 1` is the greatest, and so is `half` after a carry the least.
        let mut patterns = [0, half - 1, half, 2 * half - 1].map(|limb| Just(std::vec![limb; L]).boxed()).to_vec();
        patterns.push(Just((0..L as i64).map(|i| half - i % 2 * 2).collect()).boxed());
        patterns.push(vec(0..2 * half, L).boxed());
        let with_top = |limbs: BoxedStrategy<Vec<i64>>, bit: usize| {
            let top = BigInt::from(1) << bit;
            limbs.prop_map(move |limbs| (Self::value(&limbs) % &top + &top) | BigInt::from(1)).boxed()
        };
        let top_bits = [most_bits - 1, most_bits - R::LIMB_BITS];
        patterns.iter().flat_map(|limbs| top_bits.map(|bit| with_top(limbs.clone(), bit))).collect()
    }

    fn new(cpu: R::Cpu, p: BigInt) -> Self {
        let neg_inverse = (-&p).modinv(&(BigInt::from(1) << 64)).unwrap().try_into().unwrap();
        Self { radix: R::new(cpu, Self::limbs(&p).map(|limb| limb as u64), neg_inverse), p }
    }

    fn run(cpu: R::Cpu) {
        for moduli in Self::moduli() {
            proptest!(cases(2), |(p in &moduli)| Self::new(cpu, p).check_zeros());
            let inputs = moduli.prop_flat_map(|p| {
                let states = [State::Reduced, State::Reduced, State::Operand, State::Lazy];
                (states.map(|state| Self::extremes(state, &p)), Just(p))
            });
            proptest!(cases(40), |(([a, b, operand, lazy], p) in inputs)| {
                let suite = Self::new(cpu, p);
                suite.check_product::<false, false>(&a, &operand);
                suite.check_product::<false, true>(&a, &operand);
                suite.check_product::<true, false>(&a, &a);
                suite.check_product::<true, true>(&a, &a);
                suite.check_relax(&a, &b);
                suite.check_reduce(&lazy);
            });
        }
    }
}

/// Runs the suite if the CPU can. `MSM_TEST_BACKEND` names a back end that it must have.
fn run<R: Radix<L> + Stated, const L: usize>(name: &str, cpu: Option<R::Cpu>) {
    match cpu {
        Some(cpu) => Suite::<R, L>::run(cpu),
        None => assert_ne!(std::env::var("MSM_TEST_BACKEND").as_deref(), Ok(name), "this CPU lacks the back end"),
    }
}

#[cfg(not(simd128))]
mod float {
    use super::*;
    use crate::cpu::FloatCpu;
    use crate::packed::{Float, linear::LinearRadix};

    impl<const L: usize> Stated for Float<L> {
        fn bounds(state: State, p: &BigInt) -> (RangeInclusive<BigInt>, RangeInclusive<i64>) {
            let terms: i64 = match state {
                State::Reduced => 1,
                State::Operand => 2,
                State::Lazy => 16,
            };
            let (value, limb): (BigInt, _) = (p * terms * 3 / 5, terms * ((1 << 47) + 64));
            (-&value..=value, -limb..=limb)
        }

        fn store_limb(limb: i64) -> u64 {
            (limb as f64).to_bits()
        }
    }

    type FloatSuite<const L: usize> = Suite<Float<L>, L>;

    /// Checks the bounds of `float_table`. Its rows need not be those of one constant, so they can all be extreme.
    fn check_table<const N: usize, const L: usize>(suite: &FloatSuite<L>, sums: &[[i64; L]], rows: &[Numbers<L>]) {
        let (p, lanes) = (&suite.p, sums.len());
        let mut table: Vec<_> = rows.iter().map(|row| FloatSuite::<L>::pack(row)).collect();
        let fraction = |index: usize| {
            let scaled = (FloatSuite::<L>::value(&rows[index / lanes][index % lanes]) << 100) / p;
            i128::try_from(scaled).unwrap() as f64 / (1u128 << 100) as f64
        };
        table.push(bytemuck::pod_read_unaligned(cast_slice(&(0..L * lanes).map(fraction).collect::<Vec<_>>())));
        let mut product = [FloatSuite::<L>::pack(sums)];
        suite.radix.scale::<N, 1>(&mut product, |row, _, i| table[row][i], |_, _, limb| limb);
        for (lane, number) in FloatSuite::<L>::unpack(&product[0]).iter().enumerate() {
            let expected: BigInt = (0..L).map(|i| FloatSuite::<L>::value(&rows[i][lane]) * sums[lane][i]).sum();
            assert_eq!((FloatSuite::<L>::value(number) - expected) % p, BigInt::ZERO, "modulo {p:x}");
            assert!(FloatSuite::<L>::value(number).magnitude() * 5u8 <= p.magnitude() * 8u8, "{number:?} modulo {p:x}");
            assert!(number.iter().all(|limb| limb.abs() <= 1 << 47), "{number:?} modulo {p:x}");
        }
    }

    fn run_tables<const N: usize, const L: usize>() {
        let Some(cpu) = FloatCpu::detect() else { return };
        for moduli in FloatSuite::<L>::moduli() {
            let inputs = moduli.prop_map(|p| (p % (BigInt::from(1) << (64 * N))) | (BigInt::from(1) << (64 * N - 8)));
            let inputs = inputs.prop_flat_map(|p| {
                // As operands of 8p/3, two of which make 6.4p, and as reduced values of 5p/6, which makes p/2.
                let extremes = |state, p| FloatSuite::<L>::extremes(state, &p);
                (extremes(State::Operand, &p * 8 / 3), vec(extremes(State::Reduced, &p * 5 / 6), L), Just(p))
            });
            proptest!(cases(20), |((halves, rows, p) in inputs)| {
                let sums: Numbers<L> = halves.iter().map(|half| half.map(|limb| 2 * limb)).collect();
                let suite = Suite::new(cpu, p);
                check_table::<N, L>(&suite, &sums, &rows);
                // With one row throughout, and limbs of one sign, nothing cancels.
                check_table::<N, L>(&suite, &sums, &std::vec![rows[0].clone(); L]);
            });
        }
    }

    #[test]
    fn float_tables_at_their_bounds() {
        // The most limbs with one `high` in a column, and with two.
        run_tables::<4, 6>();
        run_tables::<6, 8>();
    }

    #[test]
    fn float_at_its_bounds() {
        run::<Float<8>, 8>("float", FloatCpu::detect());
        // The most limbs at which a column goes into the next digit without a split.
        run::<Float<9>, 9>("float", FloatCpu::detect());
        run::<Float<16>, 16>("float", FloatCpu::detect());
    }
}

#[cfg(target_arch = "x86_64")]
mod ifma {
    use super::*;
    use crate::{cpu::Avx512, packed::Ifma};

    impl<const L: usize> Stated for Ifma<L> {
        fn bounds(state: State, p: &BigInt) -> (RangeInclusive<BigInt>, RangeInclusive<i64>) {
            match state {
                State::Reduced => (BigInt::ZERO..=p * 2 - 1, 0..=(1 << 52) - 1),
                State::Operand => (BigInt::ZERO..=p * 8 - 1, 0..=(1 << 52) - 1),
                State::Lazy => (1 - p * 32..=p * 32 - 1, 1 - (1 << 62)..=(1 << 62) - 1),
            }
        }

        fn store_limb(limb: i64) -> u64 {
            limb as u64
        }
    }

    #[test]
    fn ifma_at_its_bounds() {
        run::<Ifma<8>, 8>("ifma", Avx512::detect());
        run::<Ifma<16>, 16>("ifma", Avx512::detect());
    }
}

#[cfg(simd128)]
mod simd128 {
    use super::*;
    use crate::{cpu::Simd128, packed::Narrow};

    impl<const L: usize> Stated for Narrow<L> {
        fn bounds(state: State, p: &BigInt) -> (RangeInclusive<BigInt>, RangeInclusive<i64>) {
            let half = 1 << (Self::LIMB_BITS - 1);
            let (terms, limbs) = match state {
                State::Reduced => (1, -half..=half - 1),
                State::Operand => (2, -half..=half - 1),
                State::Lazy => (16, -16 * half..=16 * half),
            };
            let value: BigInt = p * terms * 3 / 5;
            (-&value..=value, limbs)
        }

        fn store_limb(limb: i64) -> u64 {
            limb as u64
        }
    }

    #[test]
    fn simd128_at_its_bounds() {
        // The most limbs of each width.
        run::<Narrow<15>, 15>("float", Simd128::detect());
        run::<Narrow<27>, 27>("float", Simd128::detect());
    }
}
