//! Seeded inputs whose sums are known without an MSM.

use ark_ec::short_weierstrass::{Affine, Projective};
use ark_ec::{AdditiveGroup, AffineRepr, CurveGroup};
use ark_ff::{BigInteger, Field, PrimeField, UniformRand};
use ark_std::rand::{Rng, SeedableRng, rngs::StdRng};
use msm::{Backend, Curve, Method, Options};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// The group of the tests that do not depend on the group.
pub(crate) type Bn254 = ark_bn254::g1::Config;

/// The back ends to test.
pub(crate) fn backends() -> Vec<Backend> {
    if let Ok(name) = std::env::var("MSM_TEST_BACKEND") {
        assert_eq!(Ok(msm::backend()), name.parse(), "MSM_TEST_BACKEND is not the back end in use");
        return vec![msm::backend()];
    }
    let usable = |backend: &Backend| backend.is_available() && *backend <= msm::backend();
    Backend::ALL.iter().copied().filter(usable).collect()
}

/// Of the groups in these tests, only BLS12-377 G1 has one.
pub(crate) fn has_edwards_form<P: Curve>() -> bool {
    P::COEFF_B == P::BaseField::ONE
}

/// A back end with a method, or with the planner's choice.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Setting(pub(crate) Backend, pub(crate) Option<Method>);

impl Setting {
    /// The methods that suit every group. Those with no kernel of their own run on one back end.
    pub(crate) fn all() -> Vec<Self> {
        let methods = [None, Some(Method::Buckets), Some(Method::Straus), Some(Method::Xyzz)];
        let others = [Method::Delayed, Method::Greedy, Method::LuoGong].map(|how| Self(msm::backend(), Some(how)));
        backends().into_iter().flat_map(|backend| methods.map(|how| Self(backend, how))).chain(others).collect()
    }

    /// The methods that suit `P`.
    pub(crate) fn of<P: Curve>() -> Vec<Self> {
        let edwards = backends().into_iter().map(|backend| Self(backend, Some(Method::Edwards)));
        Self::all().into_iter().chain(edwards.filter(|_| has_edwards_form::<P>())).collect()
    }

    /// Each back end with the planner's choice.
    pub(crate) fn planned() -> Vec<Self> {
        backends().into_iter().map(|backend| Self(backend, None)).collect()
    }

    pub(crate) fn options<'a>(self) -> Options<'a> {
        self.1.into_iter().fold(Options::new().backend(self.0), Options::method)
    }
}

/// The sum by arkworks' own multiplications.
pub(crate) fn naive<A: AffineRepr>(points: &[A], scalars: &[A::ScalarField]) -> A::Group {
    points.iter().zip(scalars).map(|(point, scalar)| *point * scalar).sum()
}

pub(crate) fn rng(seed: usize) -> StdRng {
    StdRng::seed_from_u64(seed as u64)
}

pub(crate) fn pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

/// A scalar made of long runs of equal bits, or its negative. Such scalars carry from window to window.
pub(crate) fn runs_of_bits<F: PrimeField>(rng: &mut StdRng) -> F {
    let (mut bits, mut bit) = (Vec::new(), bool::rand(rng));
    while bits.len() < F::MODULUS_BIT_SIZE as usize {
        bits.extend(std::iter::repeat_n(bit, rng.gen_range(1..80)));
        bit = !bit;
    }
    bits.truncate(F::MODULUS_BIT_SIZE as usize);
    let scalar = reduced::<F>(F::BigInt::from_bits_le(&bits));
    if rng.r#gen() { scalar } else { -scalar }
}

pub(crate) fn reduced<F: PrimeField>(integer: F::BigInt) -> F {
    F::from_le_bytes_mod_order(&integer.to_bytes_le())
}

/// Points with their discrete logarithms, and as many scalars.
pub(crate) struct Input<P: Curve> {
    pub(crate) points: Vec<Affine<P>>,
    pub(crate) scalars: Vec<P::ScalarField>,
    logarithms: Vec<P::ScalarField>,
}

impl<P: Curve> Input<P> {
    /// Distinct points and random scalars.
    pub(crate) fn random(n: usize) -> Self {
        let rng = &mut rng(n);
        let first = P::ScalarField::rand(rng);
        let (mut points, mut logarithms) = (vec![P::GENERATOR * first], vec![first]);
        for last in 0..n {
            let earlier = rng.gen_range(0..=last);
            points.push(points[last].double() + points[earlier]);
            logarithms.push(logarithms[last].double() + logarithms[earlier]);
        }
        logarithms.truncate(n);
        let scalars = (0..n).map(|_| P::ScalarField::rand(rng)).collect();
        Self { points: Projective::normalize_batch(&points[..n]), scalars, logarithms }
    }

    /// Ordinary terms mixed with repeats, negatives and infinity, and with scalars at the edges of their range.
    pub(crate) fn awkward(n: usize) -> Self {
        let (mut input, rng) = (Self::random(n), &mut rng(n + 1));
        for index in 0..n {
            let edges = [P::ScalarField::ZERO, P::ScalarField::ONE, -P::ScalarField::ONE];
            match rng.gen_range(0..8) {
                0 => input.scalars[index] = edges[rng.gen_range(0..edges.len())],
                1..4 => input.scalars[index] = runs_of_bits(rng),
                _ => {}
            }
            let earlier = rng.gen_range(0..=index);
            match rng.gen_range(0..10) {
                0 => input.copy_point(earlier, index, 0),
                kind @ 1..5 => {
                    input.copy_point(earlier, index, if kind % 2 == 0 { 1 } else { -1 });
                    if kind < 3 {
                        input.scalars[index] = input.scalars[earlier];
                    }
                }
                _ => {}
            }
        }
        input
    }

    /// Makes point `to` that at `from` times `sign`, which is −1, 0 or 1.
    pub(crate) fn copy_point(&mut self, from: usize, to: usize, sign: i8) {
        let point = self.points[from];
        self.points[to] = [-point, Affine::identity(), point][(sign + 1) as usize];
        self.logarithms[to] = self.logarithms[from] * P::ScalarField::from(sign);
    }

    /// The sum of the first points with these scalars.
    pub(crate) fn sum_with(&self, scalars: &[P::ScalarField]) -> Projective<P> {
        let terms = scalars.iter().zip(&self.logarithms[..scalars.len()]);
        P::GENERATOR * terms.map(|(scalar, log)| *scalar * log).sum::<P::ScalarField>()
    }

    pub(crate) fn sum(&self) -> Projective<P> {
        self.sum_with(&self.scalars)
    }

    /// Checks the sum of the first points with these scalars, under each setting.
    #[track_caller]
    pub(crate) fn check_with(&self, scalars: &[P::ScalarField], settings: &[Setting], case: &str) {
        let (n, expected) = (scalars.len(), Ok(self.sum_with(scalars)));
        for (index, setting) in settings.iter().enumerate() {
            // On a curve with a cofactor, the two split their scalars differently.
            let vouches = (index + n) % 2 == 0;
            let options = if vouches { setting.options().assume_subgroup() } else { setting.options() };
            let sum = options.msm(&self.points[..n], scalars);
            assert_eq!(sum, expected, "{case}, n = {n}, {setting:?}, vouched for: {vouches}");
        }
    }

    #[track_caller]
    pub(crate) fn check(&self, settings: &[Setting], case: &str) {
        self.check_with(&self.scalars, settings, case);
    }
}
