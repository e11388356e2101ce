//! Random groups, sizes, shapes, methods, back ends, limits and entry points, against sums from discrete logarithms.
//!
//! `MSM_SOAK_MINUTES` makes it run that long, with larger inputs, from the seed `MSM_SOAK_SEED`.

use std::time::{Duration, Instant};

use ark_ec::AdditiveGroup;
use ark_ec::short_weierstrass::Affine;
use ark_ff::{Field, PrimeField, UniformRand};
use ark_std::rand::{Rng, rngs::StdRng, seq::SliceRandom};
use msm::{Curve, Error, Method, Options};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use proptest::{collection, option};

use crate::entries::Entry;
use crate::groups::SOAKS;
use crate::support::{Input, Setting, backends, has_edwards_form, pool, rng, runs_of_bits};
use crate::whole_curve::{anywhere, times};

#[test]
fn soak() {
    let number = |name| std::env::var(name).ok().map(|text| text.trim().parse::<u64>().expect(name));
    let (minutes, first) = (number("MSM_SOAK_MINUTES"), number("MSM_SOAK_SEED").unwrap_or(0));
    let end = minutes.map(|minutes| Instant::now() + Duration::from_secs(60 * minutes));
    let (size_bits, cases) = (if minutes.is_some() { 16 } else { 10 }, 6 * SOAKS.len() as u32);
    for seed in (first..).take_while(|&seed| seed == first || end.is_some_and(|end| Instant::now() < end)) {
        println!("{cases} cases from the seed {seed}");
        let config = Config { rng_seed: RngSeed::Fixed(seed), ..msm_testkit::cases(cases) };
        proptest!(config, |(group in 0..SOAKS.len(), case in case(size_bits))| SOAKS[group](case));
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Case {
    n: usize,
    seed: usize,
    setting: Setting,
    window: Option<u8>,
    threads: usize,
    memory_limit: usize,
    entry: Entry,
    cuts: Vec<usize>,
    /// The places of points that leave the subgroup. With `None`, the call vouches for all.
    outside: Option<Vec<usize>>,
}

fn case(size_bits: u32) -> impl Strategy<Value = Case> {
    let n = (0..=size_bits).prop_flat_map(|bits| 1usize << bits >> 1..=1usize << bits);
    let setting =
        (select(backends()), option::of(select(Method::ALL))).prop_map(|(backend, how)| Setting(backend, how));
    let limit = prop_oneof![7 => Just(29), 3 => 16..25].prop_map(|bits| 1usize << bits);
    let entry = (6..13, 0..6usize).prop_map(|(bits, kind)| Entry::all(1usize << bits)[kind]);
    let places = || collection::vec(0..1usize << 20, 0..6);
    let (window, threads) = (option::weighted(0.2, 5..=14u8), select(&[1, 1, 2, 2, 3, 7, 64][..]));
    (n, any::<usize>(), setting, window, threads, limit, entry, places(), option::of(places())).prop_map(
        |(n, seed, setting, window, threads, memory_limit, entry, cuts, outside)| Case {
            n,
            seed,
            setting,
            window,
            threads,
            memory_limit,
            entry,
            cuts,
            outside,
        },
    )
}

pub(crate) fn check_case<P: Curve>(mut case: Case) {
    match case.setting.1 {
        Some(Method::Edwards) if !has_edwards_form::<P>() => case.setting.1 = None,
        Some(Method::Edwards) => case.outside.iter_mut().for_each(Vec::clear),
        Some(Method::Lfg) if case.entry.bytes_each().is_none() => case.setting.1 = None,
        Some(Method::Straus) => case.window = case.window.map(|bits| bits / 2 - 1),
        _ => {}
    }
    let (input, pool) = (input::<P>(case.n, &mut rng(case.seed)), pool(case.threads));
    let (mut points, mut expected) = (input.points.clone(), input.sum());
    for (place, stray) in
        case.outside.iter().flatten().filter_map(|place| place.checked_rem(case.n)).zip(anywhere::<Affine<P>>())
    {
        points[place] = (points[place] + stray).into();
        expected += times(&stray, input.scalars[place].into_bigint().as_ref());
    }
    // Each error names the least that works, so the case must get further with that.
    let sum = loop {
        let (sum, n) =
            (pool.install(|| case.entry.sum(&|| case.options(), (&points, &input.scalars), &case.cuts)), case.n.max(1));
        match (sum, case.entry.bytes_each()) {
            (Err(Error::MemoryLimit { needed, .. }), _) if needed > case.memory_limit => case.memory_limit = needed,
            (Err(Error::Budget { needed, .. }), Some(each)) if needed > *each * n => *each = needed.div_ceil(n),
            _ => break sum,
        }
    };
    assert_eq!(sum, Ok(expected), "{}", std::any::type_name::<P>());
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
    fn options(&self) -> Options<'_> {
        let options =
            self.window.into_iter().fold(self.setting.options().memory_limit(self.memory_limit), Options::window);
        if self.outside.is_none() { options.assume_subgroup() } else { options }
    }
}
