//! Work that threads claim. The calling thread always takes part, and does all of it if no other comes.

use core::convert::Infallible;

/// The size of the current pool, up to `limit`. A limit of 1 does not touch the pool.
pub fn available(limit: Option<usize>) -> usize {
    match limit {
        #[cfg(feature = "parallel")]
        None | Some(2..) => crate::pool::Pool::find().map_or(1, |pool| pool.size().min(limit.unwrap_or(usize::MAX))),
        _ => 1,
    }
}

/// Runs `task` on each item, with a thread for each.
pub fn each<T: Send>(items: &mut [T], task: impl Fn(&mut T) + Sync) {
    share(&mut alloc::vec![(); items.len()], items.iter_mut(), |(), item| task(item));
}

/// Lets each thread, with one of `workers`, take tasks until it is given none. `exchange` runs on one thread at a time.
/// It receives what `run` has left of the worker's last task, and gives its next.
pub fn take_turns<W: Send, T, R>(
    workers: &mut [W],
    mut exchange: impl FnMut(&W, Option<R>) -> Option<T> + Send,
    run: impl Fn(&mut W, T) -> Option<R> + Sync,
) {
    let work = |worker: &mut W, exchange: &mut dyn FnMut(&W, Option<R>) -> Option<T>| {
        let mut last = None;
        while let Some(task) = exchange(worker, last) {
            last = run(worker, task);
        }
    };
    match workers {
        #[cfg(feature = "parallel")]
        [_, _, ..] => {
            let exchange = std::sync::Mutex::new(exchange);
            each(workers, |worker| work(worker, &mut |worker, last| exchange.lock().ok()?(worker, last)));
        }
        _ => workers.iter_mut().for_each(|worker| work(worker, &mut exchange)),
    }
}

/// Runs `task` on each item. Each thread has one of `workers`, and takes the next item whenever it is free.
/// One worker needs no pool.
pub fn share<W: Send, T>(workers: &mut [W], items: impl Iterator<Item = T> + Send, task: impl Fn(&mut W, T) + Sync) {
    let Ok(()) = share_with_progress::<_, _, Infallible>(workers, items, task, |_| Ok(()));
}

/// [`share`], where the calling thread tells `progress` after each of its own items how many are done in all.
/// After an error no further item begins.
pub fn share_with_progress<W: Send, T, E>(
    workers: &mut [W],
    items: impl Iterator<Item = T> + Send,
    task: impl Fn(&mut W, T) + Sync,
    mut progress: impl FnMut(usize) -> Result<(), E>,
) -> Result<(), E> {
    match workers {
        [] => Ok(()),
        #[cfg(feature = "parallel")]
        [own, others @ ..] if !others.is_empty() => {
            use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
            use std::sync::Mutex;

            let (guests, others) = (others.len(), Mutex::new(others.iter_mut()));
            let (items, done) = (Mutex::new(Some(items)), AtomicUsize::new(0));
            let next = || items.lock().ok()?.as_mut()?.next();
            let run = |worker: &mut W, item| {
                task(worker, item);
                done.fetch_add(1, Relaxed) + 1
            };
            let help = || {
                let Some(worker) = others.lock().ok().and_then(|mut others| others.next()) else { return };
                core::iter::from_fn(next).for_each(|item| _ = run(worker, item));
            };
            // Taking an item before the others come gives this thread the same one from step to step.
            let (mut first, mut outcome) = (next(), Ok(()));
            crate::invitation::invite(guests, &help, &mut || {
                let mut mine = first.take().into_iter().chain(core::iter::from_fn(next));
                outcome = mine.try_for_each(|item| progress(run(own, item)));
                _ = items.lock().map(|mut items| items.take());
            });
            outcome
        }
        [own, ..] => items.zip(1..).try_for_each(|(item, done)| {
            task(own, item);
            progress(done)
        }),
    }
}
