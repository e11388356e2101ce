//! Prepared points: every table, budgets, ranges, and many sums at once.

use std::ops::{Bound, ControlFlow};

use ark_bn254::{Fr, G1Affine};
use ark_ec::short_weierstrass::Affine;
use msm::{Curve, Error, Method, Options, Prepared, Progress};

use crate::support::{Bn254, Input, Setting, pool};

/// Checks whole sums, a range and short scalars.
#[track_caller]
pub(crate) fn check_table<P: Curve>(input: &Input<P>, prepared: &Prepared<Affine<P>>) {
    let n = input.points.len();
    assert_eq!(prepared.msm(&input.scalars), Ok(input.sum()), "{prepared:?}");
    for range in [n / 3..n - n / 4, n.saturating_sub(2)..n] {
        let scalars = &input.scalars[range.clone()];
        let expected = input.sum_with(&input.scalars[..range.end]) - input.sum_with(&input.scalars[..range.start]);
        assert_eq!(prepared.msm_range(range.clone(), scalars), Ok(expected), "{range:?} of {prepared:?}");
    }
    let short: Vec<_> = (0..n as i64).map(|index| [i64::MIN, -1, 0, 1, index << 40][index as usize % 5]).collect();
    let expected = input.sum_with(&short.iter().map(|&scalar| scalar.into()).collect::<Vec<_>>());
    assert_eq!(prepared.msm_range(.., &short), Ok(expected), "short scalars, {prepared:?}");
}

/// The least budget for `options`, which the error for no budget must name exactly.
fn least_budget(options: impl Fn() -> Options<'static>, points: &[G1Affine]) -> usize {
    let Err(Error::Budget { budget: 0, needed }) = options().prepare(points, Some(0)) else { panic!("no error") };
    assert_eq!(options().prepare(points, Some(needed - 1)).err(), Some(Error::Budget { budget: needed - 1, needed }));
    needed
}

#[test]
fn every_budget_of_every_method() {
    let input = Input::<Bn254>::awkward(150);
    for setting in Setting::all().into_iter().chain([Setting(msm::backend(), Some(Method::Lfg))]) {
        let (least, mut sizes) = (least_budget(|| setting.options(), &input.points), Vec::new());
        for budget in [1, 2, 3, 7, 20, 200].map(|factor| factor * least) {
            let prepared = setting.options().prepare(&input.points, Some(budget)).unwrap();
            assert!(prepared.bytes() <= budget && setting.1.is_none_or(|method| method == prepared.method()));
            check_table(&input, &prepared);
            sizes.push(prepared.bytes());
        }
        assert!(sizes[0] == least && sizes.is_sorted(), "{setting:?}: {sizes:?}");
    }
}

#[test]
fn every_window_width() {
    let input = Input::<Bn254>::awkward(24);
    for (method, widths) in
        [(Method::Buckets, 1..=16), (Method::Straus, 1..=8), (Method::LuoGong, 5..=16), (Method::Lfg, 5..=16)]
    {
        for width in widths {
            let options = || Options::new().method(method).window(width);
            let least = least_budget(options, &input.points);
            for budget in [least, 5 * least] {
                check_table(&input, &options().prepare(&input.points, Some(budget)).unwrap());
            }
        }
    }
}

#[test]
fn the_papers_tables_have_three_points_for_each_copy() {
    let points = Input::<Bn254>::random(64).points;
    for (method, copies) in [(Method::LuoGong, 1), (Method::Lfg, 254usize.div_ceil(10))] {
        let options = Options::new().backend(msm::Backend::Portable).method(method).window(10);
        let prepared = options.prepare(&points, Some(usize::MAX)).unwrap();
        let bucket_set = prepared.bytes() - 3 * copies * 64 * 64;
        assert!(prepared.copies() == copies && bucket_set < 6 << 10, "{prepared:?}");
    }
}

#[test]
fn the_default_budget_shrinks_for_each_point() {
    let each = |count: usize| Prepared::<G1Affine>::default_budget(count) / count;
    assert_eq!([1, 1 << 12, 1 << 20, 1 << 24].map(each), [1024, 1024, 244, 64]);
    for n in [0, 1, 2, 3, 17, 1000] {
        let input = Input::<Bn254>::awkward(n);
        let prepared = Prepared::new(&input.points).unwrap();
        assert!(prepared.len() == n && prepared.bytes() <= 1024 * n);
        check_table(&input, &prepared);
        assert_eq!(prepared.msm(&vec![Fr::from(-77); n]), Ok(input.sum_with(&vec![Fr::from(-77); n])));
    }
}

#[test]
fn threads_build_and_share_a_table() {
    let input = Input::<Bn254>::awkward(9001);
    for threads in [1, 3, 64] {
        let prepared = pool(threads).install(|| Prepared::with_budget(&input.points, 20 << 20)).unwrap();
        assert!(prepared.copies() > 1);
        pool(3).broadcast(|_| check_table(&input, &prepared));
    }
}

#[test]
fn many_sums_over_ranges() {
    let input = Input::<Bn254>::awkward(700);
    let ranges = (0..40).map(|cell| 16 * cell..16 * cell + 16).chain([0..700, 0..700, 5..5, 699..700, 1..400]);
    let jobs: Vec<_> = ranges
        .enumerate()
        .map(|(job, range)| (range.clone(), &input.scalars[job % 2..][..range.len().min(699)]))
        .collect();
    let jobs: Vec<_> =
        jobs.into_iter().map(|(range, scalars)| (range.start..range.start + scalars.len(), scalars)).collect();
    let sum = |(range, scalars): &(std::ops::Range<usize>, &[Fr])| {
        input.sum_with(&[&vec![Fr::from(0); range.start][..], scalars].concat())
    };
    let expected = Ok(jobs.iter().map(sum).collect());
    for method in [None, Some(Method::Straus), Some(Method::Xyzz), Some(Method::Greedy), Some(Method::Lfg)] {
        for budget in [if method.is_none() { 64 } else { 8 << 10 }, 8 << 10] {
            let prepared =
                Setting(msm::backend(), method).options().prepare(&input.points, Some(700 * budget)).unwrap();
            assert_eq!(Options::new().msm_prepared_each(&prepared, jobs.iter().cloned()), expected, "{prepared:?}");
        }
    }
}

#[test]
fn bad_calls_name_their_cause() {
    let Input { points, scalars, .. } = Input::<Bn254>::random(8);
    let prepared = Prepared::new(&points).unwrap();
    assert_eq!(prepared.msm(&scalars[..7]), Err(Error::LengthMismatch { points: 8, scalars: 7 }));
    assert_eq!(prepared.msm_range(4..9, &scalars[..5]), Err(Error::Range { start: 4, end: 9, points: 8 }));
    assert_eq!(prepared.msm_range(..=usize::MAX, &scalars), Err(Error::Range { start: 0, end: usize::MAX, points: 8 }));
    let backwards = (Bound::Included(5), Bound::Excluded(4));
    assert_eq!(prepared.msm_range(backwards, &scalars[..0]), Err(Error::Range { start: 5, end: 4, points: 8 }));
    for options in [Options::new().method(Method::Xyzz), Options::new().window(7)] {
        assert_eq!(options.msm_prepared(&prepared, .., &scalars), Err(Error::FixedByPrepared));
    }
    assert_eq!(Options::new().method(Method::Lfg).msm(&points, &scalars), Err(Error::NeedsPrepared));
    assert_eq!(Options::new().method(Method::Edwards).prepare(&points, None).err(), Some(Error::NoEdwardsForm));
    let mut cancel = |_: Progress| ControlFlow::Break(());
    assert_eq!(Options::new().progress(&mut cancel).prepare(&points, None).err(), Some(Error::Cancelled));
}
