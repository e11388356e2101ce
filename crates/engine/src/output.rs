//! How the engine hands many points to the caller.

use alloc::vec::Vec;
use core::ops::Range;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use msm_host::threads;

use crate::error::Error;

/// Receives a block's equal share of an output, and its canonical affine points, which it may spoil.
pub type Store<'a, T> = &'a (dyn Fn(&mut [T], &mut [u64]) -> Result<(), Error> + Sync);

/// The caller's memory, with equally many items for each point, and the way into it.
pub(crate) type Output<'a, T> = (&'a mut [T], Store<'a, T>);

/// Runs `task` on each `piece` of `count` items, with a worker and with the piece's equal share of `out`.
/// Returns the error of the first piece that has one.
pub(crate) fn in_pieces<W: Send, T: Send>(
    [count, piece]: [usize; 2],
    workers: &mut [W],
    out: &mut [T],
    task: impl Fn(&mut W, Range<usize>, &mut [T]) -> Result<(), Error> + Sync,
    report: &mut dyn FnMut(usize) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut shares = out.chunks_mut((out.len() / count.max(1) * piece).max(1));
    let first_bad = AtomicUsize::new(count);
    let pieces = (0..count).step_by(piece).take_while(|&start| start < first_bad.load(Relaxed));
    let pieces = pieces.map(|start| (start, shares.next().unwrap_or_default()));
    let mut workers: Vec<_> = workers.iter_mut().map(|worker| (worker, None)).collect();
    threads::share_with_progress(
        &mut workers,
        pieces,
        |(worker, failure), (start, share)| {
            if let Err(error) = task(worker, start..count.min(start.saturating_add(piece)), share) {
                first_bad.fetch_min(start, Relaxed);
                failure.get_or_insert((start, error));
            }
        },
        |pieces| if pieces.saturating_mul(piece) < count { report(pieces * piece) } else { Ok(()) },
    )?;
    let first = workers.into_iter().filter_map(|(_, failure)| failure).min_by_key(|&(start, _)| start);
    first.map_or_else(|| report(count), |(_, error)| Err(error))
}
