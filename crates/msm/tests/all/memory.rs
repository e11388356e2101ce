//! Memory limits, failed allocations, reused scratch, and input beside unreadable pages.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicIsize, Ordering::SeqCst};

use ark_ec::short_weierstrass::Projective;
use ark_ff::{BigInteger, PrimeField};
use msm::encoding::{PointFormat, Points, ScalarFormat, Scalars};
use msm::{Curve, Error, Method, Options, Prepared, Scratch};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::support::{Bn254, Input, Setting};

/// What the threads of one pool have allocated. The other tests' threads do not count.
#[derive(Default)]
struct Meter {
    held: AtomicIsize,
    peak: AtomicIsize,
}

thread_local! {
    static METER: Cell<Option<&'static Meter>> = const { Cell::new(None) };
    /// Larger requests fail.
    static LARGEST: Cell<usize> = const { Cell::new(usize::MAX) };
}

struct Metered;

impl Metered {
    fn count(bytes: isize) {
        if let Some(meter) = METER.get() {
            meter.peak.fetch_max(meter.held.fetch_add(bytes, SeqCst) + bytes, SeqCst);
        }
    }

    fn grant(layout: Layout, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
        if layout.size() > LARGEST.get() {
            return std::ptr::null_mut();
        }
        Self::count(layout.size() as isize);
        allocate()
    }
}

// SAFETY: each call either fails or goes to `System` unchanged.
unsafe impl GlobalAlloc for Metered {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` needs.
        Self::grant(layout, || unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as in `alloc`.
        Self::grant(layout, || unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        Self::count(-(layout.size() as isize));
        // SAFETY: as in `alloc`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Metered = Metered;

struct MeteredPool(ThreadPool, &'static Meter);

impl MeteredPool {
    fn new(threads: usize) -> Self {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let meter = &*Box::leak(Box::default());
        pool.broadcast(|_| METER.set(Some(meter)));
        Self(pool, meter)
    }

    /// The result of `call`, and the most memory that it added.
    fn measure<T: Send>(&self, call: impl FnOnce() -> T + Send) -> (T, usize) {
        self.0.install(|| {
            let before = self.1.held.load(SeqCst);
            self.1.peak.store(before, SeqCst);
            (call(), (self.1.peak.load(SeqCst) - before) as usize)
        })
    }
}

type Call<'a, P> = &'a (dyn Fn(Options<'_>) -> Result<Projective<P>, Error> + Sync);

/// Runs `check` on each entry point, all of which should give the sum of `input`.
fn for_each_call<P: Curve>(input: &Input<P>, mut check: impl FnMut(&str, Call<'_, P>)) {
    let Input { points, scalars, .. } = input;
    let pieces = || points.chunks(250).zip(scalars.chunks(250));
    check("msm", &|options| options.msm(points, scalars));
    check("msm_pair", &|options| Ok(options.msm_pair(points, points, scalars)?.1));
    check("msm_each", &|options| Ok(options.msm_each(pieces())?.iter().sum()));
    check("stream", &|options| {
        let mut stream = options.stream()?;
        pieces().try_for_each(|(points, scalars)| stream.push(points, scalars))?;
        stream.finish()
    });
}

/// The result of `call` under the least limit that it asks for, and some larger ones.
fn check_least_limit<T: Send>(
    case: &str,
    kept: impl Fn(&T) -> usize,
    call: impl Fn(Options<'_>) -> Result<T, Error> + Sync,
) -> T {
    let (pool, mut least) = (MeteredPool::new(3), 0);
    while let Err(error) = call(Options::new().memory_limit(least)) {
        let Error::MemoryLimit { needed, .. } = error else { panic!("{case}: {error}") };
        assert!(needed > least, "{case}");
        least = needed;
    }
    let run = |limit| {
        let (result, peak) = pool.measure(|| call(Options::new().memory_limit(limit)).unwrap());
        assert!(peak <= limit + kept(&result), "{case}: {peak} bytes with a limit of {limit}");
        result
    };
    run(8 * least);
    run(2 * least);
    run(least)
}

#[test]
fn the_limit_holds_for_tables_many_jobs_and_bytes() {
    type G1 = ark_bls12_381::G1Affine;
    let (input, format) = (Input::<ark_bls12_381::g1::Config>::random(600), PointFormat::ZcashCompressed);
    let (Input { points, scalars, .. }, sum) = (&input, input.sum());
    let prepared = check_least_limit("prepare", Prepared::bytes, |options| options.prepare(points, None));
    assert_eq!(prepared.msm(scalars), Ok(sum));

    let jobs = || points.chunks(1).zip([[3u8]].iter().cycle().map(|three| &three[..])).cycle().take(6000);
    let listed: Vec<_> = jobs().collect();
    let sums = check_least_limit(
        "msm_each",
        |sums: &Vec<_>| size_of_val(&sums[..]),
        |options| options.msm_each(listed.iter().copied()),
    );
    assert!(sums.iter().zip(jobs()).all(|(sum, (point, _))| *sum == point[0] + point[0] + point[0]));

    let bytes = format.encode(points).unwrap();
    let integers: Vec<_> = scalars.iter().flat_map(|scalar| scalar.into_bigint().to_bytes_le()).collect();
    let encoded = |range: std::ops::Range<usize>| {
        let scalars = Scalars::new(&integers[32 * range.start..32 * range.end], ScalarFormat::LittleEndian);
        (Points::new(&bytes[48 * range.start..48 * range.end], format), scalars)
    };
    let (all, factors) = encoded(0..600);
    assert_eq!(check_least_limit("bytes", |_| 0, |options| options.msm_encoded::<G1>(all, factors)), sum);
    let streamed = check_least_limit(
        "a stream",
        |_| 0,
        |options| {
            let mut stream = options.stream::<G1>()?;
            stream.push(&points[..1], &scalars[..1])?;
            [1..40, 40..600]
                .map(encoded)
                .into_iter()
                .try_for_each(|(points, scalars)| stream.push_encoded(points, scalars))?;
            stream.finish()
        },
    );
    assert_eq!(streamed, sum);
}

fn check_limits<P: Curve>(n: usize, threads: usize) {
    let (input, pool) = (Input::<P>::random(n), MeteredPool::new(threads));
    let (expected, mut excesses) = (Ok(input.sum()), Vec::new());
    let named = [Method::Xyzz, Method::Delayed, Method::LuoGong].map(|method| Setting(msm::backend(), Some(method)));
    for setting in Setting::planned().into_iter().chain(named) {
        for_each_call(&input, |name, call| {
            let case = format!("{name}, n = {n}, {threads} threads, {setting:?}");
            let run = |limit| pool.measure(|| call(setting.options().memory_limit(limit)));
            let Err(Error::MemoryLimit { limit: 0, needed }) = run(0).0 else {
                panic!("{case}: no memory was enough");
            };
            // The path for one or two points needs less than any plan.
            if n > 2 {
                assert_eq!(run(needed - 1).0, Err(Error::MemoryLimit { limit: needed - 1, needed }), "{case}");
            }
            for limit in [needed, 3 * needed] {
                let (sum, peak) = run(limit);
                assert_eq!(sum, expected, "{case}, limit {limit}");
                assert!(peak > needed / 32, "{case}: the meter missed the call");
                if peak > limit {
                    excesses.push(format!("{case}: {peak} bytes with a limit of {limit}"));
                }
            }
        });
    }
    assert!(excesses.is_empty(), "{excesses:#?}");
}

#[test]
fn the_limit_holds_for_few_points() {
    check_limits::<Bn254>(1, 1);
    check_limits::<ark_bls12_381::g2::Config>(9, 1);
}

#[test]
fn the_limit_holds_for_many_points() {
    check_limits::<Bn254>(500, 3);
}

#[test]
fn threads_with_sums_of_their_own_share_the_limit() {
    let (input, pool) = (Input::<Bn254>::random(3000), MeteredPool::new(3));
    for limit in (18..=22).map(|bits| 1 << bits) {
        let pieces = input.points.chunks(250).zip(input.scalars.chunks(250));
        let (sums, peak) = pool.measure(|| Options::new().memory_limit(limit).msm_each(pieces));
        assert_eq!(sums.map(|sums| sums.iter().sum()), Ok(input.sum()));
        assert!(peak <= limit, "{peak} bytes with a limit of {limit}");
    }
}

#[test]
fn a_failed_allocation_is_an_error() {
    const MOST: usize = 32 << 10;
    let input = Input::<Bn254>::random(1000);
    for_each_call(&input, |name, call| {
        let mut scratch = Scratch::new();
        LARGEST.set(MOST);
        let outcome = call(Options::new().threads(1).scratch(&mut scratch));
        LARGEST.set(usize::MAX);
        let is_right = matches!(outcome, Err(Error::OutOfMemory { bytes }) if bytes > MOST);
        assert!(is_right, "{name}: {outcome:?}");
        assert_eq!(call(Options::new().scratch(&mut scratch)), Ok(input.sum()), "{name}");
    });

    let jobs = std::iter::repeat_n((&input.points[..1], &input.scalars[..1]), 10_000);
    LARGEST.set(MOST);
    let outcome = Options::new().msm_each(jobs);
    LARGEST.set(usize::MAX);
    assert!(matches!(outcome, Err(Error::OutOfMemory { .. })));
}

#[test]
fn scratch_serves_any_group_size_and_back_end() {
    fn check<P: Curve>(n: usize, scratch: &mut Scratch) {
        let input = Input::<P>::awkward(n);
        for setting in Setting::planned() {
            for_each_call(&input, |name, call| {
                let before = scratch.bytes();
                let sum = call(setting.options().scratch(scratch));
                assert_eq!(sum, Ok(input.sum()), "{name}, n = {n}, {setting:?}");
                assert!(scratch.bytes() >= before.max(1));
            });
        }
    }
    let scratch = &mut Scratch::new();
    check::<Bn254>(3, scratch);
    check::<ark_bls12_381::g2::Config>(40, scratch);
    check::<Bn254>(600, scratch);
    check::<ark_secp256r1::Config>(17, scratch);
}

#[test]
fn a_second_call_with_scratch_allocates_nothing_large() {
    let (input, pool, mut scratch) = (Input::<Bn254>::random(3000), MeteredPool::new(2), Scratch::new());
    let mut run = || pool.measure(|| Options::new().scratch(&mut scratch).msm(&input.points, &input.scalars));
    let [(_, first), (sum, second)] = [run(), run()];
    assert_eq!(sum, Ok(input.sum()));
    assert!(first >= scratch.bytes() && second < first / 10, "{first} bytes, then {second}");
}

#[test]
fn prepared_points_hold_what_they_report() {
    let (input, pool) = (Input::<Bn254>::random(500), MeteredPool::new(1));
    for budget in [32_000, 100_000, 1 << 20] {
        let held = || pool.1.held.load(SeqCst);
        let (prepared, bytes) = pool.0.install(|| {
            let (before, prepared) = (held(), Prepared::with_budget(&input.points, budget).unwrap());
            (prepared, (held() - before) as usize)
        });
        assert!(bytes == prepared.bytes() && bytes <= budget, "{bytes} bytes for {prepared:?}");
    }
    LARGEST.set(100_000);
    let outcome = Options::new().threads(1).prepare(&input.points, None);
    LARGEST.set(usize::MAX);
    assert!(matches!(outcome, Err(Error::OutOfMemory { .. })));
}

#[cfg(unix)]
mod guard_pages {
    use super::*;

    /// A multiple of the page size on any system.
    const GUARD: usize = 1 << 16;

    /// Two copies of `items` that are never freed: one just after an unreadable page, and one just before.
    fn fenced<T: Copy>(items: &[T]) -> [&'static [T]; 2] {
        let (bytes, flags) = (size_of_val(items), libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
        let room = (2 * bytes + 1).next_multiple_of(GUARD);
        // SAFETY: both copies lie apart in the accessible middle of a new mapping, and are aligned as its ends are.
        unsafe {
            let all = libc::mmap(std::ptr::null_mut(), room + 2 * GUARD, libc::PROT_NONE, flags, -1, 0);
            assert_ne!(all, libc::MAP_FAILED);
            assert_eq!(libc::mprotect(all.add(GUARD), room, libc::PROT_READ | libc::PROT_WRITE), 0);
            [GUARD, GUARD + room - bytes].map(|offset| {
                let copy = all.add(offset).cast::<T>();
                copy.copy_from_nonoverlapping(items.as_ptr(), items.len());
                std::slice::from_raw_parts(copy, items.len())
            })
        }
    }

    fn check<P: Curve>(n: usize) {
        let input = Input::<P>::random(n);
        let bytes: Vec<_> = (0..n).map(|index| index as u8 | 1).collect();
        let widened: Vec<_> = bytes.iter().map(|&byte| byte.into()).collect();
        let (points, scalars, bytes) = (fenced(&input.points), fenced(&input.scalars), fenced(&bytes));
        let expected = [input.sum(), input.sum_with(&widened)].map(Ok);
        for setting in Setting::all() {
            for side in 0..2 {
                assert_eq!(setting.options().msm(points[side], scalars[side]), expected[0]);
                assert_eq!(setting.options().msm(points[side], bytes[side]), expected[1]);
            }
        }
    }

    #[test]
    fn nothing_outside_the_input_is_read() {
        [0, 1, 13, 259].into_iter().for_each(check::<Bn254>);
        check::<ark_bls12_381::g2::Config>(13);
    }
}
