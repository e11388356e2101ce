//! The checks, and the two primes that are enough for an emulator.

use msm_field::cpu::Cpu;
use msm_field::{Backend, Fp2, Lanes, Mask, Modulus, Prime, Visitor, strided};
use msm_testkit::{backends, cases};
use num_bigint::{BigInt, BigUint};
use proptest::collection::vec;
use proptest::prelude::*;

/// An element of a prime field or of its quadratic extension.
type Element = Vec<BigInt>;

struct Model {
    p: BigInt,
    words: usize,
    /// The non-residue, for an extension.
    beta: Option<BigInt>,
}

impl Model {
    fn reduce(&self, value: BigInt) -> BigInt {
        (value % &self.p + &self.p) % &self.p
    }

    fn add(&self, a: &Element, b: &Element, times: i32) -> Element {
        a.iter().zip(b).map(|(a, b)| self.reduce(a + b * times)).collect()
    }

    fn mul(&self, a: &Element, b: &Element) -> Element {
        let product = match &self.beta {
            None => vec![&a[0] * &b[0]],
            Some(beta) => vec![&a[0] * &b[0] + beta * &a[1] * &b[1], &a[0] * &b[1] + &a[1] * &b[0]],
        };
        product.into_iter().map(|value| self.reduce(value)).collect()
    }

    /// A value whose Montgomery form is random, near 0 or `p`, or made of long runs of equal bits.
    fn coefficient(&self) -> BoxedStrategy<BigInt> {
        let (p, bits) = (self.p.clone(), 64 * self.words);
        let runs = |ends: [usize; 6]| ends.iter().fold(BigInt::ZERO, |sum, end| sum ^ ((BigInt::from(1) << end) - 1));
        let montgomery = prop_oneof![
            1 => (-2..3).prop_map(BigInt::from),
            1 => prop::array::uniform(0..bits).prop_map(runs),
            2 => vec(any::<u64>(), self.words).prop_map(|words| integer(&words).into()),
        ];
        let r_inverse = (BigInt::from(1) << bits).modinv(&p).unwrap();
        montgomery.prop_map(move |value: BigInt| (value + &p) * &r_inverse % &p).boxed()
    }

    /// Checks a property of two vectors and a mask. It is not generic, so that proptest is compiled once.
    fn for_vectors(&self, width: usize, property: &dyn Fn([Vec<Element>; 2], Mask)) {
        let vector = vec(vec(self.coefficient(), 1 + self.beta.iter().len()), width);
        proptest!(cases(12), |(vectors in [vector.clone(), vector], mask: Mask)| property(vectors, mask));
    }

    /// Checks a property of a numerator and a denominator in words. One of them is 0, 1 or 2 in Montgomery form.
    fn for_fractions(&self, property: &dyn Fn(&[u64], &[u64])) {
        proptest!(cases(300), |(small in (0..3).prop_map(BigInt::from), other in self.coefficient())| {
            let [small, other] = [small, other].map(|value| self.canonical(&[vec![value]]));
            property(&small, &other);
            property(&other, &small);
        });
    }

    fn canonical(&self, elements: &[Element]) -> Vec<u64> {
        let words = |value: &BigInt| {
            let digits = self.reduce(value << (64 * self.words)).to_u64_digits().1;
            digits.into_iter().chain(std::iter::repeat(0)).take(self.words)
        };
        elements.iter().flatten().flat_map(words).collect()
    }
}

fn export<F: Lanes>(field: &F, vector: &F::Vector) -> Vec<u64> {
    let mut words = vec![0; F::WIDTH * F::CANONICAL_WORDS];
    field.export(vector, &mut words, &strided(F::CANONICAL_WORDS, F::WIDTH)[..F::WIDTH]);
    words
}

fn check<F: Lanes>(field: F, model: &Model) {
    let field = &field;
    model.for_vectors(F::WIDTH, &|[a, b], mask| {
        let mask = mask & F::ALL;
        let expect = |name: &str, actual: &F::Vector, lane: &dyn Fn(usize, &Element, &Element) -> Element| {
            let expected: Vec<_> = (0..F::WIDTH).map(|i| lane(i, &a[i], &b[i])).collect();
            assert_eq!(export(field, actual), model.canonical(&expected), "{name} of {a:?} and {b:?}");
        };
        let [x, y] = [&a, &b].map(|v| field.import(&model.canonical(v), &strided(F::CANONICAL_WORDS, F::WIDTH)));

        let mut store = vec![0; F::WIDTH * F::STORED_WORDS];
        let mut at = strided(F::STORED_WORDS, F::WIDTH);
        field.scatter(&x, &mut store, &at);
        at[..F::WIDTH].reverse();
        expect("gather", &field.gather(&store, &at), &|i, _, _| a[F::WIDTH - 1 - i].clone());

        expect("product", &field.mul(&x, &y), &|_, a, b| model.mul(a, b));
        expect("square", &field.square(&x), &|_, a, _| model.mul(a, a));
        let [sum, difference] = field.butterfly(&x, &y);
        expect("butterfly's sum", &field.reduce(&sum), &|_, a, b| model.add(a, b, 1));
        expect("butterfly's difference", &field.reduce(&difference), &|_, a, b| model.add(a, b, -1));
        let operand = field.relax(&field.sub(&field.negate(mask, &y), &x));
        expect("operand", &field.mul(&x, &operand), &|i, a, b| {
            model.mul(a, &model.add(&model.add(a, a, -2), b, if mask >> i & 1 == 1 { -1 } else { 1 }))
        });

        // The longest lazy sums. Their products are equal, so that the limbs add up and never cancel.
        let (mut product, mut square) = (x, x);
        field.mul_into::<true>(&mut product, &x, &y);
        field.square_into::<true>(&mut square, &x);
        let products = F::LAZY_PRODUCTS as i32;
        for (lazy, factors) in [(product, &b), (square, &a)] {
            for (product_sign, term_sign) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
                let mut sum = field.sub(&x, &x);
                for (term, sign, count) in [(&lazy, product_sign, products), (&y, term_sign, 8)] {
                    for _ in 0..count {
                        sum = if sign > 0 { field.add(&sum, term) } else { field.sub(&sum, term) };
                    }
                }
                expect("long sum", &field.reduce(&sum), &|i, a, b| {
                    let terms = model.add(b, b, 8 * term_sign - 1);
                    model.add(&terms, &model.mul(a, &factors[i]), products * product_sign)
                });
            }
        }

        let is_zero = |element: &Element| element.iter().all(|value| *value == BigInt::ZERO);
        let zeros: Mask = (0..F::WIDTH).map(|i| Mask::from(mask >> i & 1 == 1 || a[i] == b[i]) << i).sum();
        let difference = field.sub(&field.select(mask, &field.mul(&x, &field.one()), &y), &x);
        assert_eq!(field.zeros(&difference), zeros);
        assert_eq!(field.maybe_zero(&difference) & zeros, zeros);

        let units = field.select(field.zeros(&x), &field.one(), &x);
        let quotient = field.mul(&field.mul(&field.invert(&units), &x), &y);
        expect("inverse", &quotient, &|_, a, b| if is_zero(a) { a.clone() } else { b.clone() });
    });
    let zero = field.reduce(&field.sub(&field.one(), &field.one()));
    assert_eq!(field.zeros(&field.invert(&field.select(1, &zero, &field.one()))), F::ALL);
}

struct Suite<'a>(&'a Model);

impl Visitor for Suite<'_> {
    type Output = usize;

    fn visit<F: Lanes>(self, field: F) -> usize {
        check(field, self.0);
        F::WIDTH
    }
}

struct ExtensionSuite<'a>(&'a Model);

impl Visitor for ExtensionSuite<'_> {
    type Output = ();

    fn visit<F: Lanes>(self, base: F) {
        let beta = self.0.canonical(&[vec![self.0.beta.clone().unwrap()]]);
        base.cpu().run(|| check(Fp2::new(base, &beta), self.0));
    }
}

fn integer(words: &[u64]) -> BigUint {
    words.iter().rev().fold(BigUint::ZERO, |sum, &word| (sum << 64) + word)
}

fn model<P: Prime<N>, const N: usize>(beta: Option<i32>) -> Model {
    let p = integer(P::MODULUS.value()).into();
    Model { p, words: N, beta: beta.map(BigInt::from) }
}

pub(crate) fn check_prime<P: Prime<N>, const N: usize>() {
    for backend in backends() {
        let width = backend.visit::<P, N, _>(Suite(&model::<P, N>(None)));
        let has_lanes = backend >= Backend::Float && N >= 4 && P::MODULUS.bits() >= 64 * (N - 1);
        assert_eq!(width > 1, has_lanes, "{backend} ran with {width} lanes");
    }
    let model = model::<P, N>(None);
    model.for_fractions(&|numerator, denominator| {
        let [n, d]: [[u64; N]; 2] = [numerator, denominator].map(|words| words.try_into().unwrap());
        let p = model.p.magnitude();
        let expected = integer(&d).modinv(p).unwrap_or_default() * integer(&n) % p;
        assert_eq!(integer(&P::MODULUS.divide_vartime(&n, &d)), expected);
        assert_eq!(P::MODULUS.to_integer(&P::MODULUS.to_montgomery(&d)), d);
    });
}

macro_rules! primes {
    ($($test:ident: $name:ident<$words:literal> = $value:expr;)+) => {$(
        struct $name;

        impl Prime<$words> for $name {
            const MODULUS: Modulus<$words> = Modulus::new($value);
        }

        #[test]
        fn $test() {
            check_prime::<$name, $words>();
        }
    )+};
}

/// `2^bits − offset`.
pub(crate) const fn below_power<const N: usize>(bits: usize, offset: u64) -> [u64; N] {
    let (mut words, mut bit) = ([0; N], 0);
    while bit < bits {
        words[bit / 64] |= 1 << (bit % 64);
        bit += 1;
    }
    words[0] -= offset - 1;
    words
}

primes! {
    no_spare_bit: Bits256<4> = below_power(256, 189);
    fullest_eight_float_limbs: Bits381<6> = below_power(381, 313);
}

#[test]
fn quadratic_extensions() {
    let p = model::<Bits381, 6>(None).p;
    let is_non_residue = |beta: &i32| (&p + beta).modpow(&(&p >> 1), &p) != BigInt::from(1);
    let betas: Vec<i32> = (-12..0).filter(is_non_residue).collect();
    // −7 makes the longest lazy sums in the base field.
    assert!(betas.contains(&-1) && betas.contains(&-7) && betas[0] < -7);
    for (backend, &beta) in backends().into_iter().flat_map(|backend| betas.iter().map(move |beta| (backend, beta))) {
        backend.visit::<Bits381, 6, _>(ExtensionSuite(&model::<Bits381, 6>(Some(beta))));
    }
}

#[test]
fn names_read_back() {
    for &backend in Backend::ALL {
        assert_eq!(backend.to_string().to_uppercase().parse(), Ok(backend));
    }
    assert!("avx".parse::<Backend>().is_err());
}
