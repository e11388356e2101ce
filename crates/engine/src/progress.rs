//! Reports of progress.

use core::ops::ControlFlow;

use crate::error::Error;

/// How far a call has come, in points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The points that are done. If they are checked first, a check counts as half.
    pub done: usize,
    /// The points of the whole call.
    pub total: usize,
}

pub(crate) type Callback<'a> = &'a mut (dyn FnMut(Progress) -> ControlFlow<()> + Send);

/// Makes the reports of a call's steps into one count that never falls.
#[derive(Default)]
pub(crate) struct Meter<'a> {
    pub(crate) callback: Option<Callback<'a>>,
    /// The points of earlier pieces.
    before: usize,
    /// The part of this piece that its checks have taken.
    head: usize,
}

/// `done` of `all`, as a part of `whole`.
fn share(done: usize, all: usize, whole: usize) -> usize {
    (done as u128 * whole as u128).checked_div(all as u128).map_or(whole, |share| share as usize)
}

impl Meter<'_> {
    pub(crate) fn report(&mut self, done: usize, total: usize) -> Result<(), Error> {
        let head = self.head.min(total);
        self.emit(head + share(done, total, total - head), total)
    }

    /// Reports the checks that come before the work on `total` points. Quick ones only give the chance to cancel.
    pub(crate) fn report_checks(&mut self, [done, all]: [usize; 2], are_slow: bool, total: usize) -> Result<(), Error> {
        let start = self.head.min(total);
        let end = if are_slow { start + (total - start) / 2 } else { start };
        if done == all {
            self.head = end;
        }
        self.emit(start + share(done, all, end - start), total)
    }

    /// Starts the next piece, after one of `count` points.
    pub(crate) fn end_piece(&mut self, count: usize) {
        (self.before, self.head) = (self.before.saturating_add(count), 0);
    }

    fn emit(&mut self, done: usize, total: usize) -> Result<(), Error> {
        let progress = Progress { done: self.before.saturating_add(done), total: self.before.saturating_add(total) };
        match self.callback.as_mut().map(|callback| callback(progress)) {
            Some(ControlFlow::Break(())) => Err(Error::Cancelled),
            _ => Ok(()),
        }
    }
}
