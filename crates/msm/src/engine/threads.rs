//! The only use of the thread pool.

/// The size of the current pool, up to `limit`. A limit of 1 does not touch the pool.
pub(super) fn available(limit: Option<usize>) -> usize {
    match limit {
        #[cfg(feature = "parallel")]
        None | Some(2..) => rayon::current_num_threads().min(limit.unwrap_or(usize::MAX)),
        _ => 1,
    }
}

/// Runs `task` on each worker, side by side. The calling thread takes the last one, so one worker needs no pool.
pub(crate) fn each<W: Send>(workers: &mut [W], task: impl Fn(&mut W) + Sync) {
    match workers {
        #[cfg(feature = "parallel")]
        [others @ .., own] if !others.is_empty() => rayon::in_place_scope(|scope| {
            for worker in others {
                scope.spawn(|_| task(worker));
            }
            task(own);
        }),
        _ => workers.iter_mut().for_each(task),
    }
}

/// Runs `task` on each item. A worker takes the next item when it is free, so one that starts late delays nobody.
pub(crate) fn share<W: Send, T>(
    workers: &mut [W],
    items: impl Iterator<Item = T> + Send,
    task: impl Fn(&mut W, T) + Sync,
) {
    match workers {
        #[cfg(feature = "parallel")]
        [_, _, ..] => {
            let items = std::sync::Mutex::new(items);
            let next = || items.lock().ok()?.next();
            each(workers, |worker| core::iter::from_fn(next).for_each(|item| task(worker, item)));
        }
        _ => items.for_each(|item| task(&mut workers[0], item)),
    }
}
