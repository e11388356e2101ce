//! Chooses the rayon pool whose threads help a call.
//!
//! A caller inside a pool gets that pool, and any other gets the global one. A private pool stands in where the global
//! one cannot serve: in the child of a fork, which has none of its threads, or if a call started it from a thread that
//! may run on fewer CPUs than this caller. Nothing here takes a lock, because a fork could leave it held.

use alloc::boxed::Box;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::error::Error as _;
use std::io::ErrorKind;

use once_cell::race::OnceBox;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::floats::with_default_floats;

#[derive(Clone, Copy)]
pub(crate) enum Pool {
    /// The one that rayon's free functions use.
    Current,
    Private(&'static ThreadPool),
}

/// A pool, and whom it serves.
struct Known {
    /// `None` for the global pool.
    private: Option<ThreadPool>,
    process: u32,
    cpus: Cpus,
    next: OnceBox<Known>,
}

static FIRST: OnceBox<Known> = OnceBox::new();
static GLOBAL_HAS_FAILED: AtomicBool = AtomicBool::new(false);

impl Pool {
    /// `None` if no other thread can help.
    pub(crate) fn find() -> Option<Self> {
        if rayon::current_thread_index().is_some() {
            return Some(Self::Current);
        }
        let (process, cpus, mut slot) = (process(), Cpus::of_this_thread(), &FIRST);
        loop {
            let start = || Known::start(core::ptr::eq(slot, &FIRST), process, cpus).ok_or(());
            let known = slot.get_or_try_init(start).ok()?;
            if known.process == process && known.cpus.include(&cpus) {
                return Some(known.private.as_ref().map_or(Self::Current, Self::Private));
            }
            slot = &known.next;
        }
    }

    pub(crate) fn size(self) -> usize {
        match self {
            Self::Current => rayon::current_num_threads(),
            Self::Private(pool) => pool.current_num_threads(),
        }
    }

    pub(crate) fn spawn(self, job: impl FnOnce() + Send + 'static) {
        match self {
            Self::Current => rayon::spawn(job),
            Self::Private(pool) => pool.spawn(job),
        }
    }
}

impl Known {
    /// New threads inherit this one's CPUs and floating-point mode.
    fn start(may_be_global: bool, process: u32, cpus: Cpus) -> Option<Box<Self>> {
        if cpus.count() == 1 && std::env::var_os("RAYON_NUM_THREADS").is_none() {
            return None;
        }
        let known = |private, cpus| Some(Box::new(Self { private, process, cpus, next: OnceBox::new() }));
        let builder = || ThreadPoolBuilder::new().thread_name(|index| alloc::format!("msm-{index}"));
        with_default_floats(|| {
            // rayon tries only once to start its global pool, and panics ever after if that has failed.
            match std::thread::Builder::new().spawn(|| ()) {
                Ok(probe) => probe.join().ok()?,
                Err(error) if error.kind() == ErrorKind::Unsupported => return known(None, Cpus::ALL),
                Err(_) => return None,
            }
            match (may_be_global && !GLOBAL_HAS_FAILED.load(Relaxed)).then(|| builder().build_global()) {
                Some(Ok(())) => known(None, cpus),
                // The program has started it.
                Some(Err(error)) if error.source().is_none() => known(None, Cpus::ALL),
                outcome => {
                    GLOBAL_HAS_FAILED.fetch_or(outcome.is_some(), Relaxed);
                    known(Some(builder().build().ok()?), cpus)
                }
            }
        })
    }
}

#[cfg(unix)]
use std::process::id as process;

#[cfg(not(unix))]
fn process() -> u32 {
    0
}

/// A bit for each CPU.
#[derive(Clone, Copy)]
struct Cpus([u64; 16]);

impl Cpus {
    const ALL: Self = Self([u64::MAX; _]);

    fn of_this_thread() -> Self {
        #[cfg(target_os = "linux")]
        {
            let mut bits = [0u64; _];
            // SAFETY: the call writes no more bytes than it is told, and any bits are valid.
            if unsafe { libc::sched_getaffinity(0, size_of_val(&bits), bits.as_mut_ptr().cast()) } == 0 {
                return Self(bits);
            }
        }
        Self::ALL
    }

    fn count(&self) -> u32 {
        self.0.iter().map(|bits| bits.count_ones()).sum()
    }

    fn include(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).all(|(own, other)| other & !own == 0)
    }
}
