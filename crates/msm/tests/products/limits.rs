//! Threads, progress, scratch and the least memory limit.

use std::ops::ControlFlow;

use ark_bls12_381::G1Affine;
use msm::fft::{Direction, Domain};
use msm::{Error, Options, Progress, Scratch};

use crate::support::{multiples, rng};

type Call<'a> = &'a (dyn Fn(Options<'_>) -> Result<Vec<G1Affine>, Error> + Sync);

/// Gives `check` each kind of call with its number of points.
fn each_call(scale: usize, check: impl Fn(Call<'_>, usize)) {
    let (points, scalars) = &multiples::<G1Affine>(64 * scale, &mut rng(0));
    let (few, domain) = (&points[..4 * scale], &Domain::new(2 * scale).unwrap());
    check(&|options| options.batch_mul(&points[0], &scalars[..16 * scale]), 16 * scale);
    check(&|options| options.fold(few, few, scalars[0]), few.len());
    check(&|options| options.check_points(points).map(|()| Vec::new()), points.len());
    let transform = |options: Options<'_>| {
        let mut all = points[..domain.size()].to_vec();
        let outcome = options.transform_points(domain, Direction::Inverse, &mut all);
        assert!(outcome.is_ok() || all == points[..domain.size()]);
        outcome.map(|()| all)
    };
    check(&transform, domain.size());
}

#[test]
fn any_number_of_threads_and_a_used_scratch_give_the_same_points() {
    let pools = [3, 17].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    let scratch = std::sync::Mutex::new(Scratch::new());
    each_call(128, |call, _| {
        let expected = Ok(call(Options::new().threads(1)).unwrap());
        for pool in &pools {
            assert!(pool.install(|| call(Options::new().scratch(&mut scratch.lock().unwrap()))) == expected);
        }
    });
}

#[test]
fn progress_rises_to_the_total_and_can_cancel() {
    each_call(64, |call, count| {
        let mut reports = Vec::new();
        let mut note = |progress: Progress| {
            reports.push([progress.done, progress.total]);
            ControlFlow::Continue(())
        };
        call(Options::new().threads(1).memory_limit(1 << 18).progress(&mut note)).unwrap();
        assert!(reports.len() > 1 && reports.is_sorted() && reports.last() == Some(&[count; 2]), "{reports:?}");
        assert_eq!(call(Options::new().progress(&mut |_| ControlFlow::Break(()))), Err(Error::Cancelled));
    });
}

#[test]
fn the_least_memory_limit_that_an_error_names_works() {
    each_call(8, |call, _| {
        let (expected, scratch) = (call(Options::new()), &mut Scratch::new());
        // A check needs next to nothing.
        let Err(Error::MemoryLimit { needed, .. }) = call(Options::new().memory_limit(1)) else {
            return assert_eq!(expected, Ok(Vec::new()));
        };
        assert_eq!(call(Options::new().memory_limit(needed).scratch(scratch)), expected);
        assert!(scratch.bytes() <= needed);
        assert!(matches!(call(Options::new().memory_limit(needed - 1)), Err(Error::MemoryLimit { .. })));
    });
}

#[test]
fn the_memory_stays_within_its_limit() {
    each_call(64, |call, _| {
        let (limit, scratch) = (1 << 20, &mut Scratch::new());
        assert!(call(Options::new().memory_limit(limit).scratch(scratch)) == call(Options::new()));
        assert!((1..=limit).contains(&scratch.bytes()), "{} bytes", scratch.bytes());
    });
}
