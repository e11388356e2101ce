//! The private thread pool. It starts with the first call that is large enough, and again in the child of a fork.
//!
//! Nothing here takes a lock, because a fork could leave it held by a thread that the child does not have.

use std::sync::atomic::{AtomicPtr, Ordering};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Null, or a pool that is never freed.
static POOL: AtomicPtr<ThreadPool> = AtomicPtr::new(std::ptr::null_mut());

/// The pool, or `None` if the system gives no threads.
pub(crate) fn get() -> Option<&'static ThreadPool> {
    if POOL.load(Ordering::Acquire).is_null() {
        #[cfg(unix)]
        unix::forget_pool_in_children()?;
        let builder = ThreadPoolBuilder::new().thread_name(|index| format!("msm-{index}"));
        #[cfg(unix)]
        let builder = builder.start_handler(|_| unix::round_to_nearest());
        let pool = Box::into_raw(Box::new(builder.build().ok()?));
        if POOL.compare_exchange(std::ptr::null_mut(), pool, Ordering::AcqRel, Ordering::Acquire).is_err() {
            // SAFETY: another thread was first, so this pool is still ours alone.
            drop(unsafe { Box::from_raw(pool) });
        }
    }
    // SAFETY: the pointer is null or to a pool that is never freed.
    unsafe { POOL.load(Ordering::Acquire).as_ref() }
}

#[cfg(unix)]
mod unix {
    use std::ffi::c_int;
    use std::sync::atomic::{AtomicBool, Ordering};

    /// Threads that race may each add the handler, which does no harm.
    pub(super) fn forget_pool_in_children() -> Option<()> {
        static ADDED: AtomicBool = AtomicBool::new(false);
        extern "C" fn forget() {
            super::POOL.store(std::ptr::null_mut(), Ordering::Release);
        }
        // SAFETY: the handler is one atomic store, which is safe between a fork and its return.
        let added = ADDED.load(Ordering::Acquire) || unsafe { libc::pthread_atfork(None, None, Some(forget)) } == 0;
        added.then(|| ADDED.store(true, Ordering::Release))
    }

    /// A new thread inherits its creator's rounding mode, and in any other than this the `float` back end is slow.
    pub(super) fn round_to_nearest() {
        const FE_TONEAREST: c_int = 0;
        unsafe extern "C" {
            fn fesetround(mode: c_int) -> c_int;
        }
        // SAFETY: the thread is the pool's own, and this is the mode that Rust assumes.
        unsafe { fesetround(FE_TONEAREST) };
    }
}
