//! Lends a task to a pool's threads, and waits only for those that have begun it.
//!
//! A scope of rayon waits for every job, and runs other jobs meanwhile. That hangs if the pool's threads are gone, as
//! after a fork, and deadlocks if another job wants a lock that the caller holds. Here a pool that is busy or gone
//! only leaves more of the work to the caller.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::any::Any;
use core::panic::AssertUnwindSafe;
use core::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::floats::with_default_floats;
use crate::pool::Pool;

type Task<'a> = &'a (dyn Fn() + Sync);

#[derive(Default)]
struct Invitation {
    state: Mutex<State>,
    /// The threads that are inside the task. It changes only under the lock.
    guests: AtomicUsize,
    has_left: Condvar,
}

#[derive(Default)]
struct State {
    /// `None` once the invitation has ended.
    task: Option<Task<'static>>,
    panic: Option<Box<dyn Any + Send>>,
}

impl Invitation {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn accept(&self) {
        let state = self.state();
        let Some(task) = state.task else { return };
        self.guests.fetch_add(1, Ordering::Relaxed);
        drop(state);
        let outcome = std::panic::catch_unwind(AssertUnwindSafe(|| with_default_floats(task)));
        let mut state = self.state();
        state.panic = state.panic.take().or(outcome.err());
        self.guests.fetch_sub(1, Ordering::Relaxed);
        self.has_left.notify_one();
    }
}

/// Ends the invitation when it is dropped, also in a panic.
struct Host(Arc<Invitation>);

impl Drop for Host {
    fn drop(&mut self) {
        /// Threads end at about the same time, and one that has gone to sleep takes long to wake.
        const SPINS: usize = 4096;

        let has_guests = || self.0.guests.load(Ordering::Relaxed) > 0;
        self.0.state().task = None;
        (0..SPINS).take_while(|_| has_guests()).for_each(|_| core::hint::spin_loop());
        drop(self.0.has_left.wait_while(self.0.state(), |_| has_guests()));
    }
}

/// Runs `own` on this thread, and meanwhile `task` on at most `guests` others. A panic in either reaches the caller.
pub(crate) fn invite(guests: usize, task: Task<'_>, own: &mut dyn FnMut()) {
    let Some(pool) = Pool::find() else { return own() };
    let invitation = Arc::new(Invitation::default());
    let host = Host(invitation.clone());
    // SAFETY: a guest takes the task and counts itself in one step under the lock. Before this function returns or
    // unwinds, `host` takes the task away and waits, under that lock, until no guest is counted.
    invitation.state().task = Some(unsafe { core::mem::transmute::<Task<'_>, Task<'static>>(task) });
    for _ in 0..guests {
        let invitation = invitation.clone();
        pool.spawn(move || invitation.accept());
    }
    own();
    drop(host);
    let panic = invitation.state().panic.take();
    if let Some(panic) = panic {
        std::panic::resume_unwind(panic);
    }
}
