//! Pools of any size, thread limits, and callers that hold a lock.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Mutex, mpsc};
use std::time::Duration;

use ark_bn254::{Fq, Fr};
use ark_ec::CurveConfig;
use ark_ec::short_weierstrass::{Affine, SWCurveConfig, ZeroFlag};
use ark_ff::Zero;
use msm::{Method, Options};
use rayon::prelude::*;

use crate::entries::Entry;
use crate::support::{Bn254, Input, Setting, pool};

#[test]
fn more_threads_than_work() {
    let input = Input::<Bn254>::awkward(9000);
    let methods = [None, Some(Method::Buckets), Some(Method::Straus)];
    let settings = methods.map(|method| Setting(msm::backend(), method));
    for threads in [3, 96, 256] {
        pool(threads).install(|| {
            for n in (1..=300).step_by(13) {
                input.check_with(&input.scalars[..n], &settings, &format!("{threads} threads"));
            }
            input.check(&Setting::planned(), &format!("{threads} threads"));
            let bits: Vec<_> = (0..9000).map(|index| Fr::from(index % 3 > 0)).collect();
            input.check_with(&bits, &settings, &format!("bits, {threads} threads"));
        });
    }
}

/// More threads than windows share each window's buckets, and then merge them. A stream keeps them between pieces.
#[test]
fn threads_that_share_windows() {
    let input = Input::<Bn254>::awkward(12_000);
    let sum = Ok(input.sum());
    for (threads, method, width) in [(40, Method::Buckets, 13), (24, Method::Greedy, 9), (30, Method::Xyzz, 10)] {
        for entry in [Entry::Slices, Entry::Stream] {
            let options = &|| Options::new().method(method).window(width);
            let terms = (&input.points[..], &input.scalars[..]);
            assert_eq!(pool(threads).install(|| entry.sum(options, terms, &[5000, 9000])), sum, "{method:?}");
        }
    }
}

/// BN254's G1, except that it counts the threads that are reading a point at once.
struct Watched;

#[derive(Clone, Copy, Hash, PartialEq, Eq, PartialOrd, Ord)]
struct Watcher(bool);

static READERS: AtomicUsize = AtomicUsize::new(0);
static MOST_READERS: AtomicUsize = AtomicUsize::new(0);

impl ZeroFlag<Watched> for Watcher {
    const IS_ZERO: Self = Self(true);
    const IS_NOT_ZERO: Self = Self(false);

    fn is_zero(point: &Affine<Watched>) -> bool {
        MOST_READERS.fetch_max(READERS.fetch_add(1, SeqCst) + 1, SeqCst);
        std::thread::sleep(Duration::from_micros(10));
        READERS.fetch_sub(1, SeqCst);
        point.y.is_zero()
    }
}

impl CurveConfig for Watched {
    type BaseField = Fq;
    type ScalarField = Fr;
    const COFACTOR: &[u64] = Bn254::COFACTOR;
    const COFACTOR_INV: Fr = Bn254::COFACTOR_INV;
}

impl SWCurveConfig for Watched {
    const COEFF_A: Fq = Bn254::COEFF_A;
    const COEFF_B: Fq = Bn254::COEFF_B;
    const GENERATOR: Affine<Self> = Affine::new_unchecked(Bn254::GENERATOR.x, Bn254::GENERATOR.y);
    type ZeroFlag = Watcher;
}

#[test]
fn the_thread_limit_holds() {
    let (input, pool) = (Input::<Bn254>::random(4096), pool(96));
    let watch = |point: &Affine<Bn254>| Affine::<Watched>::new_unchecked(point.x, point.y);
    let points: Vec<_> = input.points.iter().map(watch).collect();
    for (limit, allowed) in [(1, 1..=1), (3, 2..=3), (0, 4..=96)] {
        let options = || Options::new().threads(limit);
        assert!(pool.install(|| options().msm(&points, &input.scalars)).is_ok());
        let most = MOST_READERS.swap(0, SeqCst);
        assert!(allowed.contains(&most), "{most} threads in msm with a limit of {limit}");

        let jobs = points.chunks(64).zip(input.scalars.chunks(64));
        assert!(pool.install(|| options().msm_each(jobs)).is_ok());
        let most = MOST_READERS.swap(0, SeqCst);
        assert!(allowed.contains(&most), "{most} threads in msm_each with a limit of {limit}");
    }
}

/// A thread that waited in the pool would take on another job, and wait for the lock that it holds.
#[test]
fn pool_jobs_may_hold_a_lock_around_a_call() {
    let (input, (sender, receiver)) = (Input::<Bn254>::random(1000), mpsc::channel());
    let expected = vec![Ok(input.sum()); 32];
    std::thread::spawn(move || {
        let lock = Mutex::new(());
        let job = |_| {
            let _guard = lock.lock().unwrap();
            msm::msm(&input.points, &input.scalars)
        };
        sender.send(pool(4).install(|| (0..32).into_par_iter().map(job).collect::<Vec<_>>()))
    });
    assert_eq!(receiver.recv_timeout(Duration::from_secs(300)), Ok(expected));
}

#[cfg(target_arch = "x86_64")]
mod rounding {
    use super::*;

    const DEFAULT: u32 = 0x1f80;
    /// Nearest, down, up and towards zero, and nearest with every trap on.
    const MODES: [u32; 5] = [DEFAULT, DEFAULT | 1 << 13, DEFAULT | 2 << 13, DEFAULT | 3 << 13, 0];

    /// Sets this thread's MXCSR as a C caller might, and returns its old control bits.
    fn replace_control(mut control: u32) -> u32 {
        // SAFETY: both operands are live words, and the test itself computes nothing with floats.
        unsafe {
            let new = control;
            std::arch::asm!("stmxcsr [{}]", "ldmxcsr [{}]", in(reg) &mut control, in(reg) &new);
        }
        control & !0x3f
    }

    #[test]
    fn each_thread_may_round_and_trap_its_own_way() {
        let (input, pool) = (Input::<ark_bls12_377::g1::Config>::awkward(200), pool(MODES.len()));
        let (sum, settings) = (Ok(input.sum()), Setting::all());
        pool.broadcast(|thread| replace_control(MODES[thread.index()]));
        // Each mode is the caller's once, while the other threads help.
        for caller in 0..MODES.len() {
            pool.broadcast(|thread| {
                if thread.index() == caller {
                    for (setting, entry) in settings.iter().zip(Entry::all(1 << 12).into_iter().cycle()) {
                        assert_eq!(entry.sum(&|| setting.options(), (&input.points, &input.scalars), &[20]), sum);
                        assert!(entry.sum(&|| setting.options(), (&input.points[..0], &[]), &[]).is_ok());
                    }
                }
            });
        }
        assert_eq!(pool.broadcast(|_| replace_control(DEFAULT)), MODES);
    }
}
