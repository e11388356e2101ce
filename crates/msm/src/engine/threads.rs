//! The only use of the thread pool.

#[cfg(feature = "parallel")]
pub use pool::with_pool;
#[cfg(feature = "parallel")]
use pool::{in_place_scope, pool_size};

#[cfg(feature = "parallel")]
mod pool {
    use core::cell::Cell;

    /// Gives a pool, or `None` if there are no threads to be had.
    type Source = fn() -> Option<&'static rayon::ThreadPool>;

    std::thread_local!(static SOURCE: Cell<Option<Source>> = const { Cell::new(None) });

    /// Runs `task`, whose calls take their pool from `source` in place of rayon's current one. Unlike
    /// `ThreadPool::install` it stays on this thread, and small calls never ask for the pool.
    pub fn with_pool<T>(source: Source, task: impl FnOnce() -> T) -> T {
        struct Restore(Option<Source>);
        impl Drop for Restore {
            fn drop(&mut self) {
                SOURCE.set(self.0);
            }
        }
        let _restore = Restore(SOURCE.replace(Some(source)));
        task()
    }

    pub(super) fn pool_size() -> usize {
        let own = |source: Source| source().map_or(1, rayon::ThreadPool::current_num_threads);
        SOURCE.get().map_or_else(rayon::current_num_threads, own)
    }

    pub(super) fn in_place_scope<'scope>(task: impl FnOnce(&rayon::Scope<'scope>)) {
        match SOURCE.get().and_then(|source| source()) {
            Some(pool) => pool.in_place_scope(task),
            None => rayon::in_place_scope(task),
        }
    }
}

/// The size of the current pool, up to `limit`. A limit of 1 does not touch the pool.
pub(crate) fn available(limit: Option<usize>) -> usize {
    match limit {
        #[cfg(feature = "parallel")]
        None | Some(2..) => pool_size().min(limit.unwrap_or(usize::MAX)),
        _ => 1,
    }
}

/// Runs `task` on each worker, side by side. The calling thread takes the last one, so one worker needs no pool.
pub(crate) fn each<W: Send>(workers: &mut [W], task: impl Fn(&mut W) + Sync) {
    match workers {
        #[cfg(feature = "parallel")]
        [others @ .., own] if !others.is_empty() => {
            use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
            /// Tasks end at about the same time, and a thread that has gone to sleep takes long to wake.
            const SPINS: usize = 4096;

            let running = AtomicUsize::new(0);
            in_place_scope(|scope| {
                for worker in others {
                    scope.spawn(|_| {
                        running.fetch_add(1, Relaxed);
                        task(worker);
                        running.fetch_sub(1, Relaxed);
                    });
                }
                task(own);
                (0..SPINS).take_while(|_| running.load(Relaxed) > 0).for_each(|_| core::hint::spin_loop());
            });
        }
        _ => workers.iter_mut().for_each(task),
    }
}

/// Runs `own` on each worker, and `task` on each item. A worker takes the next item whenever it is free, so the items
/// even out differences between the workers.
pub(crate) fn each_then_share<W: Send, T>(
    workers: &mut [W],
    own: impl Fn(&mut W) + Sync,
    items: impl Iterator<Item = T> + Send,
    task: impl Fn(&mut W, T) + Sync,
) {
    match workers {
        #[cfg(feature = "parallel")]
        [_, _, ..] => {
            let items = std::sync::Mutex::new(items);
            let next = || items.lock().ok()?.next();
            each(workers, |worker| {
                own(worker);
                core::iter::from_fn(next).for_each(|item| task(worker, item));
            });
        }
        _ => {
            workers.iter_mut().for_each(own);
            items.for_each(|item| task(&mut workers[0], item));
        }
    }
}
