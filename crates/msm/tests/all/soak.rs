//! Random groups, sizes, shapes, methods, back ends, limits and entry points, against sums from discrete logarithms.
//!
//! `MSM_SOAK_MINUTES` makes it run that long, with larger inputs, from the case `MSM_SOAK_SEED`.

use std::time::{Duration, Instant};

use ark_ec::AdditiveGroup;
use ark_ec::short_weierstrass::Projective;
use ark_ff::{Field, PrimeField, UniformRand};
use ark_std::rand::{Rng, rngs::StdRng, seq::SliceRandom};
use msm::{Curve, Error, Method, Options};

use crate::groups::SOAKS;
use crate::support::{Input, Setting, backends, has_edwards_form, pool, rng, runs_of_bits};

#[test]
fn soak() {
    let number = |name| std::env::var(name).ok().map(|text| text.trim().parse::<usize>().expect(name));
    let (minutes, first) = (number("MSM_SOAK_MINUTES"), number("MSM_SOAK_SEED").unwrap_or(0));
    let end = minutes.map(|minutes| Instant::now() + Duration::from_secs(60 * minutes as u64));
    let goes_on = |&seed: &usize| end.map_or(seed < first + 6 * SOAKS.len(), |end| Instant::now() < end);
    let size_bits = if minutes.is_some() { 16 } else { 10 };
    let cases = (first..).take_while(goes_on).map(|seed| SOAKS[seed % SOAKS.len()](seed, size_bits));
    println!("{} cases passed", cases.count());
}

#[derive(Debug)]
struct Case {
    setting: Setting,
    window: Option<u8>,
    threads: usize,
    memory_limit: usize,
    entry: Entry,
}

#[derive(Clone, Copy, Debug)]
enum Entry {
    Slices,
    Each,
    Stream,
    Prepared { bytes_each: usize },
}

/// Checks the case that `seed` determines, which has at most `2^size_bits` points.
pub(crate) fn check_case<P: Curve>(seed: usize, size_bits: u32) {
    let rng = &mut rng(seed);
    let most = 1 << rng.gen_range(0..=size_bits);
    let (input, mut case) = (input::<P>(rng.gen_range(most / 2..=most), rng), Case::random::<P>(rng));
    let (n, pool) = (input.points.len(), pool(case.threads));
    let mut cuts: Vec<_> = (0..rng.gen_range(0..6)).map(|_| rng.gen_range(0..=n)).chain([0, n]).collect();
    cuts.sort();
    // Each error names the least that works, so the case must get further with that.
    let sum = loop {
        match (pool.install(|| case.sum(&input, &cuts)), &mut case.entry) {
            (Err(Error::MemoryLimit { needed, .. }), _) if needed > case.memory_limit => case.memory_limit = needed,
            (Err(Error::Budget { needed, .. }), Entry::Prepared { bytes_each }) if needed > *bytes_each * n.max(1) => {
                *bytes_each = needed.div_ceil(n.max(1));
            }
            (sum, _) => break sum,
        }
    };
    assert_eq!(sum, Ok(input.sum()), "seed {seed}: {n} points of {}, {case:?}", std::any::type_name::<P>());
}

/// Stretches of different kinds of point and of scalar.
fn input<P: Curve>(n: usize, rng: &mut StdRng) -> Input<P> {
    let (mut input, mut start) = (if rng.gen_bool(0.3) { Input::<P>::awkward(n) } else { Input::random(n) }, 0);
    while start < n {
        let end = n.min(start + rng.gen_range(1..=2 * n));
        let (common, kind, distinct) = (P::ScalarField::rand(rng), rng.gen_range(0..10), rng.gen_range(1..=40));
        let bits = rng.gen_range(1..P::ScalarField::MODULUS_BIT_SIZE);
        let top = P::ScalarField::ONE.double().pow([u64::from(bits)]);
        for index in start..end {
            let random = P::ScalarField::rand(rng);
            let short = P::ScalarField::from_bigint(random.into_bigint() >> bits).unwrap();
            input.scalars[index] = match kind {
                0 => common,
                1 => rng.gen_range(-1..=1).into(),
                2 => short,
                3 => -short,
                4 => top + P::ScalarField::from(rng.gen_range(-2..=2)),
                5 => runs_of_bits(rng),
                6 => *[P::ScalarField::ZERO, P::ScalarField::ZERO, P::ScalarField::ONE, random].choose(rng).unwrap(),
                _ => random,
            };
            if distinct <= 4 && index >= start + distinct {
                input.copy_point(
                    start + index % distinct,
                    index,
                    if distinct == 1 { 1 } else { rng.gen_range(-1..=1) },
                );
            }
        }
        start = end;
    }
    input
}

impl Case {
    fn random<P: Curve>(rng: &mut StdRng) -> Self {
        let prepared = Entry::Prepared { bytes_each: 1 << rng.gen_range(6..13) };
        let entry = *[Entry::Slices, Entry::Slices, Entry::Each, Entry::Stream, prepared].choose(rng).unwrap();
        let suits = |method: &Method| match method {
            Method::Edwards => has_edwards_form::<P>(),
            Method::Lfg => matches!(entry, Entry::Prepared { .. }),
            _ => true,
        };
        let method = Method::ALL.choose(rng).copied().filter(suits).filter(|_| rng.r#gen());
        let widths = if method == Some(Method::Straus) { 2..=6 } else { 5..=14 };
        Self {
            setting: Setting(*backends().choose(rng).unwrap(), method),
            window: rng.gen_bool(0.2).then(|| rng.gen_range(widths)),
            threads: *[1, 1, 2, 2, 3, 7, 64].choose(rng).unwrap(),
            memory_limit: if rng.gen_bool(0.3) { 1 << rng.gen_range(16..25) } else { 1 << 29 },
            entry,
        }
    }

    fn options(&self) -> Options<'_> {
        self.window.into_iter().fold(self.setting.options().memory_limit(self.memory_limit), Options::window)
    }

    /// The entry points that take pieces get those between the `cuts`.
    fn sum<P: Curve>(&self, input: &Input<P>, cuts: &[usize]) -> Result<Projective<P>, Error> {
        let (points, scalars) = (&input.points[..], &input.scalars[..]);
        let ranges = cuts.windows(2).map(|pair| pair[0]..pair[1]);
        let mut pieces = ranges.clone().map(|range| (&points[range.clone()], &scalars[range]));
        match self.entry {
            Entry::Slices => self.options().msm(points, scalars),
            Entry::Each => Ok(self.options().msm_each(pieces)?.iter().sum()),
            Entry::Stream => {
                let mut stream = self.options().stream()?;
                pieces.try_for_each(|(points, scalars)| stream.push(points, scalars))?;
                stream.finish()
            }
            Entry::Prepared { bytes_each } => {
                let prepared = self.options().prepare(points, Some(bytes_each * points.len().max(1)))?;
                let jobs = ranges.map(|range| (range.clone(), &scalars[range]));
                Ok(self.options().msm_prepared_each(&prepared, jobs)?.iter().sum())
            }
        }
    }
}
